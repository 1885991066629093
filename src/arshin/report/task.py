"""What is predicted, on which rows, in an order that owes nothing to the file's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

import arshin
from arshin.checks import ArshinError
from arshin.report import saved
from arshin.report.choices import Choices
from arshin.report.columns import ECHO, restates, why_no_feature
from arshin.report.targets import Target, read_target, without_unknown
from arshin.tables.identifiers import has_identifier_heading
from arshin.text import label, listed, quoted

MAX_COLUMNS = 1000
COMPARED_ROWS = 5000
MIN_ROWS, MIN_CLASS_ROWS = 40, 8
MIN_VALUES = 10  # a column with fewer repeated values holds categories, not people


@dataclass(frozen=True, eq=False)
class Task:
    """The rows that can be measured, in `table`, and after them all the others, in `whole`.

    Their index is each row's place in the file, from 0. `given` holds the answers of the user's
    models, indexed by place in `y`: scores, or predictions in the form of `y`. `excluded` says why
    a column is no feature, and `unread` counts the rows that lack a target or the first answer.
    """

    choices: Choices
    target: Target
    y: np.ndarray
    whole: pd.DataFrame
    features: list[str]
    given: dict[str, pd.Series]
    model: saved.Saved | None
    excluded: dict[str, str]
    unread: dict[str, int]
    notes: list[str]

    @cached_property
    def table(self) -> pd.DataFrame:
        """The rows of `y`."""
        return self.whole.iloc[: len(self.y)]

    @property
    def kind(self) -> str:
        """Either "binary", "multiclass" or "numeric"."""
        return self.target.kind

    @property
    def others(self) -> list[str]:
        """The columns that could tell whose a row is, or when it was written."""
        answers = {self.choices.target, *self.choices.given}
        return [name for name in self.table if name not in answers]

    @cached_property
    def identifier(self) -> str:
        """Of the columns headed as identifiers, the one with the most values that repeat."""
        named = [name for name in self.others if has_identifier_heading(self.table[name])]
        repeats = {name: (self.table[name].value_counts() > 1).sum() for name in named}
        found = [n for n in named if repeats[n] >= MIN_VALUES and n not in self.choices.by]
        return max(found, key=repeats.__getitem__, default="")

    @cached_property
    def directions(self) -> dict[str, int]:
        """−1 for a score in which low is positive. Of two scores, each may run its own way."""
        found = dict.fromkeys(self.choices.score, -1 if self.choices.reverse else 1)
        for name in found if len(found) == 2 else ():
            scores = self.given[name]
            area = arshin.measure(self.y[scores.index], found[name] * scores, metric="roc_auc")
            if area.high < 0.5:
                found[name] = -found[name]
        return found

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """The user's threshold for each model; the report's own model has no name."""
        names, asked = list(self.given) or [""], self.choices.threshold
        if len(asked) in (0, len(names)):
            return dict(zip(names, asked, strict=False))
        (one,) = asked
        fitting = [name for name, own in self.given.items() if own.min() <= one <= own.max()]
        if not fitting:
            raise ArshinError(
                f"Qərar həddi ({label(one)}) hər iki balın aralığından kənardadır. Hər bal üçün"
                " ayrıca --threshold yazın."
            )
        return dict.fromkeys(fitting, one)


def define_task(table: pd.DataFrame, choices: Choices) -> Task:
    """Check the user's choices against the table. Every row that can be scored stays."""
    notes = list(table.attrs.get("notes", ()))
    as_read = table.rename(columns=str).reset_index(drop=True)
    choices = choices.spelled_as(list(as_read))
    whole = _readable(as_read, choices, notes)
    answers = [choices.target, *choices.given]
    unused = {name: why_no_feature(whole[name]) for name in whole if name not in answers}
    excluded = {name: why for name, why in unused.items() if why and name not in choices.keep}
    features = [name for name in unused if name not in excluded and name not in choices.drop]
    ties = [name for name in choices.drop if name not in excluded]
    ties += filter(None, [choices.group, choices.time, *choices.by])
    table, unread = _with_answers(whole, answers[:2])
    order = table.index[_order(table, [*answers, *features], ties, choices.seed)]
    whole = whole.loc[order.append(whole.index.difference(order))]
    table = whole.iloc[: len(order)].reset_index(drop=True)

    predicted = table[choices.prediction[0]] if choices.prediction else None
    model = saved.load(as_read, choices) if choices.model else None
    classed = None if model is None else bool(model.classes)
    target = read_target(table[choices.target], choices, predicted, classed, notes)
    given = {model.name: pd.Series(model.answers(order, target))} if model else {}
    for name in choices.given:
        answered, _ = _with_answers(table, [name])
        given[name] = pd.Series(target.read_answers(answered[name], choices), answered.index)
        excluded |= _echoes(table[features], given[name].head(COMPARED_ROWS))
    features = [name for name in features if name not in excluded]
    y = target.encode(table[choices.target])
    task = Task(choices, target, y, whole, features, given, model, excluded, unread, notes)
    _demand_enough(task)
    return task


