"""Lesson 11's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.course.exercise import Slip, exercise

Array = NDArray[Any]

_TABLES = [
    np.array([[4.0, 1], [-4, 1], [2, 1], [-2, 0]]),
    np.array([[1.0, -2, 0.5], [-3, 1, 0.5]]),
    np.array([[0.2, -0.1, 0, 0.4], [-0.6, 0.3, 0, 0.1], [0.1, 0.1, -0.9, -0.2]]),
]


def _sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def _one_at_a_time(base: float, phi: Array) -> float:
    start = 1 / (1 + np.exp(-base))
    gains = 1 / (1 + np.exp(-(base + phi))) - start
    return start + gains.sum()


@exercise(
    cases=[
        (-2.0, np.array([2.0, 2.0])),
        (0.0, np.array([1.0, -1.0, 0.5])),
        (-2.36, np.array([1.1, 0.9, 0.8, 0.4])),
        (1.5, np.array([-3.0])),
    ],
    hint="Paylar hansı şkalada toplanır? Toplamanı o şkalada qurtarın, ehtimala ən sonda keçin.",
    why="Siqmoid düz xətt deyil, ona görə onu ayrı-ayrı paylara tətbiq etmək olmaz. Paylar "
    "ehtimalda lazımdırsa, `predict_proba`-nın özünü izah edin.",
    planted=_one_at_a_time,
    slips=[
        Slip(lambda base, phi: _sigmoid(phi.sum()), "Baza dəyərini unutmusunuz."),
        Slip(lambda base, phi: base + phi.sum(), "Cəm düzdür, amma hələ log-odds şkalasındadır."),
        Slip(
            lambda base, phi: _sigmoid(base) + phi.sum(),
            "Ehtimalın üstünə log-odds gəlmisiniz: bu, metrlə kiloqramı toplamaq kimidir.",
        ),
        Slip(
            lambda base, phi: _sigmoid(base) + _sigmoid(phi.sum()),
            "Siqmoidi iki dəfə tətbiq etmisiniz. Baza dəyərini paylarla siqmoiddən əvvəl toplayın.",
        ),
    ],
)
def probability_from(base: float, phi: Array) -> float:
    log_odds = base + phi.sum()
    return 1 / (1 + np.exp(-log_odds))


@exercise(
    cases=[(table,) for table in _TABLES],
    hint="`np.abs` işarələri atır. `.mean(axis=0)` hər sütunun orta qiymətini verir. "
    "Hansı əvvəl gəlir?",
    why="Əvvəl mütləq qiymət, sonra orta qiymət: onda əks işarəli paylar bir-birini yox etmir.",
    slips=[
        Slip(
            lambda values: values.mean(axis=0),
            "Mütləq qiyməti unutmusunuz: müsbət və mənfi paylar bir-birini yox edir.",
        ),
        Slip(
            lambda values: np.abs(values.mean(axis=0)),
            "Mütləq qiyməti gec almısınız: toplananda paylar artıq bir-birini yox edib.",
        ),
        Slip(
            lambda values: np.abs(values).mean(axis=1),
            "Hər adam üçün bir ədəd aldınız, bizə isə hər əlamət üçün lazımdır: `axis=0`.",
        ),
        Slip(lambda values: np.abs(values).sum(axis=0), "Cəmi sətirlərin sayına bölmək qalıb."),
        Slip(
            lambda values: np.abs(values).mean(),
            "Bu, bütün cədvəlin orta qiymətidir. Hər sütuna ayrıca lazımdır: `axis=0`.",
        ),
    ],
)
def global_importance(values: Array) -> Array:
    return np.abs(values).mean(axis=0)


@exercise(
    cases=[(_TABLES[1], [0, 1]), (_TABLES[2], [0, 1, 3]), (_TABLES[2], [2]), (_TABLES[0], [0, 1])],
    hint="`values[:, columns]` qrupun sütunlarını seçir. Əvvəlcə hər sətirdə onları toplayın "
    "(`axis=1`), sonra bu cəmlərin mütləq qiymətlərinin orta qiymətini tapın.",
    why="Bir adamda əlamətlərdən biri +2, o biri −2 veribsə, qrup proqnozu yerindən tərpətməyib.",
    slips=[
        Slip(
            lambda values, columns: np.abs(values[:, columns]).mean(axis=0).sum(),
            "Hazır əhəmiyyətləri toplamısınız. Əks işarəli paylar əvvəlcə sətrin içində "
            "bir-birini yox etməlidir.",
        ),
        Slip(
            lambda values, columns: values[:, columns].sum(axis=1).mean(),
            "Cəmlər düzdür, amma orta qiymətdən əvvəl mütləq qiymət almaq lazımdır.",
        ),
    ],
)
def group_importance(values: Array, columns: list[int]) -> float:
    together = values[:, columns].sum(axis=1)
    return np.abs(together).mean()


def _agreement(X: Array) -> float:
    """Accuracy of "the first column is the larger" on alternating labels."""
    return float(np.mean((X[:, 0] > X[:, 1]) == (np.arange(len(X)) % 2 == 0)))


def _shuffled(X: Array, column: int, order: list[int]) -> Array:
    return np.where(np.arange(X.shape[1]) == column, X[order], X)


def _overwritten(X: Array, column: int, order: list[int]) -> Array:
    return np.where(np.arange(X.shape[1]) == column, np.array(order)[:, None], X)


_ROWS = np.array([[5.0, 2, 7], [1, 3, 8], [6, 4, 9], [0, 5, 7]])


@exercise(
    cases=[
        (_agreement, _ROWS, 0, [1, 0, 3, 2]),
        (_agreement, _ROWS, 1, [3, 2, 1, 0]),
        (_agreement, _ROWS, 2, [1, 2, 3, 0]),
    ],
    hint="`X[order, column]` həmin sütunu yeni sıra ilə verir. Qarışdırmadan əvvəlki "
    "accuracy-dən sonrakını çıxın.",
    why="Sütunda eyni ədədlər qalır, yalnız kimə aid olduqları itir. Model həmin sütuna "
    "baxmırsa, itki düz sıfırdır.",
    slips=[
        Slip(
            lambda score, X, *how: score(_shuffled(X, *how)) - score(X),
            "İşarə tərsdir: vacib əlamətin itkisi müsbət olmalıdır.",
        ),
        Slip(
            lambda score, X, column, order: score(X) - score(X[order]),
            "Bütöv sətirlərin yerini dəyişmisiniz. Yalnız bir sütun qarışmalıdır.",
        ),
        Slip(
            lambda score, X, *how: score(_shuffled(X, *how)),
            "Bu, qarışdırmadan sonrakı accuracy-dir. Onu əvvəlkindən çıxın.",
        ),
        Slip(
            lambda score, X, column, order: score(X) - score(_overwritten(X, column, order)),
            "Sütuna nömrələrin özünü yazmısınız. Ora həmin nömrəli sətirlərin dəyərləri düşür.",
        ),
    ],
)
def permutation_drop(
    score: Callable[[Array], float], X: Array, column: int, order: list[int]
) -> float:
    shuffled = X.copy()
    shuffled[:, column] = X[order, column]
    return score(X) - score(shuffled)


@exercise(
    cases=[
        (np.array([[2.0, 0], [-2, 0], [2, 5]]), ["yaş", "kod"]),
        (np.array([[1.0, -4, 0], [2, 0, 1], [-2, 0, 0]]), ["bel", "şöbə", "hdl"]),
        (np.array([[0.1, 0.2, 0.3], [0.9, -0.2, 0]]), ["tarix", "kilo", "boy"]),
    ],
    hint="Əvvəlcə hər sütunun rekordunu tapın, sonra `np.argmax` ilə ən böyük rekordun "
    "nömrəsini. Güclü pay mənfi də ola bilər.",
    why="Az adama toxunan sızma orta qiymətdə itir, ən böyük |φ|-də isə görünür. Bu hələ sübut "
    "deyil, hara baxmaq lazım olduğunu deyir.",
    slips=[
        Slip(
            lambda values, names: names[np.abs(values).mean(axis=0).argmax()],
            "Orta qiymətə baxmısınız, bunu zolaq qrafiki də edir. Bizə rekord lazımdır.",
        ),
        Slip(
            lambda values, names: names[values.max(axis=0).argmax()],
            "Mütləq qiyməti unutmusunuz: sızma proqnozu aşağı da sala bilər.",
        ),
        Slip(
            lambda values, names: np.abs(values).max(axis=0).argmax(),
            "Nömrə düzdür. İndi `names` siyahısından həmin nömrəli adı götürün.",
        ),
    ],
)
def loudest_feature(values: Array, names: list[str]) -> str:
    peaks = np.abs(values).max(axis=0)
    return names[np.argmax(peaks)]


def _advice(leaks: bool, helps: bool) -> str:
    return "sil" if leaks else "saxla" if helps else "onsuz sına"


@exercise(
    cases=[
        (False, 0.25, np.array([0.05, 0.06, 0.05])),
        (True, 0.30, np.array([0.02, 0.01, 0.03])),
        (True, 0.40, np.array([0.004, -0.002, 0.001])),
        (True, 0.02, np.array([0.003, 0.002, 0.004])),
        (False, 0.01, np.array([-0.001, 0.001, 0.0])),
        (True, 0.10, np.array([-0.003, 0.001, -0.001])),
        (True, 0.0, np.array([0.0, 0.0, 0.0])),
    ],
    hint="Hansı sual bütün ədədlərdən üstündür? Xeyri isə iki ölçüdən yalnız biri göstərir. "
    "Arqumentlərdən biri lazım olmaya bilər.",
    why="Proqnoz anında olmayan sütunu heç bir ədəd xilas etmir. Orta |φ| isə hökmə girmir: o, "
    "modelin sütuna söykəndiyini deyir, düz etdiyini yox.",
    slips=[
        Slip(
            lambda is_known, importance, drops: _advice(
                not is_known and drops.min() <= 0, drops.min() > 0
            ),
            "Sızan sütun da testdə xeyirli görünür. Əvvəl onun vaxtında məlum olduğunu soruşun.",
        ),
        Slip(
            lambda is_known, importance, drops: _advice(not is_known, importance > 0),
            "Model faydasız sütuna da söykənə bilər. Xeyri `drops` göstərir.",
        ),
        Slip(
            lambda is_known, importance, drops: _advice(not is_known, drops.mean() > 0),
            "Orta qiymət təsadüfən də müsbət çıxa bilər. Ən kiçik itkiyə baxın.",
        ),
        Slip(
            lambda is_known, importance, drops: _advice(not is_known, drops.min() >= 0),
            "Sıfır itki xeyir deyil: keyfiyyət düşməlidir.",
        ),
    ],
)
def column_advice(is_known: bool, importance: float, drops: Array) -> str:
    if not is_known:
        return "sil"
    if min(drops) > 0:
        return "saxla"
    return "onsuz sına"
