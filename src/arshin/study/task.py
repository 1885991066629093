"""What is predicted, from which columns, on which rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.data.columns import Column
from arshin.spelling import find_column
from arshin.study import targets
from arshin.study.targets import Kind
from arshin.text import listed, number, quoted

Mode = Literal["train", "score", "prediction"]

MAX_FEATURES = 1000
KINDS = {"sinif": True, "ədəd": False, "classes": True, "numeric": False}


@dataclass(frozen=True, eq=False)
class Task:
    """The usable rows of a table.

    `y` holds numbers, or positions in `classes`, where the positive class of two is second.
    `given` holds the user's own scores, or their predictions in the form of `y`.
    `ignored` holds the columns that the user dropped.
    """

    target: str
    kind: Kind
    y: np.ndarray
    classes: list[str]
    features: pd.DataFrame
    mode: Mode = "train"
    given: np.ndarray | None = None
    given_name: str = ""
    keep: Sequence[str] = ()
    ignored: pd.DataFrame = field(default_factory=pd.DataFrame)
    left_out: dict[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    target_notes: Sequence[str] = ()

    def without(self, rows: np.ndarray, why: str) -> "Task":
        """The task without the marked rows, which are counted under `why`."""
        if not rows.any():
            return self
        return replace(
            self,
            y=self.y[~rows],
            features=self.features[~rows].reset_index(drop=True),
            ignored=self.ignored[~rows].reset_index(drop=True),
            given=None if self.given is None else self.given[~rows],
            left_out=self.left_out | {why: self.left_out.get(why, 0) + int(rows.sum())},
        )

    @property
    def counts(self) -> np.ndarray:
        """The number of rows in each class."""
        return np.bincount(self.y, minlength=len(self.classes))

    def amount(self, value: float) -> str:
        """A number in a numeric target's units, with decimals that suit the target's spread."""
        return number(value, int(np.clip(3 - np.floor(np.log10(self.y.std())), 0, 12)))


def define_task(
    table: pd.DataFrame,
    target: str,
    *,
    positive: object = "",
    score: str = "",
    prediction: str = "",
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    kind: str = "",
) -> Task:
    """Check the user's choices against the table, and set aside rows that cannot be scored.

    `drop` names columns to ignore, and `keep` those to use whatever the audit thinks of them.
    `kind` is "sinif" or "ədəd", for a target of whole numbers that could be either.
    """
    if score and prediction:
        raise ArshinError("--score və --prediction birlikdə verilə bilməz: birini seçin.")
    if kind and kind not in KINDS:
        raise ArshinError(
            f"Hədəfin növü (--kind) «sinif» və ya «ədəd» olmalıdır, {quoted(kind)} yox."
        )
    table = table.rename(columns=str)
    names = list(table.columns)
    target = find_column(str(target), names)
    given_name = find_column(str(score or prediction), names) if score or prediction else ""
    dropped, kept = _columns(drop, names), _columns(keep, names)
    _refuse_two_roles([target, *filter(None, [given_name]), *dropped, *kept])
    notes = list(table.attrs.get("notes", ()))
    used = [name for name in names if name not in dropped]
    if len(used) > MAX_FEATURES:
        raise ArshinError(
            f"Cədvəldə {len(used)} sütun var, hesabat isə ən çoxu {MAX_FEATURES} sütunla işləyir."
        )
    table = pd.DataFrame(
        {n: table[n] if n in dropped else _usable(table[n], table.attrs, notes) for n in names},
        copy=False,
    )
    table[target] = targets.without_unknown(table[target], str(positive))
    left_out = {}
    for name in filter(None, (target, given_name)):
        blank = table[name].isna()
        if blank.all():
            raise ArshinError(f"{quoted(name)} sütununda istifadə edilə bilən dəyər yoxdur.")
        if blank.any():
            left_out[f"{quoted(name)} boşdur və ya oxunmur"] = int(blank.sum())
            table = table[~blank]
    mode: Mode = "score" if score else "prediction" if prediction else "train"
    given = table[given_name] if given_name else None
    task = _read_target(table[target], given, mode, str(positive), KINDS.get(kind))
    table = table.reset_index(drop=True)
    return replace(
        task,
        features=table.drop(columns=[target, given_name, *dropped], errors="ignore"),
        given_name=given_name,
        keep=kept,
        ignored=table[dropped],
        left_out=left_out,
        notes=notes,
    )


def _columns(typed: str | Sequence[str], names: list[str]) -> list[str]:
    several = [typed] if not isinstance(typed, list | tuple) else typed
    return list(dict.fromkeys(find_column(str(name), names) for name in several if name != ""))


def _refuse_two_roles(names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise ArshinError(
                f"{quoted(name)} sütunu iki rolda verilib. Hədəf, bal, proqnoz, --drop və --keep"
                " üçün ayrı-ayrı sütunlar yazın."
            )


def _usable(column: pd.Series, read_as: dict, notes: list[str]) -> pd.Series:
    """Infinities, and stray words among measurements or dates, become missing values."""
    name = quoted(column.name)
    if column.dtype.kind == "f" and np.isinf(column).any():
        notes.append(f"{name} sütunundakı sonsuz dəyərlər boş sayıldı.")
        return column.mask(np.isinf(column))
    if column.dtype.kind != "O":
        return column
    cells = Column(column)
    if cells.mostly_numbers and cells.mixed_units:
        raise ArshinError(f"{cells.mixed_units} Onları bir vahidlə yazın və ya --drop ilə çıxarın.")
    if cells.mostly_numbers:
        kind, values = "ədəd", cells.as_numbers(read_as.get("decimal"))
    elif cells.mostly_dates:
        kind, values = "tarix", cells.as_dates(read_as.get("day_first"))
    else:
        return column
    lost = column[values.isna() & column.notna()]
    if lost.size:
        notes.append(
            f"{name} sütununda {kind} olmayan {lost.size} xana boş sayıldı:"
            f" {listed(lost.unique(), 3)}."
        )
    return _usable(values.rename(column.name), read_as, notes)


def _read_target(
    target: pd.Series, given: pd.Series | None, mode: Mode, positive: str, classed: bool | None
) -> Task:
    name, notes = str(target.name), []
    if target.dtype.kind == "M":
        raise ArshinError(f"{quoted(name)} tarixdir. Hədəf sinif və ya ədəd olmalıdır.")
    if classed is None:
        classed = targets.has_classes(target, given if mode == "prediction" else None)
        classed = classed or (bool(positive) and target.nunique() <= targets.MAX_CLASSES)
        if not positive and targets.is_whole(target) and 2 < target.nunique() <= 30:
            read, other = ("sinif", "ədəd") if classed else ("ədəd", "sinif")
            notes.append(
                f"{quoted(name)} sütununda {target.nunique()} fərqli tam ədəd var və onlar {read}"
                f" kimi götürüldü. Başqa cür oxumaq üçün: --kind {other}."
            )
    if classed or target.nunique() == 1:
        return _with_classes(target, given, mode, positive, notes)
    if positive or mode == "score":
        raise ArshinError(
            f"{quoted(name)} ədədi hədəfdir: onun müsbət sinfi (--positive) və balı (--score)"
            " olmur. Modelin proqnozunu --prediction ilə verin."
        )
    y = targets.as_floats(target, "Hədəf")
    numbers = None if given is None else targets.as_floats(given, "Ədədi hədəfin proqnozu")
    return Task(name, "numeric", y, [], pd.DataFrame(), mode, numbers, target_notes=notes)


def _with_classes(
    target: pd.Series, given: pd.Series | None, mode: Mode, positive: str, notes: list[str]
) -> Task:
    name, classes = str(target.name), targets.classes_of(target)
    kind: Kind = "binary" if len(classes) == 2 or positive else "multiclass"
    if kind == "multiclass" and mode == "score":
        raise ArshinError(
            f"Bir bal sütunu yalnız bir sinfi ölçə bilər. Onun {quoted(name)} sütununda hansı sinfə"
            f" aid olduğunu --positive ilə göstərin: {listed(classes, targets.MAX_CLASSES)}."
        )
    said = None
    if given is not None and mode == "prediction":
        said = targets.predicted_labels(given, target, classes)
    every = classes + sorted(set([] if said is None else said.unique()) - set(classes))
    code = {text: place for place, text in enumerate(every)}
    if kind == "binary":
        chosen = targets.find_positive(positive, classes, name)
        others = [text for text in classes if text != chosen]
        if len(others) > 1:
            notes.append(f"Mənfi sinif («qalanlar») bunlardan ibarətdir: {listed(others)}.")
        code = {text: int(text == chosen) for text in every}
        every = [others[0] if len(others) == 1 else "qalanlar", chosen]
    y = targets.as_labels(target).map(code).to_numpy(int)
    output = None if said is None else said.map(code).to_numpy(int)
    if given is not None and mode == "score":
        output = targets.as_floats(given, "Bal (--score; hazır cavablar üçün --prediction var)")
    return Task(name, kind, y, every, pd.DataFrame(), mode, output, target_notes=notes)
