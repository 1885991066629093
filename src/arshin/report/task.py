"""What is predicted, on which rows, in an order that owes nothing to the file's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.report import saved
from arshin.report.choices import Choices
from arshin.report.columns import ECHO, restates, why_no_feature
from arshin.report.targets import Target, read_target, without_unknown
from arshin.text import listed, quoted

MAX_COLUMNS = 1000
COMPARED_ROWS = 5000
MIN_ROWS, MIN_CLASS_ROWS = 40, 8


@dataclass(frozen=True, eq=False)
class Task:
    """The rows that have a target. The table's index is each row's place in the file, from 0.

    `given` holds the answers of the user's models: scores that rise with the positive class,
    or predictions in the form of `y`. `excluded` says why a column is no feature, and `unread`
    counts the rows that lack a target or an answer.
    """

    choices: Choices
    target: Target
    y: np.ndarray
    table: pd.DataFrame
    features: list[str]
    given: dict[str, np.ndarray]
    model: saved.Saved | None
    excluded: dict[str, str]
    unread: dict[str, int]
    notes: list[str]

    @property
    def kind(self) -> str:
        """Either "binary", "multiclass" or "numeric"."""
        return self.target.kind

    @property
    def others(self) -> list[str]:
        """The columns that could tell whose a row is, or when it was written."""
        answers = {self.choices.target, *self.choices.given}
        return [name for name in self.table if name not in answers]


def define_task(table: pd.DataFrame, choices: Choices) -> Task:
    """Check the user's choices against the table. Every row that can be scored stays."""
    notes = list(table.attrs.get("notes", ()))
    as_read = table.rename(columns=str).reset_index(drop=True)
    choices = choices.spelled_as(list(as_read))
    table = _readable(as_read, choices, notes)
    answers = [choices.target, *choices.given]
    unused = {name: why_no_feature(table[name]) for name in table if name not in answers}
    excluded = {name: why for name, why in unused.items() if why and name not in choices.keep}
    features = [name for name in unused if name not in excluded and name not in choices.drop]
    ties = [name for name in choices.drop if name not in excluded]
    ties += filter(None, [choices.group, choices.time, *choices.by])
    table, unread = _with_answers(table, answers)
    table = table.iloc[_order(table, [*answers, *features], ties, choices.seed)]

    predicted = table[choices.prediction[0]] if choices.prediction else None
    model = saved.load(choices.model, as_read, choices) if choices.model else None
    classed = None if model is None else model.classifies
    target = read_target(table[choices.target], choices, predicted, classed, notes)
    given = {name: target.read_answers(table[name], choices) for name in choices.given}
    if model:
        given = {model.name: model.answers(table.index, target)}
    excluded |= _echoes(table[features][:COMPARED_ROWS], given) if choices.given else {}
    features = [name for name in features if name not in excluded]
    y = target.encode(table[choices.target])
    task = Task(choices, target, y, table, features, given, model, excluded, unread, notes)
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
        # A few values, such as «6 ay» and «1 il», do as labels.
        if (mixed := table.attrs.get("mixed_units", {}).get(name)) and column.nunique() > 10:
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


def _echoes(table: pd.DataFrame, given: dict[str, np.ndarray]) -> dict[str, str]:
    """The columns that only restate a model's answers."""
    answers = [own[: len(table)] for own in given.values()]
    return {name: ECHO for name in table if any(restates(table[name], own) for own in answers)}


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
    if task.kind != "binary" and (choices.costs or choices.threshold is not None):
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
