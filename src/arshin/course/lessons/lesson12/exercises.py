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
    "eyni üsulla silmək olar. Mətni ədədə lap axırda çevirin.",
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


@exercise(
    cases=_arrays(
        ([[False, True], [False, False], [True, True], [True, False]], [1, 1, 0, 0]),
        ([[True, False], [True, True], [False, False], [False, False]], [0, 0, 0, 1]),
        ([[True, False, False], [True, True, False], [False, True, False]], [1, 0, 1]),
    ),
    hint="`is_empty[y == 1]` müsbət halların sətirlərini seçir. Maskanın ədədi ortası `True` "
    "damalarının hissəsidir; hər sütun üçün ayrıca lazımdırsa, `axis=0` yazın.",
    why="İki ədəd bir-birindən çox fərqlənirsə, model damada nə yazıldığına baxmadan da cavabı "
    "tapa bilər.",
    slips=[
        Slip(
            lambda is_empty, y: (is_empty[y == 1].mean(), is_empty[y == 0].mean()),
            "Bütün sütunları bir yerdə saymısınız. Hər sütuna öz ədədi lazımdır: `axis=0` yazın.",
        ),
        Slip(
            lambda is_empty, y: (is_empty[y == 1].sum(axis=0), is_empty[y == 0].sum(axis=0)),
            "Bu, boş damaların sayıdır. Siniflər eyni böyüklükdə deyil, ona görə hissəni götürün.",
        ),
        Slip(
            lambda is_empty, y: empty_shares(is_empty, 1 - y),
            "Siniflərin yerini dəyişik salmısınız: müsbət hallarda hədəf 1-dir.",
        ),
    ],
)
def empty_shares(is_empty: Vector, y: Vector) -> tuple[Vector, Vector]:
    in_positives = is_empty[y == 1].mean(axis=0)
    in_negatives = is_empty[y == 0].mean(axis=0)
    return in_positives, in_negatives


def best_cut(y: Vector, scores: Vector) -> tuple[float, float]:
    """The highest F1 and its threshold, as the notebook defines it."""
    curve = arshin.threshold_curve(y, scores)
    best = np.argmax(curve.f1)
    return curve.f1[best], curve.thresholds[best]


def _large_values_only(A: Vector, y: Vector) -> tuple[int, int, float]:
    best_f1 = 0.0
    for j in range(A.shape[1]):
        for sign in [1, -1]:
            f1, cut = best_cut(y, A[:, j])
            if f1 > best_f1:
                best_f1, rule = f1, (j, sign, cut)
    return rule


@exercise(
    cases=_arrays(
        ([[104, 35], [98, 60], [90, 40], [85, 55]], [1, 0, 1, 0]),
        ([[110, 50], [80, 45], [100, 70], [95, 60], [70, 55]], [1, 0, 1, 0, 0]),
        ([[1, 2, 5], [2, 8, 4], [3, 3, 9], [4, 7, 1], [5, 9, 6]], [1, 0, 1, 0, 0]),
    ),
    hint="`sign` dəyişəndə `best_cut` funksiyasına verilən xallar da dəyişirmi?",
    why="Sütunu −1-ə vuranda ən kiçik dəyər ən böyük xala çevrilir. Beləcə eyni `best_cut` həm «ən "
    "azı», həm də «ən çoxu» qaydalarını tapır.",
    planted=_large_values_only,
    slips=[
        Slip(
            lambda A, y: _large_values_only(-A, y),
            "İndi də işarə həmişə dəyişir. Sütunu −1-ə yox, `sign` ədədinə vurun.",
        ),
    ],
)
def best_rule(A: Vector, y: Vector) -> tuple[int, int, float]:
    best_f1 = 0.0
    for j in range(A.shape[1]):
        for sign in [1, -1]:
            f1, cut = best_cut(y, sign * A[:, j])
            if f1 > best_f1:
                best_f1, rule = f1, (j, sign, cut)
    return rule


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
    hint="İki maskanı `&` ilə birləşdirin; müqayisəni mötərizəyə alın. Sonra `table[maska]` yazın.",
    why="Metrika səhvləri sayır. Səhvin arxasında kimin durduğunu isə yalnız sətirlər göstərir.",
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
