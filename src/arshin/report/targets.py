"""Reading a target column, and a model's output beside it, as classes or as numbers."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd

from arshin.checks import ArshinError
from arshin.report.choices import KINDS, Choices
from arshin.spelling import fold, lookup, unify
from arshin.tables.identifiers import is_whole
from arshin.tables.numbers import parse_number
from arshin.text import label, listed, quoted, tidy

MAX_CLASSES = 50
MAX_CODED_CLASSES = 10
_SAME_ANSWER = dict.fromkeys(["he", "yes", "да"], "beli") | dict.fromkeys(
    ["yox", "no", "нет"], "xeyr"
)
_TRUTHS = {"True": "1", "False": "0", "1": "True", "0": "False"}
_UNKNOWN = {"bilinmir", "naməlum", "məlum deyil"}
_OBVIOUS_POSITIVE = {("0", "1"): "1", ("-1", "1"): "1", ("False", "True"): "True"}


def is_measure(column: pd.Series) -> bool:
    """Whether the column holds numbers. Truth values are labels."""
    return column.dtype.kind in "iuf"


@dataclass(frozen=True)
class Target:
    """How a target's cells become `y`: numbers, or places in `classes`, the positive one second.

    `codes` gives the place of each label in the table.
    """

    name: str
    kind: str
    classes: list[str]
    codes: dict[str, int]

    def encode(self, column: pd.Series) -> np.ndarray:
        """The target, or a model's predictions of it, in the form of `y`."""
        if self.kind == "numeric":
            return _as_floats(column, "Ədədi hədəf və onun proqnozu")
        places, cells = pd.factorize(column)
        return np.array([self.codes[text] for text in self.spelled(cells, column.name)])[places]

    def spelled(self, cells: pd.Index, source: object) -> list[str]:
        """Labels as the target spells them. True and 1 are one answer."""
        texts = [tidy(label(cell)) for cell in cells.tolist()]
        texts = [t if t in self.codes else _TRUTHS.get(t, t) for t in texts]
        spelling = unify([*self.codes, *texts])
        texts = [text if text in self.codes else spelling[text] for text in texts]
        if strangers := [t for t, text in zip(cells, texts, strict=True) if text not in self.codes]:
            is_score = cells.dtype.kind == "f" and (cells % 1).any()
            raise ArshinError(
                f"{quoted(source)} hədəfdə olmayan siniflər verir: {listed(strangers, 5)}. Hədəfin"
                f" sinifləri: {listed(self.codes)}. "
                + ("Bu, baldırsa, --score yazın." if is_score else "Eyni adları işlədin.")
            )
        return texts

    def read_answers(self, column: pd.Series, choices: Choices) -> np.ndarray:
        """A column of predictions as `y`, or of scores as they are."""
        if choices.prediction:
            return self.encode(column)
        return _as_floats(column, "Bal (hazır cavablar üçün --prediction var)")


def read_target(
    column: pd.Series,
    choices: Choices,
    predicted: pd.Series | None,
    classed: bool | None,
    notes: list[str],
) -> Target:
    """The target's kind and classes. `classed` is what the user's saved model says of it."""
    name, distinct = quoted(column.name), column.nunique()
    if column.dtype.kind == "M":
        raise ArshinError(f"{name} tarixdir. Hədəf sinif və ya ədəd olmalıdır.")
    classed = KINDS.get(choices.kind, classed)
    if choices.model and classed is False and (choices.positive or not is_measure(column)):
        raise ArshinError(f"Model ədəd proqnozlaşdırır, {name} sütununda isə siniflər var.")
    if classed is None and choices.positive:
        classed = distinct <= MAX_CLASSES or not is_measure(column)
    if classed is None:
        classed = _has_classes(column, distinct, predicted)
        if is_whole(column) and 2 < distinct <= 30:
            read, other = ("sinif", "ədəd") if classed else ("ədəd", "sinif")
            notes.append(
                f"{name} sütununda {distinct} fərqli tam ədəd var və onlar {read} kimi götürüldü."
                f" Başqa cür oxumaq üçün: --kind {other}."
            )
    if classed or distinct == 1:
        return _with_classes(column, choices, predicted, notes)
    if choices.positive or choices.score:
        raise ArshinError(
            f"{name} ədədi hədəfdir: onun müsbət sinfi (--positive) və balı (--score) olmur."
            " Modelin proqnozunu --prediction ilə verin."
        )
    return Target(choices.target, "numeric", [], {})


