"""Reading a target column, and a model's output beside it, as classes or as numbers."""

import unicodedata
from typing import Literal

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.data.numbers import parse_number
from arshin.spelling import fold, lookup, unify
from arshin.text import label, listed, quoted

Kind = Literal["binary", "multiclass", "numeric"]

MAX_CLASSES = 50
MAX_CODED_CLASSES = 10
_SAME_ANSWER = {
    "he": "beli",
    "yes": "beli",
    "да": "beli",
    "yox": "xeyr",
    "no": "xeyr",
    "нет": "xeyr",
}
_UNKNOWN = {"bilinmir", "naməlum", "məlum deyil"}
_OBVIOUS_POSITIVE = {("0", "1"): "1", ("-1", "1"): "1", ("False", "True"): "True"}


def is_measure(column: pd.Series) -> bool:
    """Whether the column holds numbers. Truth values are labels."""
    return column.dtype.kind in "iuf"


def is_whole(column: pd.Series) -> bool:
    """Whether the column holds whole numbers, missing cells aside."""
    return is_measure(column) and bool((column.dropna() % 1 == 0).all())


def has_classes(target: pd.Series, prediction: pd.Series | None) -> bool:
    """Whether a target is best read as classes: text, two values, or a few recurring codes."""
    distinct = target.nunique()
    if not is_measure(target) or distinct <= 2:
        return True
    if prediction is not None and is_measure(prediction) and not is_whole(prediction):
        return False
    return is_whole(target) and distinct <= MAX_CODED_CLASSES and len(target) >= 2 * distinct


def without_unknown(target: pd.Series, positive: str) -> pd.Series:
    """Beside two real outcomes, «bilinmir» is a missing target, not a negative one."""
    if target.dtype.kind != "O":
        return target
    cells = target.dropna().unique()[:MAX_CLASSES]
    unknown = [cell for cell in cells if fold(str(cell)) in _UNKNOWN - {fold(positive)}]
    return target.mask(target.isin(unknown)) if len(cells) - len(unknown) == 2 else target


def as_labels(column: pd.Series) -> pd.Series:
    """The cells as text."""
    return column.map({cell: label(cell) for cell in column.unique().tolist()}).astype(object)


def classes_of(target: pd.Series) -> list[str]:
    """The target's labels in order, if there are neither too few nor too many."""
    name, cells = quoted(target.name), target.unique().tolist()
    if len(cells) == 1:
        raise ArshinError(
            f"{name} sütununda yalnız bir dəyər var: {quoted(cells[0])}. Ölçmək üçün ən azı iki"
            " fərqli nəticə lazımdır; boş xana «xeyr» deməkdirsə, onu açıq yazın."
        )
    if len(cells) > MAX_CLASSES:
        raise ArshinError(
            f"{name} sütununda {len(cells)} fərqli dəyər var ({listed(cells, 5)}), sinif isə ən"
            f" çoxu {MAX_CLASSES} ola bilər. Başqa hədəf seçin və ya dəyərləri qruplaşdırın."
        )
    classes = list(map(label, sorted(cells, key=None if is_measure(target) else str)))
    if not is_measure(target):
        _refuse_near_twins(classes, name)
    return classes


def _refuse_near_twins(classes: list[str], name: str) -> None:
    """Bəli, Beli, Hə and «Bəli.» are probably one class, but merging them would be a guess."""
    seen: dict[str, str] = {}
    for text in classes:
        bare = unicodedata.normalize("NFD", fold(text).replace("ə", "e").rstrip(".,;!"))
        word = "".join(letter for letter in bare if not unicodedata.combining(letter))
        key = _SAME_ANSWER.get(word, word)
        if seen.setdefault(key, text) != text:
            raise ArshinError(
                f"{name} sütununda {quoted(seen[key])} və {quoted(text)} var. Eyni sinifdirsə,"
                " yazılışı eyniləşdirin; fərqlidirsə, birinin adını dəyişin."
            )


def find_positive(typed: str, classes: list[str], name: str) -> str:
    """The positive class: the one that the user typed, or 1 and True where none was."""
    if not typed:
        found = _OBVIOUS_POSITIVE.get((classes[0], classes[1]))
        trouble = "hansı sinfi axtardığınız bilinmir"
    else:
        found = lookup(typed, classes)
        if found is None and (value := parse_number(typed, ".")) is not None:
            found = lookup(label(value), classes)
        trouble = f"{quoted(typed)} sinfi yoxdur"
    if found is None:
        raise ArshinError(
            f"{quoted(name)} sütununda {trouble}. Müsbət sinfi (--positive) bunlardan seçin:"
            f" {listed(classes, MAX_CLASSES)}."
        )
    return found


def predicted_labels(prediction: pd.Series, target: pd.Series, classes: list[str]) -> pd.Series:
    """A model's labels, spelled as the target spells them."""
    if {prediction.dtype.kind, target.dtype.kind} in ({"b", "i"}, {"b", "f"}):
        flags = prediction.isin([0, 1]).all()
        prediction = prediction.astype(target.dtype) if flags else prediction
    cells = [label(cell) for cell in prediction.unique().tolist()]
    spelling = unify([*classes, *cells])
    strangers = [cell for cell in cells if spelling[cell] not in classes]
    tolerated = len(classes) > 2 and len(strangers) < min(len(cells), len(classes))
    if strangers and not tolerated:
        remedy = (
            "Bu, modelin balıdırsa, --prediction əvəzinə --score yazın."
            if is_measure(prediction) and not is_whole(prediction)
            else "Hər iki sütunda eyni adları işlədin."
        )
        raise ArshinError(
            f"{quoted(prediction.name)} sütununda hədəfdə olmayan dəyərlər var:"
            f" {listed(strangers, 5)}. Hədəfin sinifləri: {listed(classes)}. {remedy}"
        )
    return as_labels(prediction).map(spelling)


def as_floats(column: pd.Series, role: str) -> np.ndarray:
    """A column that must hold numbers."""
    if column.dtype.kind not in "iufb":
        words = [cell for cell in column.unique()[:1000] if parse_number(str(cell), ".") is None]
        raise ArshinError(
            f"{role} ədəd olmalıdır, {quoted(column.name)} sütununda isə başqa dəyərlər var:"
            f" {listed(words or column.unique(), 5)}."
        )
    return column.to_numpy(float)
