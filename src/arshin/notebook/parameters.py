"""A notebook's parameters, and typed text turned into their values."""

import ast
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from arshin.checks import ArshinError
from arshin.course.cells import PARAMETERS, has_tag
from arshin.notebook import code
from arshin.spelling import fold, lookup, suggestion
from arshin.tables.numbers import parse_number
from arshin.text import quoted

if TYPE_CHECKING:  # slow to import, and `arshin report` only reads numbers here
    from nbformat import NotebookNode

TRUTH = {
    **dict.fromkeys(["true", "bəli", "hə", "yes", "1"], True),
    **dict.fromkeys(["false", "xeyr", "yox", "no", "0"], False),
}
NUMERAL = re.compile(r"[-+−\d.,\s]+([eE][-+]?\d+)?\s*%?")


@dataclass(frozen=True)
class Parameter:
    """One line of the cell tagged `parameters`: `name = default  # description`."""

    name: str
    default: Any
    description: str = ""

    def parse(self, text: str) -> Any:
        """The value that `text` means for a parameter with this default. Nothing is evaluated.

        >>> Parameter("share", 0.5).parse("0,3"), Parameter("label", "").parse("0,3")
        (0.3, '0,3')
        """
        match self.default:
            case str():
                return text
            case bool():
                return self._truth(text)
            case int() | float():
                return self._number(text)
            case list() | tuple():
                return self._items(text)
        with suppress(ValueError):
            return self._number(text)
        return text

    def _refuse(self, text: str, wanted: str) -> ArshinError:
        given = quoted(text)
        return ArshinError(f"«{self.name}» parametri {wanted} olmalıdır; verilən dəyər: {given}.")

    def _truth(self, text: str) -> bool:
        word = fold(text)
        if word not in TRUTH:
            raise self._refuse(text, "«bəli» və ya «xeyr»")
        return TRUTH[word]

    def _number(self, text: str) -> int | float:
        """Whether a fraction will do in place of a whole default is for the notebook to say."""
        kind = float if isinstance(self.default, float) else int
        if re.fullmatch(r"[-+]?\d{1,30}", text.strip()):
            return kind(text)
        if not NUMERAL.fullmatch(text) or (kind is int and "%" in text):
            raise self._refuse(text, "ədəd")
        point_is_decimal = "." in text and not isinstance(self.default, int)
        try:
            value = parse_number(text, "." if point_is_decimal else None)
        except ValueError:
            raise self._refuse(text, "birmənalı yazılmış ədəd (1500 və ya 1.5 kimi)") from None
        if value is None or not math.isfinite(value):
            raise self._refuse(text, "ədəd")
        return kind(value) if value.is_integer() else value

    def _items(self, text: str) -> list[Any]:
        """A list as Python writes it, or items between semicolons."""
        if text.lstrip().startswith("["):
            with suppress(ValueError, SyntaxError, TypeError):
                return list(ast.literal_eval(text.strip()))
        item = Parameter(self.name, self.default[0] if self.default else "")
        return [item.parse(part.strip()) for part in text.split(";") if part.strip()]


def _assignments(source: str) -> Iterable[Parameter]:
    lines = source.split("\n")
    if not code.parse(source).body and re.search(r"(?m)^\s*[^#\s]", source):
        raise ArshinError("Parametrlər xanasında sintaksis xətası var.")
    for name, value in code.assignments(source).items():
        rest = lines[(value.end_lineno or 1) - 1].encode()[value.end_col_offset :]
        yield Parameter(name, _literal(value), rest.decode().partition("#")[2].strip())


def _literal(expression: ast.expr) -> Any:
    try:
        return ast.literal_eval(expression)
    except ValueError:
        return None


def parameters_of(notebook: "NotebookNode", tag: str = PARAMETERS) -> dict[str, Parameter]:
    """The parameters that the first cell with this tag sets, by name."""
    cells = (cell for cell in notebook.cells if has_tag(cell, tag))
    source = next((cell.source for cell in cells), "")
    return {parameter.name: parameter for parameter in _assignments(source)}


def find_parameter(name: str, parameters: dict[str, Parameter]) -> Parameter:
    """The parameter of this name, in any letter case."""
    if not parameters:
        raise ArshinError(f"«{name}» verilə bilməz: dəftərin «parameters» teqli xanası yoxdur.")
    if found := lookup(name, list(parameters)):
        return parameters[found]
    raise ArshinError(
        f"«{name}» adlı parametr yoxdur.{suggestion(name, parameters)} "
        f"Parametrlər: {', '.join(parameters)}."
    )


def parse_values(
    typed: Iterable[tuple[str, str]], parameters: dict[str, Parameter]
) -> dict[str, Any]:
    """Values for (name, text) pairs."""
    values: dict[str, Any] = {}
    for name, text in typed:
        parameter = find_parameter(name, parameters)
        if parameter.name in values:
            raise ArshinError(f"«{parameter.name}» parametri iki dəfə verilib; birini silin.")
        values[parameter.name] = parameter.parse(text)
    return values
