"""What the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import arshin
from arshin.checks import ArshinError, one_of
from arshin.spelling import find_column
from arshin.text import quoted

if TYPE_CHECKING:
    import pandas as pd

KINDS = {"sinif": True, "ədəd": False}
TIDIED, TYPED = "səliqəli", "yazılan"


@dataclass(frozen=True)
class Choices:
    """The file and the options of `arshin report`, under the same names."""

    target: str
    file: str = ""
    sheet: str = ""
    decimal: str = ""
    date_order: str = ""
    encoding: str = ""
    positive: str = ""
    kind: str = ""
    score: Sequence[str] = ()
    prediction: Sequence[str] = ()
    reverse: bool = False
    model: str = ""
    cells: str = ""
    background: str = ""
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    group: str = ""
    time: str = ""
    by: Sequence[str] = ()
    threshold: Sequence[float] = ()
    cost_fp: float | None = None
    cost_fn: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        costs = [cost for cost in (self.cost_fp, self.cost_fn) if cost is not None]
        sources = [source for source in (self.score, self.prediction, self.model) if source]
        if len(sources) > 1:
            raise ArshinError("--score, --prediction və --model birlikdə verilmir: birini seçin.")
        if len(self.given) > 2:
            raise ArshinError("Ən çoxu iki model müqayisə olunur: iki --score və ya --prediction.")
        if self.reverse and not (self.score or self.model):
            raise ArshinError("--reverse yalnız --score və ya --model ilə işləyir.")
        if (self.background or self.cells) and not self.model:
            raise ArshinError("--background və --cells yalnız --model ilə işləyir.")
        if self.threshold and self.prediction:
            raise ArshinError("--threshold bal üçündür, --prediction isə hazır cavabdır.")
        if len(self.threshold) > max(len(self.score), 1):
            raise ArshinError("Hər bal üçün ən çoxu bir --threshold verin.")
        if costs and (len(costs) == 1 or min(costs) <= 0):
            raise ArshinError(
                "--cost-fp və --cost-fn birlikdə verilməli, sıfırdan böyük olmalıdır."
            )
        if self.kind:
            one_of("--kind", self.kind, KINDS)
        if self.cells:
            one_of("--cells", self.cells, [TYPED, TIDIED])

    @property
    def given(self) -> list[str]:
        """The columns that hold the answers of the user's models."""
        return [*self.score, *self.prediction]

    @property
    def trains(self) -> bool:
        """Whether the report has to build a model of its own."""
        return not (self.given or self.model)

    @property
    def costs(self) -> dict[str, float]:
        """The price of each kind of error, if the user gave them."""
        return {"fp": self.cost_fp, "fn": self.cost_fn} if self.cost_fp and self.cost_fn else {}

    def read_table(self) -> "pd.DataFrame":
        """The file. Stray words among numbers become gaps."""
        reading = {"sheet": self.sheet, "decimal": self.decimal, "date_order": self.date_order}
        return arshin.read_table(self.file, encoding=self.encoding, lenient=True, **reading)

    def spelled_as(self, names: list[str]) -> Self:
        """The same choices, with each column named as the table names it."""

        def spelled(typed: Sequence[str]) -> list[str]:
            return [find_column(name, names) for name in typed]

        found = replace(
            self,
            target=find_column(self.target, names),
            group=self.group and find_column(self.group, names),
            time=self.time and find_column(self.time, names),
            score=spelled(self.score),
            prediction=spelled(self.prediction),
            drop=spelled(self.drop),
            keep=spelled(self.keep),
            by=spelled(self.by),
        )
        for roles in ([*{*found.drop}, *{*found.keep}], {found.group, found.time, *found.by}):
            together = [found.target, *found.given, *roles]
            if twice := [name for name in together if together.count(name) > 1]:
                raise ArshinError(f"{quoted(twice[0])} sütunu iki rolda verilib; birini silin.")
        return found