def _with_classes(
    column: pd.Series, choices: Choices, predicted: pd.Series | None, notes: list[str]
) -> Target:
    labels = _labels_of(column)
    if len(labels) > 2 and not choices.positive:
        if choices.score:
            raise ArshinError(
                "Bir bal sütunu yalnız bir sinfi ölçə bilər. Həmin sinfi --positive ilə göstərin:"
                f" {listed(labels, MAX_CLASSES)}."
            )
        labels += _only_predicted(labels, predicted, notes)
        return Target(choices.target, "multiclass", labels, {t: k for k, t in enumerate(labels)})
    positive = _find_positive(choices.positive, labels, choices.target)
    others = [text for text in labels if text != positive]
    if len(others) > 1:
        notes.append(f"Mənfi sinif («qalanlar») bunlardan ibarətdir: {listed(others)}.")
        labels += _only_predicted(labels, predicted, notes)
    classes = [others[0] if len(others) == 1 else "qalanlar", positive]
    return Target(choices.target, "binary", classes, {t: int(t == positive) for t in labels})


def _only_predicted(labels: list[str], predicted: pd.Series | None, notes: list[str]) -> list[str]:
    """Classes that a model knows and these rows lack, unless most of its answers are such."""
    said = [] if predicted is None else [label(cell) for cell in predicted.unique().tolist()]
    extra = sorted(set(unify([*labels, *said]).values()) - set(labels))
    if not 0 < len(extra) < min(len(said), len(labels)):
        return []
    notes.append(f"Bu siniflər proqnozda var, hədəfdə isə yoxdur: {listed(extra)}.")
    return extra


def _has_classes(target: pd.Series, distinct: int, predicted: pd.Series | None) -> bool:
    """Whether a target is best read as classes: text, two values, or a few recurring codes."""
    if not is_measure(target) or distinct <= 2:
        return True
    if predicted is not None and is_measure(predicted) and not is_whole(predicted):
        return False
    return is_whole(target) and distinct <= MAX_CODED_CLASSES and len(target) >= 2 * distinct


def without_unknown(target: pd.Series, positive: str) -> pd.Series:
    """Beside two real outcomes, «bilinmir» is a missing target, not a negative one."""
    if target.dtype.kind != "O" or target.nunique() > MAX_CLASSES:
        return target
    cells = target.dropna().unique()
    unknown = [cell for cell in cells if fold(str(cell)) in _UNKNOWN - {fold(positive)}]
    return target.mask(target.isin(unknown)) if len(cells) - len(unknown) == 2 else target


def _labels_of(target: pd.Series) -> list[str]:
    """The target's labels in order, if there are neither too few nor too many."""
    name, cells = quoted(target.name), target.unique().tolist()
    if len(cells) == 1:
        raise ArshinError(
            f"{name} sütununda yalnız bir dəyər var: {quoted(cells[0])}. Ölçmək üçün ən azı iki"
            " fərqli nəticə lazımdır; boş dama «xeyr» deməkdirsə, onu açıq yazın."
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


def _find_positive(typed: str, classes: list[str], name: str) -> str:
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


def _as_floats(column: pd.Series, role: str) -> np.ndarray:
    """A column that must hold numbers."""
    if column.dtype.kind not in "iufb":
        words = [cell for cell in column.unique()[:1000] if parse_number(str(cell), ".") is None]
        raise ArshinError(
            f"{role} ədəd olmalıdır, {quoted(column.name)} sütununda isə başqa dəyərlər var:"
            f" {listed(words or column.unique(), 5)}."
        )
    return column.to_numpy(float)
