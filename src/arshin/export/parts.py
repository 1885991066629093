"""The parts of a cell's code that a reader is shown. The site's browser loads this too."""

import ast
import re

_CHECK = re.compile(r"(?m)^lesson\.\w+\.check\(")


def split_check(source: str) -> tuple[str, str]:
    r"""An exercise's cell as what the reader writes, and its last check with all that follows.

    >>> split_check("def f(): ...\n\nlesson.f.check(f)")
    ('def f(): ...', 'lesson.f.check(f)')
    """
    start = max((check.start() for check in _CHECK.finditer(source)), default=len(source))
    return source[:start].rstrip(), source[start:]


def split_drawing(source: str) -> tuple[str, str]:
    r"""A cell as its own work, and its calls to the lesson's `figures`, which teach nothing.

    >>> split_drawing("n = 3\nfigures.dots(\n    n,\n)")
    ('n = 3', 'figures.dots(\n    n,\n)')
    """
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        statements = []
    calls = (s for s in statements if ast.unparse(s).startswith("figures."))
    drawn = {line for call in calls for line in range(call.lineno, (call.end_lineno or 0) + 1)}
    lines = list(enumerate(source.split("\n"), start=1))
    work = "\n".join(line for number, line in lines if number not in drawn)
    return work.strip("\n"), "\n".join(line for number, line in lines if number in drawn)
