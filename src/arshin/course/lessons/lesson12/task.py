"""What lesson 12 makes of a table and its parameters. A refusal says what to do, in a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import arshin
from arshin.checks import ArshinError
from arshin.course.lessons.lesson12.splits import Split, at_random, by_time
from arshin.spelling import find_column, lookup
from arshin.tables.identifiers import is_identifier
from arshin.text import label, listed, quoted

LEAST_OF_A_CLASS = 20
MANY_VALUES = 10


@dataclass(frozen=True)
class Task:
    """The usable rows, their split, and the parameters as the table spells them."""

    rows: pd.DataFrame
    X: pd.DataFrame
    y: NDArray[np.integer]
    split: Split
    sought: str
    kept: list[str]
    notes: list[str]

    def sets(self) -> tuple[pd.DataFrame, pd.DataFrame, NDArray[np.integer], NDArray[np.integer]]:
        """What `train_test_split` would return."""
        train, test, _ = self.split
        return self.X.iloc[train], self.X.iloc[test], self.y[train], self.y[test]


def read_file(file: object, sheet: str, decimal: str, date_order: str) -> pd.DataFrame:
    """The reader's own table, cleaned as the lesson cleans the clinic's by hand."""
    return arshin.read_table(
        str(file), sheet=sheet, decimal=decimal, date_order=date_order, lenient=True
    )


def read_task(
    table: pd.DataFrame,
    target: object,
    positive: object,
    drop: object = "",
    keep: object = "",
    group: object = "",
    time: object = "",
    seed: int = 0,
) -> Task:
    """Find the typed names in the table, and the rows and columns that a model may learn from."""
    name = find_column(label(target), list(table))
    sought = positive_class(table[name], positive)
    dropped, kept, owners, times = (
        column_names(table, typed) for typed in (drop, keep, group, time)
    )
    if len(times) > 1 or name in times:
        raise ArshinError("time parametrinə hədəfdən başqa bir sütunun adını yazın.")
    rows, notes = _usable_rows(table, name, owners)
    features, y = rows.drop(columns=name), (rows[name] == sought).to_numpy(dtype=int)
    check_rows(features, y, kept + times)
    reasons = {
        column: reason
        for column in features
        if (reason := _why_left_out(features[column], dropped + owners, kept, times))
    }
    X = features.drop(columns=list(reasons))
    check_columns(X, list(reasons))
    notes += [f"{quoted(column)} sütunu modelə verilmir: {why}." for column, why in reasons.items()]
    split = by_time(features[times[0]], y) if times else at_random(features, y, seed)
    notes.append(f"Təlim dəstində {len(split.train)}, testdə {len(split.test)} sətir var.")
    notes.append(split.how)
    if not times and (dates := _dates(features, dropped)):
        split = split._replace(how=f"{split.how} Model gələcək dövrdə yoxlanmayıb.")
        notes.append(
            f"Cədvəldə tarix var: {listed(dates)}. O, sətrin yarandığı vaxtı göstərirmi? Elədirsə,"
            " adını time parametrinə yazın ki, model ən yeni sətirlərdə yoxlansın: təsadüfi"
            " bölgüdə nəticə olduğundan yaxşı görünə bilər. Doğum tarixi buna yaramır."
        )
    return Task(
        rows=rows,
        X=pd.DataFrame({column: _numbers_or_text(X[column]) for column in X}),
        y=y,
        split=split,
        sought=f"{quoted(name)} = {quoted(sought)}",
        kept=kept,
        notes=[*table.attrs.get("notes", []), *notes],
    )


def _dates(features: pd.DataFrame, dropped: list[str]) -> list[str]:
    """Only the reader knows whether one of these says when a row arose."""
    dates = features.select_dtypes(["datetime", "datetimetz"])
    return [name for name in dates if name not in dropped and dates[name].nunique() > 1]


def _usable_rows(
    table: pd.DataFrame, target: str, owners: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    answered = table.dropna(subset=target)
    rows = answered.drop_duplicates(owners) if owners else answered
    losses = {
        "hədəfi boş olduğu": len(table) - len(answered),
        "eyni adama aid olduğu": len(answered) - len(rows),
    }
    notes = [f"{count} sətir {why} üçün atıldı." for why, count in losses.items() if count]
    if repeats := rows.duplicated().sum():
        notes.append(
            f"{repeats} sətir başqa bir sətrin eynidir. Onları saxladıq, çünki ayrı-ayrı adamlar"
            " ola bilərlər; səhvən təkrarlandıqlarını bilirsinizsə, fayldan silin."
        )
    return rows, notes


def _why_left_out(
    column: pd.Series, dropped: list[str], kept: list[str], times: list[str]
) -> str | None:
    if column.name in times:
        return "bölgü üçün işlədilir"
    if column.name in dropped:
        return "onu siz çıxarmısınız"
    if column.dtype.kind == "M":
        return "tarixdir"
    if column.nunique(dropna=False) == 1:
        return "bütün sətirlərdə eynidir"
    if column.name not in kept and is_identifier(column):
        return "identifikatora oxşayır"
    return None


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Floats or plain text, with nan in every gap: the two kinds that the lesson's tools take."""
    if column.dtype.kind in "iuf":
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    return column.astype(object).map(str).astype(object).where(column.notna(), np.nan)


def column_names(table: pd.DataFrame, typed: object) -> list[str]:
    """The table's own spellings of one typed name or a list of them; none for an empty text."""
    names = typed if isinstance(typed, list | tuple) else [typed]
    return [find_column(label(name), list(table)) for name in names if name not in ("", None)]


def positive_class(column: pd.Series, typed: object) -> object:
    """The value of the target that the reader is looking for."""
    values = {label(value): value for value in column.dropna().unique().tolist()}
    wanted = "" if typed is None else label(typed)
    if not wanted and set(values.values()) == {0, 1}:
        return max(values.values())
    if wanted and (found := lookup(wanted, list(values))):
        return values[found]
    name, is_numeric = quoted(column.name), column.dtype.kind in "iuf"
    elsewhere = "cədvəli arshin report əmrinə verin"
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


def check_rows(table: pd.DataFrame, y: NDArray[np.integer], keep: Sequence[str]) -> None:
    """Refuse rows that a random split cannot measure: too few, or several of one person."""
    if min(y.sum(), len(y) - y.sum()) < LEAST_OF_A_CLASS:
        raise ArshinError(
            f"Ölçməyə sətir çatmır (axtarılan sinifdə: {y.sum()}, qalanlarda: {len(y) - y.sum()}):"
            f" hər ikisindən ən azı {LEAST_OF_A_CLASS} sətri olan cədvəl götürün."
        )
    # Wholly identical rows are the split's concern; here they would accuse every column.
    is_first = ~table.duplicated().to_numpy()
    for name in table:
        if name not in keep and _names_people(table[name][is_first], y[is_first]):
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
