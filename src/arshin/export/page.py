"""A notebook as one HTML page that needs no network and runs no script."""

from collections.abc import Collection
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from arshin.course.output import QUESTION_KEY
from arshin.notebook.lessons import title_of

TEMPLATES = Path(__file__).with_name("templates")
STATIC_TYPES = ["text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg"]


def _mathml(latex: str, display: str) -> str:
    """Browsers draw MathML themselves, so formulas need neither MathJax nor its fonts."""
    from latex2mathml.converter import convert

    try:
        return convert(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # its errors share no base class
        return f"<code>{escape(latex)}</code>"


class _OfflineRenderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """The page travels alone, so a link to a neighbouring lesson keeps only its words."""
        is_neighbour = "://" not in url and url.partition("#")[0].endswith(".ipynb")
        return text if is_neighbour else super().link(text, url, title)


@pass_context
def _markdown(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = _OfflineRenderer(escape=False, attachments=attachments)
    return MarkdownWithMath(renderer=renderer).render(source)


def render_page(
    notebook: NotebookNode,
    *,
    title: str = "",
    hide_code: bool = False,
    hide_tags: Collection[str] = (),
    template: str = "page.html.j2",
    **resources: str,
) -> str:
    """The page's text. Cells with any of `hide_tags` are left out, with their outputs.

    `resources` are for the template, which is one of those in templates/.
    """
    shown = deepcopy(notebook)
    shown.metadata.title = title or title_of(notebook) or "Arşın"
    shown.cells = [
        cell
        for cell in shown.cells
        if not any(tag in hide_tags for tag in cell.metadata.get("tags", []))
        and not (hide_code and cell.cell_type == "code" and not cell.outputs)
    ]
    for output in (output for cell in shown.cells for output in cell.get("outputs", [])):
        if question := output.get("metadata", {}).get(QUESTION_KEY):
            output.data["text/html"] = question  # it opens its answers without a kernel
    exporter = HTMLExporter(
        template_file=template,
        extra_template_paths=[str(TEMPLATES)],
        filters={"markdown2html": _markdown},
        language_code="az",
        exclude_input=hide_code,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    exporter.config.NbConvertBase.display_data_priority = [*STATIC_TYPES, "text/plain"]
    return exporter.from_notebook_node(shown, resources)[0]
