"""What a cell's code says, read without running it."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Mapping

MAGIC = re.compile(r"(?m)^([ \t]*)[%!][%\w].*")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef)


def parse(source: str) -> ast.Module:
    """The cell's statements, line for line; none if it is not Python."""
    for text in (source, MAGIC.sub(r"\1pass", source)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return ast.Module([], [])


def signature(source: str) -> str | None:
    """The function that an exercise's cell defines and then checks, with its arguments.

    >>> signature("def area(a, b):\\n    return ...\\n\\nlesson.area.check(area)")
    'area(a, b)'
    """
    for node in parse(source).body:
        if isinstance(node, ast.FunctionDef) and f".{node.name}.check(" in source:
            return f"{node.name}({', '.join(argument.arg for argument in node.args.args)})"
    return None


def bound(tree: ast.AST) -> set[str]:
    """The names that this code gives a meaning to, outside its functions."""
    match tree:
        case ast.FunctionDef() | ast.ClassDef():
            return {tree.name}
        case ast.alias():
            return {tree.asname or tree.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store()):
            return {tree.id}
    return {name for child in ast.iter_child_nodes(tree) for name in bound(child)}


def _free(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return used - own.union(*map(bound, nodes), dir(builtins))


def lacking(source: str, known: set[str], earlier: Iterable[str]) -> list[str]:
    """The imports and functions of the `earlier` cells that this code needs, beyond `known` names.

    >>> earlier = ["import os, math", "def twice(x):\\n    return math.prod([2, x])"]
    >>> lacking("twice(n)", {"n"}, earlier)
    ['import math', 'def twice(x):\\n    return math.prod([2, x])']
    """
    wanted = _free(parse(source)) - known
    found = []
    statements = [(text, node) for text in earlier for node in parse(text).body] if wanted else []
    for text, node in reversed(statements):
        if isinstance(node, DEFINITIONS) and (names := bound(node) & wanted):
            if isinstance(node, ast.FunctionDef):
                found.append(text[_span(text, node)])
            else:
                node.names = [alias for alias in node.names if bound(alias) & wanted]
                found.append(ast.unparse(node))
            wanted = (wanted | _free(node)) - names - known
    return found[::-1]


def assignments(source: str) -> dict[str, ast.expr]:
    """The value of each line `name = value`."""
    values = {}
    for statement in parse(source).body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                values[name] = value
    return values


def assigned(source: str) -> dict[str, str]:
    """Each assigned name's value, as it is written."""
    return {name: source[_span(source, value)] for name, value in assignments(source).items()}


def reassigned(source: str, values: Mapping[str, str]) -> str:
    """The code with these values written in, and its comments kept.

    >>> reassigned("ölçü = 1  # sm\\nb = 2", {"ölçü": "[3]", "c": "4"})
    'ölçü = [3]  # sm\\nb = 2'
    """
    for name, text in values.items():
        if value := assignments(source).get(name):
            source = _replaced(source, value, text)
    return source


def kind(text: str) -> type | None:
    """The type of a written value, with whole numbers among the rest. None if it is computed."""
    try:
        value = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return None
    return float if type(value) is int else type(value)


def with_check_of(stub: str, answer: str, name: str) -> str:
    """The answer, calling its check as the stub does."""
    start = f"lesson.{name}.check("
    new, old = (
        [node for node in parse(text).body if text[_span(text, node)].startswith(start)]
        for text in (stub, answer)
    )
    return _replaced(answer, old[-1], stub[_span(stub, new[-1])]) if new and old else answer


def _span(source: str, node: ast.expr | ast.stmt) -> slice:
    lines = source.encode().splitlines(keepends=True)

    def position(line: int | None, column: int | None) -> int:  # ast counts columns in bytes
        above = (line or 1) - 1
        return len(b"".join([*lines[:above], lines[above][:column]]).decode())

    end = position(node.end_lineno, node.end_col_offset)
    return slice(position(node.lineno, node.col_offset), end)


def _replaced(source: str, node: ast.expr | ast.stmt, text: str) -> str:
    span = _span(source, node)
    return source[: span.start] + text + source[span.stop :]
