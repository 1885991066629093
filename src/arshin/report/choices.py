"""What the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from arshin.checks import ArshinError
from arshin.spelling import find_column
from arshin.text import quoted

KINDS = {"sinif": True, "ədəd": False}


@dataclass(frozen=True)
class Choices:
    """The options of `arshin report` that concern the study, under the same names."""

    target: str
    positive: str = ""
    kind: str = ""
    score: Sequence[str] = ()
    prediction: Sequence[str] = ()
    reverse: bool = False
    model: str = ""
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    group: str = ""
    time: str = ""
    by: Sequence[str] = ()
    threshold: float | None = None
    cost_fp: float | None = None
    cost_fn: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        costs = [cost for cost in (self.cost_fp, self.cost_fn) if cost is not None]
        sources = [source for source in (self.score, self.prediction, self.model) if source]
        mistakes = {
            "--score, --prediction və --model birlikdə verilə bilməz: birini seçin.": (
                len(sources) > 1
            ),
            "Ən çoxu iki model müqayisə olunur: iki --score və ya iki --prediction yazın.": (
                len(self.given) > 2
            ),
            "--reverse yalnız --score ilə işləyir.": self.reverse and not self.score,
            "--threshold bal üçündür, --prediction isə hazır cavabdır.": (
                self.threshold is not None and self.prediction
            ),
            "--cost-fp və --cost-fn birlikdə verilməli və sıfırdan böyük olmalıdır.": (
                costs and (len(costs) == 1 or min(costs) <= 0)
            ),
            f"Hədəfin növü (--kind) «sinif» və ya «ədəd» olmalıdır, {quoted(self.kind)} yox.": (
                self.kind and self.kind not in KINDS
            ),
        }
        for message in filter(mistakes.get, mistakes):
            raise ArshinError(message)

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

    def spelled_as(self, names: list[str]) -> Self:
        """The same choices, with each column named as the table names it."""
        one = {role: getattr(self, role) for role in ("target", "group", "time")}
        many = {role: getattr(self, role) for role in ("score", "prediction", "drop", "keep", "by")}
        one = {role: typed and find_column(typed, names) for role, typed in one.items()}
        many = {role: [find_column(t, names) for t in typed] for role, typed in many.items()}
        found = replace(self, **one, **many)
        apart = [found.target or find_column("", names), *found.given]
        for roles in ([*{*found.drop}, *{*found.keep}], {found.group, found.time, *found.by}):
            together = [*apart, *roles]
            if twice := [name for name in together if together.count(name) > 1]:
                raise ArshinError(f"{quoted(twice[0])} sütunu iki rolda verilib; birini silin.")
        return found
