"""Lesson 12's exercises."""

from typing import Any

import numpy as np

import arshin
from arshin.course.exercise import Slip, exercise

Vector = np.ndarray


def _arrays(*cases: tuple[list[Any], ...]) -> list[tuple[Vector, ...]]:
    return [tuple(map(np.array, case)) for case in cases]


def _tables() -> list[Any]:
    import pandas as pd

    return [
        pd.DataFrame({"yaş": [30, np.nan, 50, 41], "şəhər": ["Bakı", None, None, "Şəki"]}),
        pd.DataFrame({"bel": [90, 104, 85, 99], "hdl": [np.nan, 40, 61, 55], "boy": np.nan}),
        pd.DataFrame({"məbləğ": [800, 1250, 2400, 300]}, index=[7, 2, 0, 1]),
    ]


@exercise(
    cases=lambda: [(table,) for table in _tables()],
    hint="`table.isna()` hər boş damaya `True` yazır. Maskanın orta qiyməti nəyi verirdi?",
    why="Say yox, hissə götürürük: yüz boş dama kiçik cədvəldə fəlakətdir, böyükdə heç nə.",
    slips=[
        Slip(lambda table: table.isna().sum(), "Bu, saydır. Onu sətirlərin sayına bölmək qalıb."),
        Slip(lambda table: table.notna().mean(), "Dolu damaları saymısınız, bizə boşlar lazımdır."),
        Slip(
            lambda table: table.isna().mean(axis=1),
            "Hər sətir üçün bir ədəd aldınız, bizə isə hər sütun üçün lazımdır.",
        ),
    ],
    notebook_only=True,
)
def empty_shares(table: Any) -> Vector:
    return table.isna().mean().to_numpy()


