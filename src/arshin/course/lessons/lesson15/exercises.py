"""Lesson 15's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_DISTRICTS = np.array(["Səbail", "Xətai", "Yasamal"])


@exercise(
    cases=[
        (np.array(["Xətai", "Səbail", "Yasamal", "Xətai"]), _DISTRICTS),
        (np.array(["Səbail", "Nəsimi"]), _DISTRICTS),
        (np.array(["yox", "yox", "var"]), np.array(["var", "yox"])),
    ],
    hint="`j` nömrəli sütun bir suala cavabdır: «bu sətirdəki söz `word`-dürmü?» Bütöv `words` "
    "massivini müqayisə edin; cədvələ yazılan `True` 1-ə, `False` 0-a çevrilir.",
    why="Sütunları `known`, yəni təlim dəsti müəyyən edir. Ona görə bircə yeni mənzil gəlsə də, "
    "model öyrəşdiyi sütunları alır.",
    slips=[
        Slip(
            lambda words, known: words[:, None] != known,
            "Tərsinə alınıb: lampa söz uyğun gələndə yanmalıdır.",
        ),
        Slip(
            lambda words, known: np.ones((len(words), len(known))),
            "Bütün lampalar yanır. Sütuna `words` ilə `word`-ün müqayisəsini yazın.",
        ),
    ],
)
def one_hot(words: Any, known: Any) -> Any:
    table = np.zeros((len(words), len(known)))
    for j, word in enumerate(known):
        table[:, j] = words == word
    return table


def _sales() -> list[tuple[Any, ...]]:
    from arshin.course.lessons.lesson15.data import metre_prices

    X, y = metre_prices()
    X = X[["rayon", "lift", "metro", "mərtəbə"]]
    return [(X[:n], y[:n], X[n : n + 3]) for n in (40, 100, 300)]


def _ignoring(**constant: Any) -> Function:
    return lambda train, prices, new: price_flats(
        train.assign(**constant), prices, new.assign(**constant)
    )


@exercise(
    cases=_sales,
    hint="İlk iki boşluğa sütun adlarının siyahısı yazılır. Zəncirin birinci addımı "
    "hər iki yolun siyahısını alan `ColumnTransformer`-dir.",
    why="Bir `fit` medianı, sözlərin siyahısını və əmsalları birlikdə, yalnız təlim sətirlərindən "
    "öyrənir. Yeni cədvəli əllə çevirmək lazım gəlmir.",
    notebook_only=True,
    slips=[
        Slip(
            _ignoring(lift="var"),
            "`lift` heç bir yola düşməyib. `ColumnTransformer` belə sütunu səssizcə atır.",
        ),
        Slip(_ignoring(mərtəbə=0), "`mərtəbə` unudulub. Boş daması olmasa da, ona yol lazımdır."),
    ],
)
def price_flats(train: Any, prices: Any, new: Any) -> Any:
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    words = ("söz", OneHotEncoder(handle_unknown="ignore"), ["rayon", "lift"])
    numbers = ("ədəd", SimpleImputer(strategy="median"), ["metro", "mərtəbə"])
    chain = make_pipeline(ColumnTransformer([words, numbers]), LinearRegression())
    return chain.fit(train, prices).predict(new)


def floor_price(table: Any) -> Any:
    """The price of a square metre, from the columns floor and lift."""
    return 2000 + np.where(table[:, 1] > 0.5, 40, -60) * (table[:, 0] - 1)


_FLOORS = np.array([1, 5, 9])
_FLATS = np.array([[2.0, 1], [7, 1], [4, 1], [9, 0], [3, 0]])


def _grid_in_a_row(predict: Function, row: Any, j: int, grid: Any) -> Any:
    copies = np.zeros((len(grid), len(row))) + row
    copies[j] = grid
    return predict(copies)


@exercise(
    cases=[
        (floor_price, np.array([3, 1]), 0, _FLOORS),
        (floor_price, np.array([7, 0]), 0, _FLOORS),
        (floor_price, np.array([9, 0]), 1, np.array([0, 1])),
    ],
    hint="Surətlərin `j` nömrəli sütunu bütövlükdə `grid` olmalıdır. Sütunu `[:, j]` seçir.",
    why="Burada nə fon var, nə koalisiya: modelə sadəcə bir neçə «bəs olsaydı?» sualı verdiniz.",
    slips=[
        Slip(
            lambda predict, row, j, grid: ice_curve(predict, row, 0, grid),
            "Həmişə ilk sütunu dəyişirsiniz. Sütunun nömrəsi `j`-dir.",
        ),
        Slip(
            lambda predict, row, j, grid: ice_curve(predict, row, j, row[j] + grid),
            "`grid` əlamətin üstünə gəlmir, onun yerinə yazılır.",
        ),
        Slip(_grid_in_a_row, "`copies[j]` sətri seçir. Sütunu seçmək üçün `copies[:, j]` yazın."),
    ],
)
def ice_curve(predict: Function, row: Any, j: int, grid: Any) -> Any:
    copies = np.zeros((len(grid), len(row))) + row
    copies[:, j] = grid
    return predict(copies)


def _of_the_mean_row(predict: Function, X: Any, j: int, grid: Any) -> list[float]:
    curve = []
    for value in grid:
        changed = np.array([X.mean(axis=0)])
        changed[:, j] = value
        curve.append(predict(changed).mean())
    return curve


@exercise(
    cases=[
        (floor_price, _FLATS, 0, _FLOORS),
        (floor_price, _FLATS[2:], 0, np.array([2, 8])),
        (floor_price, _FLATS, 1, np.array([0, 1])),
    ],
    hint="Orta qiymət sətirlərdən yox, proqnozlardan götürülməlidir. Modelə bütün cədvəlin "
    "surətini verin.",
    why="Orta sətrin proqnozu proqnozların orta qiyməti deyil. Hesabladığınız ədəd tanışdır: bu, "
    "yalnız bir əlaməti məlum olan koalisiyanın qazancıdır.",
    planted=_of_the_mean_row,
    slips=[
        Slip(
            lambda predict, X, j, grid: ice_curve(predict, X[0], j, grid),
            "Bu, ilk sətrin ICE əyrisidir. Bütün sətirlər lazımdır.",
        ),
    ],
)
def partial_dependence(predict: Function, X: Any, j: int, grid: Any) -> list[float]:
    curve = []
    for value in grid:
        changed = X.copy()
        changed[:, j] = value
        curve.append(predict(changed).mean())
    return curve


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


def _advising(is_better: Function) -> Function:
    def advise(options: Any, threshold: float) -> str:
        best, best_cost = "yoxdur", np.inf
        for name, risk, cost in options:
            if is_better(risk, threshold, cost, best_cost):
                best, best_cost = name, cost
        return best

    return advise


_OPTIONS = [
    ("ilkin ödənişi bir az artırın", 0.34, 2000),
    ("müddəti uzadın", 0.28, 6000),
    ("ilkin ödənişi xeyli artırın", 0.2, 40000),
    ("gecikməni silin", 0.15, np.inf),
]


@exercise(
    cases=[(_OPTIONS, threshold) for threshold in (0.3, 0.28, 0.4, 0.18)],
    hint="Məsləhət qərarı dəyişməli, həm də indiyədək tapdığınızdan sərfəli olmalıdır. İki şərti "
    "`and` ilə birləşdirin.",
    why="Yaxşı məsləhət mümkündür, qərarı dəyişir və artıq yük qoymur. Paylar bu seçimə heç "
    "lazım olmadı. Model yenilənə bilər, ona görə məsləhəti zəmanət kimi verməyin.",
    slips=[
        Slip(
            _advising(lambda risk, limit, cost, best: cost < best),
            "Ən ucuz dəyişiklik qərarı dəyişməyə bilər: müştəri pul xərcləyib yenə «yox» eşidər.",
        ),
        Slip(
            _advising(lambda risk, limit, cost, best: risk < limit),
            "Xərcə baxmamısınız: müştəriyə mümkün olmayan şey məsləhət görülür.",
        ),
        Slip(
            _advising(lambda risk, limit, cost, best: risk < limit and cost < np.inf),
            "Riski lazım olandan çox salmağa ehtiyac yoxdur. İşə yarayanların ən ucuzunu seçin.",
        ),
        Slip(
            _advising(lambda risk, limit, cost, best: risk <= limit and cost < best),
            "Risk düz həddə bərabər olanda da müraciət rədd olunur.",
        ),
        Slip(
            _advising(lambda risk, limit, cost, best: risk < limit and cost <= best),
            "Xərci `np.inf` olan dəyişiklik də keçir, halbuki o, mümkün deyil.",
        ),
    ],
)
def best_advice(options: Any, threshold: float) -> str:
    best, best_cost = "yoxdur", np.inf
    for name, risk, cost in options:
        if risk < threshold and cost < best_cost:
            best, best_cost = name, cost
    return best
