"""Lesson 12: the whole path on the learner's own table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


Rows = Sequence[tuple[Any, ...]]
Vector = np.ndarray


def _arrays(*cases: tuple[list[Any], ...]) -> list[tuple[Vector, ...]]:
    return [tuple(map(np.array, case)) for case in cases]


@exercise(
    cases=[
        ([(30, "Bakı"), (41, "Şəki")], [(41, "Şəki"), (41, "Şəki"), (41, "Bakı"), (25, "Quba")]),
        ([(1, 2), (1, 2), (1, 2), (3, 4)], [(1, 2), (5, 6), (7, 8)]),
        ([(1,), (2,)], [(3,), (3,)]),
    ],
    hint="Test sətirlərini bir-bir gəzin və təlimdə də olanları sayın. Sonra həmin sayı test "
    "sətirlərinin sayına bölün.",
    why="Bu sətirlərdə model öyrəndiyini yox, əzbərlədiyini göstərə bilər. Ona görə "
    "təkrarları bölgüdən əvvəl axtarırıq.",
    slips=[
        Slip(
            lambda train, test: len(set(train) & set(test)) / len(test),
            "Testdə iki dəfə olan sətri bir dəfə saymısınız. Metrikaya isə hər ikisi düşür.",
        ),
        Slip(
            lambda train, test: sum(row in train for row in test),
            "Say düzdür, amma pay istənilir: test sətirlərinin sayına bölün.",
        ),
        Slip(
            lambda train, test: sum(row in test for row in train) / len(train),
            "Təlim sətirlərini saymısınız. Bizə isə testdəki tanış sətirlər lazımdır.",
        ),
        Slip(
            lambda train, test: sum(row in train for row in test) / len(train),
            "Say düzdür, amma onu təlim yox, test sətirlərinin sayına bölmək lazımdır.",
        ),
    ],
)
def seen_share(train_rows: Rows, test_rows: Rows) -> float:
    known = set(train_rows)
    return sum(row in known for row in test_rows) / len(test_rows)


@exercise(
    cases=_arrays(
        ([52, np.nan, np.nan, 47, np.nan, np.nan], [1, 0, 0, 1, 1, 0]),
        ([1.0, 2, np.nan, 4, 5], [1, 0, 0, 0, 0]),
        ([np.nan, np.nan, 3, 8, np.nan], [1, 1, 0, 0, 0]),
    ),
    hint="`~np.isnan(column[y == 1])` müsbət sinfin hər dolu xanası üçün `True` verir."
    " `True` və `False` dəyərlərinin ortası "
    "(`.mean()`) elə `True`-ların payıdır.",
    why="Fərq 1-ə və ya −1-ə yaxındırsa, xananın içinə baxmadan da cavabı bilmək olur.",
    slips=[
        Slip(
            lambda column, y: np.isnan(column[y == 1]).mean() - np.isnan(column[y == 0]).mean(),
            "İşarə tərsdir: müsbət sinifdəki dolu xanaların payından mənfi sinifdəkini çıxın.",
        ),
        Slip(
            lambda column, y: (~np.isnan(column) * (2 * y - 1)).mean(),
            "Dolu xanaların sayını bütün sətirlərin yox, öz sinfindəki sətirlərin sayına bölün.",
        ),
        Slip(
            lambda column, y: (~np.isnan(column) * (2 * y - 1)).sum(),
            "Sayları çıxmısınız. Əvvəlcə hər sayı öz sinfindəki sətirlərin sayına bölün.",
        ),
        Slip(
            lambda column, y: np.isnan(column[~y]).mean() - np.isnan(column[y]).mean(),
            "`column[y]` 0 və 1-ləri sətir nömrəsi kimi oxuyur. Sinfi `column[y == 1]` ilə seçin.",
        ),
    ],
)
def filled_gap(column: Vector, y: Vector) -> float:
    filled = ~np.isnan(column)
    return filled[y == 1].mean() - filled[y == 0].mean()


def _accuracy_after(
    y_tuned: Vector, tuned: Vector, y_scored: Vector, scored: Vector, tried: Vector | None = None
) -> float:
    best = max(tuned if tried is None else tried, key=lambda t: np.mean((tuned >= t) == y_tuned))
    return np.mean((scored >= best) == y_scored)


@exercise(
    cases=_arrays(
        ([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9], [0, 1, 1, 1], [0.2, 0.3, 0.5, 0.8]),
        ([0, 1, 1], [0.1, 0.2, 0.7], [0, 0, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.9]),
        ([0, 1, 0, 0, 1], [1, 2, 5, 6, 8], [1, 0, 1], [9, 2, 7]),
    ),
    hint="Hədd hansı sətirlərə baxılaraq seçilir? Bəs accuracy hansı sətirlərdə ölçülür?",
    why="Hədd də modelin bir hissəsidir: onu təlimdə seçirik, testdə isə yalnız ölçürük.",
    planted=lambda y_train, train, y_test, test: _accuracy_after(y_test, test, y_test, test),
    slips=[
        Slip(
            lambda y_train, train, y_test, test: _accuracy_after(y_train, train, y_train, train),
            "Həddi düz seçdiniz, amma indi accuracy də təlimdə ölçülür. Onu testdə ölçün.",
        ),
        Slip(
            lambda y_train, train, y_test, test: _accuracy_after(y_test, test, y_test, test, train),
            "Hədləri təlimdən götürürsünüz, amma `lambda` onları hələ də testdə yarışdırır.",
        ),
        Slip(
            lambda y_train, train, y_test, test: _accuracy_after(
                y_train, train, y_test, test, test
            ),
            "Hədləri təlimdə yarışdırırsınız, amma onların özünü hələ də testdən götürürsünüz.",
        ),
    ],
)
def honest_accuracy(
    y_train: Vector, train_scores: Vector, y_test: Vector, test_scores: Vector
) -> float:
    best = max(train_scores, key=lambda t: np.mean((train_scores >= t) == y_train))
    return np.mean((test_scores >= best) == y_test)


@exercise(
    cases=_arrays(
        ([60, 80, 250], [70, 100]),
        ([1, 2, 2, 3, 40], [5, 0, 9]),
        ([-4.5, 0.5, 1.5, 10], [2, 2, 8, -1]),
    ),
    hint="`np.median` medianı, `np.abs` mütləq qiyməti, `np.mean` ədədi ortanı verir.",
    why="Modelin MAE-si bu ədəddən kiçik deyilsə, model bu metrikada heç nə qazandırmır.",
    slips=[
        Slip(
            lambda y_train, y_test: np.mean(np.abs(y_test - np.median(y_test))),
            "Medianı test dəstindən götürmüsünüz. Baza modeli də yalnız təlim dəstini görə bilər.",
        ),
        Slip(
            lambda y_train, y_test: np.mean(np.abs(y_test - np.mean(y_train))),
            "Ədədi ortanı götürmüsünüz. MAE üçün ən yaxşı sabit cavab mediandır.",
        ),
        Slip(
            lambda y_train, y_test: np.mean(y_test - np.median(y_train)),
            "Mütləq qiyməti unutmusunuz: müsbət və mənfi xətalar bir-birini yeyir.",
        ),
    ],
)
def baseline_mae(y_train: Vector, y_test: Vector) -> float:
    return np.mean(np.abs(y_test - np.median(y_train)))


@exercise(
    cases=[(0.71, 0.83, 0.5), (0.46, 0.74, 0.5), (0.62, 0.78, 0.84), (0.7, 0.86, 0.84)],
    hint="Qəti söz demək üçün interval bütövlükdə `baseline`-ın bir tərəfində qalmalıdır.",
    why="«Bilinmir» də nəticədir: o, «fərq yoxdur» yox, «bu qədər sətirlə ayırd edə "
    "bilmirik» deməkdir.",
    slips=[
        Slip(
            lambda low, high, baseline: "yaxşıdır" if (low + high) / 2 > baseline else "pisdir",
            "İntervalın ortasına baxmısınız. `baseline` intervala düşürsə, cavab «bilinmir» olur.",
        ),
        Slip(
            lambda low, high, baseline: "yaxşıdır" if low > baseline else "pisdir",
            "Üstünlüyün sübut olunmaması hələ modelin pis olması demək deyil.",
        ),
        Slip(
            lambda low, high, baseline: "yaxşıdır" if high > baseline else "pisdir",
            "Yuxarı ucun `baseline`-ı keçməsi azdır: «yaxşıdır» demək üçün aşağı uc da keçməlidir.",
        ),
    ],
)
def verdict(low: float, high: float, baseline: float) -> str:
    if low > baseline:
        return "yaxşıdır"
    if high < baseline:
        return "pisdir"
    return "bilinmir"