@exercise(
    cases=_arrays(
        ([52, np.nan, np.nan, 47, np.nan, np.nan], [1, 0, 0, 1, 1, 0]),
        ([1.0, 2, np.nan, 4, 5], [1, 0, 0, 0, 0]),
        ([np.nan, np.nan, 3, 8, np.nan], [1, 1, 0, 0, 0]),
    ),
    hint="`~np.isnan(column[y == 1])` müsbət sinfin hər dolu daması üçün `True` verir."
    " Maskanın orta qiyməti (`.mean()`) dolu damaların hissəsidir.",
    why="Fərq 1-ə və ya −1-ə yaxındırsa, damanın içinə baxmadan da cavabı bilmək olur.",
    slips=[
        Slip(
            lambda column, y: np.isnan(column[y == 1]).mean() - np.isnan(column[y == 0]).mean(),
            "İşarə tərsdir: müsbət sinifdəki dolu damaların hissəsindən mənfi sinifdəkini çıxın.",
        ),
        Slip(
            lambda column, y: (~np.isnan(column) * (2 * y - 1)).mean(),
            "Dolu damaların sayını bütün sətirlərin yox, öz sinfindəki sətirlərin sayına bölün.",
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


def _rule(column: Vector, y: Vector, signs: list[int], metric: str) -> tuple[float, int, float]:
    curves = {sign: arshin.threshold_curve(y, sign * column) for sign in signs}
    cuts = {sign: curve.best_threshold() for sign, curve in curves.items()}
    rules = [(getattr(curves[s].at(cut), metric), s, cut) for s, cut in cuts.items()]
    return max(rules, key=lambda rule: rule[0])


@exercise(
    cases=_arrays(
        ([35, 40, 50, 60, 70], [1, 1, 0, 0, 0]),
        ([5.1, 5.6, 6.0, 6.6, 7.2, 9.0], [0, 1, 0, 1, 1, 1]),
        ([0, 0, 0, 1, 1, 1, 1], [1, 1, 0, 0, 0, 0, 1]),
    ),
    hint="Bal `sign * column` massividir. `curve.at(cut)` qarışıqlıq matrisidir, F1 də ondadır.",
    why="−1-ə vurmaq sıranı tərsinə çevirir, ona görə «böyükdürsə» üçün yazılmış kod "
    "«kiçikdirsə» qaydasını da tapır.",
    slips=[
        Slip(
            lambda column, y: _rule(column, y, [1], "f1"),
            "Sütunu `sign`-a vurmamısınız: kiçik dəyərin şübhəli olduğu qayda tapılmır.",
        ),
        Slip(
            lambda column, y: _rule(column, y, [1, -1], "accuracy"),
            "Qaydaları accuracy ilə yox, F1 ilə yarışdırırıq.",
        ),
    ],
)
def column_rule(column: Vector, y: Vector) -> tuple[float, int, float]:
    best = (0.0, 1, 0.0)
    for sign in [1, -1]:
        curve = arshin.threshold_curve(y, sign * column)
        cut = curve.best_threshold()
        f1 = curve.at(cut).f1
        if f1 > best[0]:
            best = (f1, sign, cut)
    return best


def _tuned_on_test(
    y_train: Vector, train_scores: Vector, y_test: Vector, test_scores: Vector
) -> float:
    cut = arshin.threshold_curve(y_test, test_scores).best_threshold()
    return arshin.confusion(y_test, test_scores >= cut).f1


@exercise(
    cases=_arrays(
        ([0, 0, 1, 1], [0.1, 0.4, 0.6, 0.9], [0, 1, 1, 1], [0.2, 0.3, 0.5, 0.8]),
        ([0, 1, 1], [0.1, 0.2, 0.7], [0, 0, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.9]),
        ([0, 1, 0, 0, 1], [0.1, 0.2, 0.5, 0.6, 0.8], [1, 0, 1], [0.9, 0.2, 0.7]),
    ),
    hint="Hədd hansı sətirlərə baxılaraq seçilir? Bəs F1 hansı sətirlərdə ölçülür?",
    why="Hədd də modelin bir hissəsidir: onu təlimdə seçirik, testdə isə yalnız ölçürük.",
    planted=_tuned_on_test,
    slips=[
        Slip(
            lambda y_train, train, y_test, test: _tuned_on_test(y_test, test, y_train, train),
            "Həddi düz seçdiniz, amma indi F1 də təlimdə ölçülür. Onu testdə ölçün.",
        ),
        Slip(
            lambda y_train, train, y_test, test: arshin.confusion(y_test, test >= 0.5).f1,
            "0.5 testə baxmır, amma ən yaxşı hədd də deyil. Həddi təlim sətirlərində seçin.",
        ),
    ],
)
def honest_f1(y_train: Vector, train_scores: Vector, y_test: Vector, test_scores: Vector) -> float:
    cut = arshin.threshold_curve(y_train, train_scores).best_threshold()
    return arshin.confusion(y_test, test_scores >= cut).f1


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


def _alarm_cases() -> list[tuple[Any, ...]]:
    answers = _arrays(
        ([0, 1, 0, 1], [True, True, False, False]),
        ([0, 0, 1, 1], [True, True, True, False]),
        ([1, 0, 0, 0], [False, False, True, True]),
    )
    return [(table, *pair) for table, pair in zip(_tables(), answers, strict=True)]


def _judge_alarms(rows: Any, table: Any, y: Vector, flagged: Vector) -> str | None:
    wanted = list(table.index[flagged & (y == 0)])
    if list(rows.index) == wanted and list(rows.columns) == list(table.columns):
        return None
    return "cədvəlin yalnız hədəfi 0 olan və siqnal verilən sətirləri qayıtmalıdır."


@exercise(
    cases=_alarm_cases,
    hint="İki maskanı `&` ilə birləşdirin; müqayisəni mötərizəyə alın. Sonra `table[maska]`.",
    why="Metrika səhvləri sayır. Onların nə olduğunu isə yalnız sətirlərə baxan bilir.",
    judge=_judge_alarms,
    slips=[
        Slip(
            lambda table, y, flagged: table[flagged],
            "Bunlar bütün siqnallardır, düz çıxanlar da içindədir.",
        ),
        Slip(
            lambda table, y, flagged: table[flagged & (y == 1)],
            "Bunlar düz çıxan siqnallardır. Boş siqnalda hədəf 0-dır.",
        ),
        Slip(
            lambda table, y, flagged: table[~flagged & (y == 1)],
            "Bunlar gözdən qaçanlardır. Boş siqnalda model «hə» deyir, hədəf isə 0-dır.",
        ),
        Slip(
            lambda table, y, flagged: table[flagged & y == 0],
            "Mötərizə çatmır: `&` müqayisədən əvvəl işləyir. `(y == 0)` yazın.",
        ),
        Slip(
            lambda table, y, flagged: table[flagged != y],
            "Bunlar bütün səhvlərdir: boş siqnalların yanında gözdən qaçanlar da var.",
        ),
    ],
    notebook_only=True,
)
def false_alarms(table: Any, y: Vector, flagged: Vector) -> Any:
    return table[flagged & (y == 0)]
