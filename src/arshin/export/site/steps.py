"""What a browser must run of a notebook, so that each exercise sees what stands above it."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from nbformat import NotebookNode


def exercise_of(cell: NotebookNode) -> str | None:
    """The name of the exercise that this cell sets."""
    return cell.id.removeprefix("exercise-") if cell.id.startswith("exercise-") else None


def split_stub(cell: NotebookNode) -> tuple[str, str]:
    """An exercise's cell as the part that the learner writes and the line that checks it."""
    start = cell.source.rindex(f"lesson.{exercise_of(cell)}.check(")
    return cell.source[:start].rstrip(), cell.source[start:]


def steps_of(notebook: NotebookNode) -> Iterator[dict[str, str]]:
    """Exercises, imports, plain definitions and constants, as `browser.check` takes them."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        if name := exercise_of(cell):
            stub, check = split_stub(cell)
            yield {"name": name, "code": stub, "check": check}
        else:
            for statement in ast.parse(cell.source).body:
                yield from _step(statement)


def _step(statement: ast.stmt) -> Iterator[dict[str, str]]:
    match statement:
        case ast.Assign(
            [ast.Name(variable)], ast.Call(ast.Attribute(ast.Attribute(attr=name), "yours"))
        ):
            yield {"variable": variable, "name": name}
        case ast.Assign(value=value):
            with suppress(ValueError):
                ast.literal_eval(value)
                yield {"code": ast.unparse(statement)}
        case ast.Import() | ast.ImportFrom() | ast.FunctionDef():
            yield {"code": ast.unparse(statement)}
