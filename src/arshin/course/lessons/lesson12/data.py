"""Checks on the reader's own table. Each refusal is one sentence that says what to do."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from arshin.checks import ArshinError
from arshin.spelling import find_column, lookup
from arshin.text import MISSING, cell_text, label, listed, quoted

LEAST_OF_A_CLASS = 20
LEAST_IN_A_PART = 5
MANY_VALUES = 10


def column_names(table: pd.DataFrame, typed: object) -> list[str]:
    """The table's own spellings of one typed name or a list of them; none for an empty text."""
    names = typed if isinstance(typed, list | tuple) else [typed]
    return [find_column(label(name), list(table)) for name in names if name not in ("", None)]


def target_name(table: pd.DataFrame, typed: object) -> str:
    """The target as the table spells it."""
    return find_column(label(typed), list(table))


def positive_class(column: pd.Series, typed: object) -> object:
    """The value of the target that the reader is looking for."""
    values = {label(value): value for value in column.dropna().unique().tolist()}
    wanted = "" if typed is None else label(typed)
    if not wanted and set(values.values()) == {0, 1}:
        return max(values.values())
    if wanted and (found := lookup(wanted, list(values))):
        return values[found]
    name, is_numeric = quoted(column.name), column.dtype.kind in "iuf"
    elsewhere = "13-cü dərsə keçin və ya cədvəli arshin report əmrinə verin"
    if not values:
        raise ArshinError(f"{name} sütunu boşdur: target parametrinə başqa sütun yazın.")
    if is_numeric and len(values) > MANY_VALUES:
        raise ArshinError(f"{name} ədəddir, bu dərs isə sinif axtarır: {elsewhere}.")
    trouble = f"{quoted(wanted)} yoxdur" if wanted else "axtarılan sinif seçilməyib"
    advice = f"positive parametrinə bunlardan birini yazın: {listed(sorted(values), 12)}"
    if len(values) > 2:
        advice += " (o, qalanların hamısına qarşı axtarılacaq)"
        advice += f"; hədəf miqdardırsa, {elsewhere}" if is_numeric else ""
    raise ArshinError(f"{name} sütununda {trouble}; {advice}.")


def numbers_and_text(table: pd.DataFrame) -> pd.DataFrame:
    """Numbers, dates and plain text, with nan in every gap. Dated rows go oldest first."""
    table = table.copy()
    for name, column in table.items():
        if column.dtype.kind == "f":
            table[name] = column.where(np.isfinite(column))
        elif column.dtype.kind not in "iuM":
            text = column.astype(object).map(str)
            table[name] = text.astype(object).where(column.notna(), np.nan)
    dates = [name for name in table if table[name].dtype.kind == "M"]
    return table.sort_values(dates, kind="stable")


def copies(table: pd.DataFrame) -> NDArray[np.bool_]:
    """Rows that repeat an earlier one, unless shuffled columns give about as many by chance."""
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({name: rng.permutation(table[name].to_numpy()) for name in table})
    repeated = table.duplicated().to_numpy()
    return repeated & (repeated.sum() > 2 * shuffled.duplicated().sum())


def is_identifier(column: pd.Series) -> bool:
    """Text that never repeats, or whole numbers that count the rows."""
    if column.dtype.kind in "iu":
        return column.is_unique and int(column.max()) - int(column.min()) < 2 * len(column)
    return column.dtype.kind == "O" and column.dropna().is_unique


def check_rows(table: pd.DataFrame, y: NDArray[np.integer], keep: Sequence[str]) -> None:
    """Refuse rows that a random split cannot measure: too few, or several of one person."""
    if min(y.sum(), len(y) - y.sum()) < LEAST_OF_A_CLASS:
        raise ArshinError(
            f"Ölçməyə sətir çatmır (axtarılan sinifdə: {y.sum()}, qalanlarda: {len(y) - y.sum()}):"
            f" hər ikisindən ən azı {LEAST_OF_A_CLASS} sətri olan cədvəl götürün."
        )
    for name in table:
        if name not in keep and _names_people(table[name], y):
            raise ArshinError(
                f"{quoted(name)} sütununda dəyəri eyni olan sətirlərin cavabı da çox vaxt eynidir:"
                " bu sütun sətrin kimə və ya nəyə aid olduğunu göstərirsə, adını group"
                " parametrinə, adi əlamətdirsə, keep siyahısına yazın."
            )


def _names_people(column: pd.Series, y: NDArray[np.integer]) -> bool:
    """Whether equal values share their answer while neighbouring values do not.

    A measurement, however strong, gives its neighbouring values similar answers.
    """
    by_value = pd.Series(y, column.index).groupby(column).agg(["size", "mean", "var"])
    repeated = by_value[by_value["size"] > 1]
    between = (repeated["mean"].diff() ** 2).mean() / 2
    return len(repeated) >= MANY_VALUES and between > 2 * repeated["var"].mean() + y.var() / 4


def check_columns(X: pd.DataFrame, left_out: Sequence[str]) -> None:
    """Refuse a table with no column left to learn from."""
    if X.columns.empty:
        raise ArshinError(
            f"Modelə sütun qalmadı (çıxarılanlar: {listed(left_out, 12) or 'yoxdur'}): proqnoz"
            " anında məlum olan sütunu keep siyahısına yazın, hazır modelin cavablarını isə"
            " arshin report əmri ilə ölçün."
        )


def old_and_new(dates: pd.Series) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Masks of the oldest three quarters and the rest. Equal dates stay together; gaps stay out."""
    place = dates.dropna().rank(pct=True).reindex(dates.index).to_numpy()
    return place <= 0.75, place > 0.75


def can_measure(*parts: NDArray[np.integer]) -> bool:
    """Whether each part of the target holds enough of both classes."""
    return all(min(y.sum(), len(y) - y.sum()) >= LEAST_IN_A_PART for y in parts)


def rule_text(encoded_name: str, sign: int, cut: float) -> str:
    """The rule `sign * column >= cut`, on a column of the lesson's recipe, in words."""
    part, _, name = encoded_name.partition("__")
    if part == "text":
        name = name.removesuffix("nan") + MISSING if name.endswith("_nan") else name
    elif name.startswith("missingindicator_"):
        name = f"{name.removeprefix('missingindicator_')}_{MISSING}"
    name = name.replace("_infrequent_sklearn", "_(nadir)")
    return f"{name} {'≥' if sign > 0 else '≤'} {cell_text(float(sign * cut))}"
