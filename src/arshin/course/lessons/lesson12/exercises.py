"""Lesson 12's exercises."""

from typing import Any

import numpy as np

import arshin
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

Vector = np.ndarray


def _arrays(*cases: tuple[list[Any], ...]) -> list[tuple[Vector, ...]]:
    return [tuple(map(np.array, case)) for case in cases]


def _typed_columns() -> list[tuple[Any]]:
    import pandas as pd

    columns = [["6,2", "yoxdur", "7"], ["1 250,5", "800", "-"], ["12 000", "?", "0,75", "-3,5"]]
    return [(pd.Series(column),) for column in columns]


def _as_numbers(text: Any) -> Any:
    import pandas as pd

    return pd.to_numeric(text, errors="coerce")


@exercise(
    cases=_typed_columns,
    hint='Əvvəlcə mətni düzəldin: `.str.replace(",", ".")` vergülü nöqtəyə çevirir, boşluğu da '
    "eyni üsulla silmək olar. Ədədə ən sonda çevirin.",
    why='`errors="coerce"` oxuya bilmədiyi hər şeyi xəbərsiz `NaN` edir. Ona görə çevirəndən sonra '
    "boş damaları mütləq sayın.",
    slips=[
        Slip(_as_numbers, "Vergüllü ədədlər də `NaN` oldu. Əvvəlcə vergülü nöqtəyə çevirin."),
        Slip(
            lambda column: _as_numbers(column.str.replace(",", ".")),
            "«1 250,5» kimi ədədlər itdi. Minlikləri ayıran boşluğu da silin.",
        ),
        Slip(
            lambda column: to_numbers(column).fillna(0),
            "«Yoxdur» sıfır demək deyil. Həmin damalar boş qalmalıdır.",
        ),
    ],
    notebook_only=True,
)
def to_numbers(column: Any) -> Any:
    import pandas as pd

    text = column.str.replace(" ", "").str.replace(",", ".")
    return pd.to_numeric(text, errors="coerce")


def _own_median(train: Vector, new: Vector) -> Vector:
    middle = np.nanmedian(new)
    return np.where(np.isnan(new), middle, new)


@exercise(
    cases=_arrays(
        ([500, 700, np.nan, 3000], [np.nan, 2000]),
        ([30, 50, 40, np.nan, 20, 90], [60, np.nan, 80, np.nan]),
        ([np.nan, 1, 2, 9], [5, 7, np.nan]),
    ),
    hint="Median hansı sətirlərdən hesablanır? Model hansı sətirlərlə öyrədilib?",
    why="Median da əmsallar kimi təlimdə öyrənilir. `fit` onu yadda saxlayır, `transform` isə "
    "yeni sətirlərə yalnız tətbiq edir.",
    planted=_own_median,
    slips=[
        Slip(
            lambda train, new: np.where(np.isnan(new), np.nanmedian(np.r_[train, new]), new),
            "Median yenə yeni müştərilərdən asılıdır. Onu yalnız `train` massivindən hesablayın.",
        ),
        Slip(
            lambda train, new: _own_median(new, train),
            "Təlim sütununu doldurmusunuz. `new` massivini doldurub qaytarın.",
        ),
    ],
)
def fill_gaps(train: Vector, new: Vector) -> Vector:
    middle = np.nanmedian(train)
    return np.where(np.isnan(new), middle, new)


def _sales() -> list[tuple[Any, ...]]:
    from arshin.data.flats import load_flats

    flats = load_flats()
    X, y = flats[["rayon", "lift", "metro", "sahə"]], flats["qiymət"]
    return [(X[:n], y[:n], X[n : n + 3]) for n in (40, 100, 300)]


def _ignoring(**constant: Any) -> Function:
    return lambda train, prices, new: predict_prices(
        train.assign(**constant), prices, new.assign(**constant)
    )


@exercise(
    cases=_sales,
    hint="Hər yolun sonuna sütun adlarının siyahısını yazın. `ColumnTransformer` isə yolların "
    "siyahısını alır: `[words, numbers]`.",
    why="Bir `fit` medianı, sözlərin siyahısını və əmsalları birlikdə, yalnız təlim sətirlərindən "
    "öyrənir. Yeni cədvəli əllə çevirmək lazım gəlmir.",
    notebook_only=True,
    slips=[
        Slip(
            _ignoring(lift="var"),
            "`lift` heç bir yola düşməyib. `ColumnTransformer` belə sütunu xəbərsiz atır.",
        ),
        Slip(_ignoring(sahə=0), "`sahə` unudulub. Boş daması olmasa da, ona yol lazımdır."),
    ],
)
def predict_prices(train: Any, prices: Any, new: Any) -> Any:
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    words = ("söz", OneHotEncoder(handle_unknown="ignore"), ["rayon", "lift"])
    numbers = ("ədəd", SimpleImputer(strategy="median"), ["metro", "sahə"])
    chain = make_pipeline(ColumnTransformer([words, numbers]), LinearRegression())
    return chain.fit(train, prices).predict(new)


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
            "0.5 testdən asılı deyil, amma ən yaxşı hədd də deyil. Həddi təlim sətirlərində seçin.",
        ),
    ],
)
def honest_f1(y_train: Vector, train_scores: Vector, y_test: Vector, test_scores: Vector) -> float:
    cut = arshin.threshold_curve(y_train, train_scores).best_threshold()
    return arshin.confusion(y_test, test_scores >= cut).f1


def _alarm_cases() -> list[tuple[Any, ...]]:
    import pandas as pd

    table = pd.DataFrame({"yaş": [30, 64, 50, 41], "bel": [90, 104, 85, 99]}, index=[7, 2, 0, 1])
    answers = _arrays(
        ([0, 1, 0, 1], [True, True, False, False]),
        ([0, 0, 1, 1], [True, True, True, False]),
        ([1, 0, 0, 0], [False, False, True, True]),
    )
    return [(table, *pair) for pair in answers]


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
