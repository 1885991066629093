"""A notebook's parameters, and typed text turned into their values."""

import ast
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from arshin.runner.lessons import suggestion

TRUTH = {
    **dict.fromkeys(["true", "bəli", "hə", "yes", "1"], True),
    **dict.fromkeys(["false", "xeyr", "yox", "no", "0"], False),
}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]000")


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
            case int():
                return self._whole_if_it_is(text)
            case float():
                return float(self._number(text))
            case list() | tuple():
                return self._items(text)
        is_number = NUMBER.fullmatch(text.strip().replace(",", "."))
        return self._number(text) if is_number else text

    def _refuse(self, text: str, wanted: str) -> ValueError:
        return ValueError(f"«{self.name}» parametri {wanted} olmalıdır; verilən dəyər: «{text}».")

    def _truth(self, text: str) -> bool:
        word = text.strip().replace("İ", "i").lower()
        if word not in TRUTH:
            raise self._refuse(text, "«bəli» və ya «xeyr»")
        return TRUTH[word]

    def _number(self, text: str) -> int | float:
        plain = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text.strip())
        plain = plain.replace(",", ".").replace("−", "-")
        if not NUMBER.fullmatch(plain) or not math.isfinite(float(plain)):
            raise self._refuse(text, "ədəd")
        return int(plain) if plain.lstrip("+-").isdigit() else float(plain)

    def _whole_if_it_is(self, text: str) -> int | float:
        """Whether a fraction will do is for the notebook's own checks to say."""
        if THOUSANDS_OR_DECIMALS.fullmatch(text.strip()):
            raise self._refuse(text, "minlik ayırıcısı olmadan yazılmış ədəd")
        value = self._number(text)
        return int(value) if value == int(value) else value

    def _items(self, text: str) -> list[Any]:
        """A list as Python writes it, or items between semicolons."""
        if text.lstrip().startswith("["):
            with suppress(ValueError, SyntaxError, TypeError):
                return list(ast.literal_eval(text.strip()))
        item = Parameter(self.name, self.default[0] if self.default else "")
        return [item.parse(part.strip()) for part in text.split(";") if part.strip()]


def _assignments(source: str) -> Iterable[Parameter]:
    lines = source.split("\n")
    try:
        statements = ast.parse(re.sub(r"(?m)^[%!]", "#", source)).body
    except SyntaxError as error:
        raise ValueError(f"Parametrlər xanasında sintaksis xətası var: {error.text}") from error
    for statement in statements:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            ):
                rest = lines[(statement.end_lineno or 1) - 1].encode()[statement.end_col_offset :]
                yield Parameter(name, _literal(value), rest.decode().partition("#")[2].strip())


def _literal(expression: ast.expr) -> Any:
    try:
        return ast.literal_eval(expression)
    except ValueError:
        return None


def parameters_of(notebook: NotebookNode, tag: str = "parameters") -> dict[str, Parameter]:
    """The parameters that the first cell with this tag sets, by name."""
    cells = (cell for cell in notebook.cells if tag in cell.metadata.get("tags", []))
    source = next((cell.source for cell in cells), "")
    return {parameter.name: parameter for parameter in _assignments(source)}


def find_parameter(name: str, parameters: dict[str, Parameter]) -> Parameter:
    """The parameter of this name, in any letter case."""
    if not parameters:
        raise ValueError(f"Bu dəftərdə «parameters» teqli xana yoxdur, «{name}» verilə bilməz.")
    alike = [known for known in parameters if _folded(known) == _folded(name)]
    if name in parameters or len(alike) == 1:
        return parameters.get(name) or parameters[alike[0]]
    raise ValueError(
        f"«{name}» adlı parametr yoxdur.{suggestion(name, parameters)} "
        f"Parametrlər: {', '.join(parameters)}."
    )


def _folded(name: str) -> str:
    return name.strip().replace("İ", "i").replace("ı", "i").lower()


def parse_values(
    typed: Iterable[tuple[str, str]], parameters: dict[str, Parameter]
) -> dict[str, Any]:
    """Values for (name, text) pairs."""
    values: dict[str, Any] = {}
    for name, text in typed:
        parameter = find_parameter(name, parameters)
        if parameter.name in values:
            raise ValueError(f"«{parameter.name}» parametri iki dəfə verilib; birini silin.")
        values[parameter.name] = parameter.parse(text)
    return values
