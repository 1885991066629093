"""A notebook's prose, code and outputs as HTML, for pages, slides and the site alike."""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.lexers import PythonLexer
from pygments.token import Token

from arshin.course.output import QUESTION_KEY
from arshin.export.maths import formula

TEMPLATES = Path(__file__).with_name("templates")
_COLOURED = {  # the classes that the site's editor gives too
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Literal.String: "string",
    Token.Literal.Number: "number",
    Token.Name.Function: "definition",
    Token.Comment: "comment",
}

# Gives a link's address on the page, or None where only its words should stay.
Relink = Callable[[str], str | None]


def _without_neighbours(address: str) -> str | None:
    """A page that travels alone cannot link to the next lesson."""
    is_neighbour = "://" not in address and address.partition("#")[0].endswith(".ipynb")
    return None if is_neighbour else address


class _Renderer(IPythonRenderer):
    def __init__(self, relink: Relink, attachments: Any) -> None:
        super().__init__(escape=False, exclude_anchor_links=True, attachments=attachments)
        self.relink = relink

    def inline_math(self, body: str) -> str:
        return formula(body, is_display=False)

    def block_math(self, body: str) -> str:
        return formula(body, is_display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def block_code(self, code: str, info: str | None = None) -> str:
        return listing(code) if (info or "").strip() == "python" else printed(code, "plain")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = self.relink(url)
        return text if address is None else super().link(text, address, title)


def prose(source: str, relink: Relink = _without_neighbours, attachments: Any = None) -> str:
    """Markdown with formulas."""
    return MarkdownWithMath(_Renderer(relink, attachments)).render(source)


def _line(html: str, text: str) -> str:
    """A line knows its indentation, so that it can wrap under itself on a narrow page."""
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent:{indent}"' if indent else ""
    return f'<span class="line"{style}>{html}\n</span>'


def _coloured_lines(code: str) -> Iterator[str]:
    line = ""
    for token, text in PythonLexer(stripnl=False).get_tokens(code):
        kind = next((name for family, name in _COLOURED.items() if token in family), None)
        for place, part in enumerate(text.split("\n")):
            if place:
                yield line
                line = ""
            html = escape(part, quote=False)
            line += f'<span class="tok-{kind}">{html}</span>' if kind and part else html


def listing(code: str) -> str:
    """Python code, in colours."""
    code = code.strip("\n")
    lines = map(_line, _coloured_lines(code), code.split("\n"))
    return f'<pre class="code">{"".join(lines)}</pre>'


def printed(text: str, kind: str = "output") -> str:
    """Text in columns."""
    lines = strip_ansi(text).rstrip().split("\n")
    return f'<pre class="{kind}">{"".join(_line(escape(line), line) for line in lines)}</pre>'


def output(shown: Mapping[str, Any]) -> str:
    """An output in the richest of its forms that needs no script."""
    data = shown.get("data", {})
    if shown["output_type"] == "stream":
        return printed(shown["text"])
    if shown["output_type"] == "error":
        return printed(f"{shown['ename']}: {shown['evalue']}")
    if question := shown.get("metadata", {}).get(QUESTION_KEY):  # it opens without a kernel
        return f'<div class="question">{question}</div>'
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "image/svg+xml" in data:
        return f'<figure class="output">{data["image/svg+xml"]}</figure>'
    if kind := next((kind for kind in ("image/png", "image/jpeg") if kind in data), None):
        image = f'<img alt="Qrafik" src="data:{kind};base64,{escape(data[kind])}">'
        return f'<figure class="output">{image}</figure>'
    return printed(data.get("text/plain", ""))


def cell(shown: NotebookNode) -> str:
    """A cell with its outputs."""
    if shown.cell_type == "markdown":
        return prose(shown.source, attachments=shown.get("attachments"))
    if shown.cell_type != "code":
        return ""
    code = listing(shown.source) if shown.source.strip() else ""
    return code + "".join(map(output, shown.outputs))
