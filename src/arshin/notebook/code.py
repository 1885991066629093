"""What a cell's code says, read without running it."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

MAGIC = re.compile(r"(?m)^([ \t]*)[%!][%\w].*")
DOTTED = re.compile(r"(\w+)((?:\.\w+)+)")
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


def arguments(source: str, function: str) -> list[str] | None:
    """The arguments of the function of this name, if the code defines one.

    >>> arguments("def area(a, b):\\n    return ...", "area")
    ['a', 'b']
    """
    for node in parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            return [argument.arg for argument in node.args.args]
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


def free(tree: ast.AST) -> set[str]:
    """The names that this code takes from elsewhere."""
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return used - own.union(*map(bound, nodes), dir(builtins))


def package_names(source: str, above: Iterable[str] = ()) -> set[str]:
    """The full names in arshin that the code imports or uses, given the code that ran `above`.

    >>> package_names("draw.bar(x)", ["from arshin import plots as draw"])
    {'arshin.plots.bar'}
    """
    meanings = {name: meaning for text in [*above, source] for name, meaning, _ in _imports(text)}
    names = {loaded for _, _, loaded in _imports(source)}
    for node in _running(parse(source)):
        if isinstance(node, ast.Attribute) and (chain := DOTTED.fullmatch(ast.unparse(node))):
            names.add(meanings.get(chain[1], "") + chain[2])
    return {name for name in names if name.partition(".")[0] == "arshin"}


@lru_cache(maxsize=256)
def _imports(source: str) -> list[tuple[str, str, str]]:
    """For each import: the name that it binds, what that stands for, and what is loaded."""
    found = []
    for node in _running(parse(source)):
        if isinstance(node, ast.Import):
            for alias in node.names:
                (name,) = bound(alias)
                found.append((name, alias.name if alias.asname else name, alias.name))
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}".removesuffix(".*")
                found.append((alias.asname or alias.name, whole, whole))
    return found


def _running(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node, but for those that only a type checker sees."""
    yield tree
    if not (isinstance(tree, ast.If) and ast.unparse(tree.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(tree):
            yield from _running(child)


def lacking(source: str, known: set[str], earlier: Iterable[str]) -> list[str]:
    """The imports and functions of the `earlier` cells that this code needs, beyond `known` names.

    >>> earlier = ["import os, math", "def twice(x):\\n    return math.prod([2, x])"]
    >>> lacking("twice(n)", {"n"}, earlier)
    ['import math', 'def twice(x):\\n    return math.prod([2, x])']
    """
    wanted = free(parse(source)) - known
    found = []
    statements = [(text, node) for text in earlier for node in parse(text).body] if wanted else []
    for text, node in reversed(statements):
        if isinstance(node, DEFINITIONS) and (names := bound(node) & wanted):
            if isinstance(node, ast.FunctionDef):
                found.append(text[_span(text, node)])
            else:
                node.names = [alias for alias in node.names if bound(alias) & wanted]
                found.append(ast.unparse(node))
            wanted = (wanted | free(node)) - names - known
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
