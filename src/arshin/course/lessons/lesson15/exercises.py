"""Lesson 15's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_NAMES = ["borc_yükü", "ilkin_ödəniş", "gecikmə", "staj", "iş"]


@exercise(
    cases=[
        (np.array([0.136, 0.073, 0.026, -0.027, -0.004]), _NAMES),
        (np.array([0.02, -0.09, 0.21, 0.05, 0.08]), _NAMES),
        (np.array([0.2, -0.01, -0.03, 0.1, -0.05]), _NAMES),
        (np.array([-0.06, 0.0, 0.3, -0.02, 0.04]), _NAMES),
    ],
    hint="`np.argsort` kiçikdən böyüyə düzür. Böyükdən kiçiyə düzmək üçün payların işarəsini "
    "dəyişin. Hansı işarəli pay riski artırır?",
    why="Siyahını zorla üçə çatdırmırıq: riski artırmayan əlamət rədd cavabının səbəbi deyil.",
    slips=[
        Slip(
            lambda phi, names: [names[j] for j in np.argsort(-abs(phi))][:3],
            "Mütləq qiymətə baxmısınız: müştərinin xeyrinə işləyən əlamət də səbəb sayılıb.",
        ),
        Slip(
            lambda phi, names: [names[j] for j in np.argsort(-phi)][:3],
            "Riski artıran cəmi iki əlamət olanda üçüncünü uydurmayın: payın işarəsini yoxlayın.",
        ),
        Slip(
            lambda phi, names: [names[j] for j in np.argsort(phi) if phi[j] > 0][:3],
            "Sıra tərsdir: ən böyük pay birinci gəlməlidir.",
        ),
        Slip(
            lambda phi, names: [names[j] for j in np.argsort(-phi) if phi[j] >= 0][:3],
            "Payı sıfır olan əlamət riski artırmır.",
        ),
    ],
)
def three_reasons(phi: Any, names: Any) -> list[str]:
    reasons = []
    for j in np.argsort(-phi):
        if phi[j] > 0:
            reasons.append(names[j])
    return reasons[:3]


def _risk(table: Any) -> Any:
    """A toy risk in percent, from the columns debt load and late payments."""
    return table[:, 0] / 2 + 10 * table[:, 1]


def _grid_in_a_row(predict: Function, row: Any, j: int, grid: Any) -> Any:
    copies = np.zeros((len(grid), len(row))) + row
    copies[j] = grid
    return predict(copies)


@exercise(
    cases=[
        (_risk, np.array([50, 1]), 0, np.array([30, 40, 50])),
        (_risk, np.array([20, 0]), 0, np.array([10, 60, 70])),
        (_risk, np.array([40, 3]), 1, np.array([0, 1])),
    ],
    hint="Surətlərin `j` nömrəli sütunu bütövlükdə `grid` olmalıdır. Sütunu `[:, j]` seçir.",
    why="Burada nə fon var, nə koalisiya: modeldən sadəcə «bəs belə olsaydı?» deyə soruşdunuz.",
    slips=[
        Slip(
            lambda predict, row, j, grid: ice_curve(predict, row, 0, grid),
            "Həmişə ilk sütunu dəyişirsiniz. Sütunun nömrəsi `j`-dir.",
        ),
        Slip(
            lambda predict, row, j, grid: ice_curve(predict, row, j, row[j] + grid),
            "`grid` əlamətin dəyərinə əlavə olunmur, onun yerinə yazılır.",
        ),
        Slip(_grid_in_a_row, "`copies[j]` sətri seçir. Sütunu seçmək üçün `copies[:, j]` yazın."),
    ],
)
def ice_curve(predict: Function, row: Any, j: int, grid: Any) -> Any:
    copies = np.zeros((len(grid), len(row))) + row
    copies[:, j] = grid
    return predict(copies)


@exercise(
    cases=[(80,), (100,), (60,), (15,)],
    hint="Kredit mənzilin qiymətindən 15 min azdır. Kredit 85 min olanda borc yükü 50% idi.",
    why="Mənzil ucuzlaşanda hər iki sütun müştərinin xeyrinə dəyişir. Təkcə birini dəyişsəydik, "
    "modelə həyatda mümkün olmayan müraciət göstərərdik.",
    slips=[
        Slip(
            lambda price: (50 * price / 100, 1500 / price),
            "Borc yükü mənzilin qiyməti ilə yox, kreditin məbləği ilə mütənasibdir.",
        ),
        Slip(
            lambda price: (50 * (price - 15) / 85, 15 / price),
            "İlkin ödəniş cədvəldə faizlə yazılır: hissəni 100-ə vurun.",
        ),
    ],
)
def terms_at(price: float) -> tuple[float, float]:
    load = 50 * (price - 15) / 85
    down = 100 * 15 / price
    return load, down


_PRICES = np.array([[2000, 1520], [2120, 2440]])


@exercise(
    cases=[(_PRICES, 1, 1), (_PRICES, 0, 1), (np.array([[10, 20, 60], [30, 80, 40]]), 1, 0)],
    hint="Lifti bilsək, `prices[row]` sətrinin, mərtəbəni bilsək, `prices[:, column]` sütununun "
    "ədədi ortasını deyərik. Təkbaşına təsir həmin ədədlə baza dəyərinin fərqidir.",
    why="Təsirlər sadəcə toplansaydı, cavab hər damada sıfır olardı. Qarşılıqlı təsir toplamanın "
    "izah edə bilmədiyi qalıqdır.",
    slips=[
        Slip(
            lambda prices, row, column: joint_effect(prices, row, column) - 2 * prices.mean(),
            "Təkbaşına təsir ədədi ortanın özü yox, onun baza dəyərindən fərqidir.",
        ),
        Slip(
            lambda prices, row, column: joint_effect(prices, row, column) + prices.mean(),
            "Qiymətdən iki təsirlə birlikdə baza dəyərini də çıxın.",
        ),
        Slip(
            lambda prices, row, column: prices[row, column] - joint_effect(prices, row, column),
            "Təsirlər sadəcə toplansaydı, qiymət bu qədər olardı. Onu həqiqi qiymətdən çıxın.",
        ),
        Slip(
            lambda prices, row, column: -joint_effect(prices, row, column),
            "İşarə tərsdir: toplamanın verdiyi ədədi həqiqi qiymətdən çıxın.",
        ),
    ],
)
def joint_effect(prices: Any, row: int, column: int) -> float:
    base = prices.mean()
    lift_alone = prices[row].mean() - base
    floor_alone = prices[:, column].mean() - base
    return prices[row, column] - (base + lift_alone + floor_alone)


def _price_trees() -> list[tuple[Any, ...]]:
    from sklearn.tree import DecisionTreeRegressor

    two = np.array([[1, 0], [9, 0], [1, 1], [9, 1]])
    three = np.array([[a, b, c] for a in (1, 0) for b in (0, 1) for c in (0, 1)])
    tables = [
        (two, [2000, 1520, 2120, 2440], 0, 1),
        (three, 40 * three[:, 0] * three[:, 2] + 10 * three[:, 1], 0, 2),
        (three, 60 * three[:, 1] * three[:, 2] - 5 * three[:, 0], 2, 1),
    ]
    return [(DecisionTreeRegressor(random_state=0).fit(X, y), X, i, j) for X, y, i, j in tables]


@exercise(
    cases=_price_trees,
    hint="Massivi `shap.TreeExplainer(model).shap_interaction_values(table)` verir; bütün "
    "mənzillərin bir damasını `[:, i, j]` seçir. Cütün təsiri neçə damaya yazılıb?",
    why="`shap` təsiri yarı bölür ki, hər sətrin cəmi həmin əlamətin payına bərabər olsun. Bir "
    "damanı oxuyan adam təsiri iki dəfə kiçik görür.",
    slips=[
        Slip(
            lambda *inputs: pair_effect(*inputs) / 2,
            "Bu, təsirin yarısıdır. O biri yarısı `[j, i]` damasındadır.",
        ),
        Slip(
            lambda *inputs: pair_effect(*inputs)[0],
            "Yalnız ilk mənzili götürmüsünüz. Hamısını seçmək üçün ilk oxa `:` yazın.",
        ),
    ],
    notebook_only=True,
)
def pair_effect(model: Any, table: Any, i: int, j: int) -> Any:
    import shap

    pairs = shap.TreeExplainer(model).shap_interaction_values(table)
    return pairs[:, i, j] + pairs[:, j, i]