def _readable(table: pd.DataFrame, choices: Choices, notes: list[str]) -> pd.DataFrame:
    """The columns by name. Infinities become missing, and numbers in mixed units are refused."""
    if table.shape[1] - len(set(choices.drop)) > MAX_COLUMNS:
        raise ArshinError(
            f"Cədvəldə {table.shape[1]} sütun var; hesabat ən çoxu {MAX_COLUMNS} sütunla işləyir."
        )
    columns = dict(sorted(table.items(), key=lambda item: item[0]))
    for name in (name for name in columns if name not in choices.drop):
        column, is_needed = columns[name], name in (choices.target, *choices.given)
        mixed = table.attrs.get("mixed_units", {}).get(name)
        # A few values, such as «6 ay» and «1 il», do as labels.
        if mixed and (is_needed or choices.trains) and column.nunique() > 10:
            remedy = "" if is_needed else " və ya sütunu --drop ilə çıxarın"
            raise ArshinError(f"{mixed} Onları bir vahidlə yazın{remedy}.")
        if column.dtype.kind == "f" and np.isinf(column).any():
            notes.append(f"{quoted(name)} sütunundakı sonsuz dəyərlər boş sayıldı.")
            columns[name] = column.mask(np.isinf(column))
    for name in (choices.target, *choices.given):
        if columns[name].dtype.kind == "f":
            columns[name] = columns[name] + 0.0  # or −0 would be a class of its own
    columns[choices.target] = without_unknown(columns[choices.target], choices.positive)
    return pd.DataFrame(columns, copy=False)


def _with_answers(table: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, dict[str, int]]:
    unread = {}
    for name in names:
        blank = table[name].isna()
        if blank.all():
            raise ArshinError(f"{quoted(name)} sütununda istifadə edilə bilən dəyər yoxdur.")
        if blank.any():
            table, unread[name] = table[~blank], int(blank.sum())
    return table, unread


def _echoes(table: pd.DataFrame, answers: pd.Series) -> dict[str, str]:
    """The columns that only restate a model's answers."""
    rows = table.loc[answers.index]
    return {name: ECHO for name in rows if restates(rows[name], answers.to_numpy())}


def _order(table: pd.DataFrame, names: list[str], ties: list[str], seed: int) -> np.ndarray:
    """A shuffle of the rows that depends on their content alone."""
    parts = [sorted({*part}) for part in (ties, names) if part]
    hashes = [pd.util.hash_pandas_object(table[part], index=False) for part in parts]
    return np.random.default_rng(seed).permutation(np.lexsort(hashes))


def _demand_enough(task: Task) -> None:
    choices, rows = task.choices, len(task.y)
    lost = "".join(f" {n} sətirdə {quoted(name)} boşdur." for name, n in task.unread.items())
    if rows < (least := MIN_ROWS if choices.trains else 5):
        raise ArshinError(f"Yararlı sətirlərin sayı: {rows}; ən azı {least} sətir lazımdır.{lost}")
    if task.kind != "binary" and (choices.costs or choices.threshold):
        raise ArshinError(
            "Qərar həddi və səhvlərin qiyməti iki sinif üçündür: sinfi --positive ilə seçin."
        )
    if choices.trains and not task.features:
        raise ArshinError(
            f"Model qurmaq üçün əlamət qalmadı; çıxarılanlar: {listed(task.excluded) or 'yoxdur'}."
            " Sütunu saxlamaq üçün --keep, hazır modeli ölçmək üçün --score yazın."
        )
    if choices.trains and task.target.classes and (few := second_class(task.y)) < MIN_CLASS_ROWS:
        name = task.target.classes[np.argsort(-np.bincount(task.y))[1]]
        raise ArshinError(
            f"{quoted(name)} sinfində cəmi {few} sətir var; model qurmaq üçün ən azı"
            f" {MIN_CLASS_ROWS} sətir lazımdır.{lost}"
        )


def second_class(y: np.ndarray) -> int:
    """The size of the second largest class."""
    return int(np.sort(np.bincount(y, minlength=2))[-2])
