"""Lesson 11's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import agrees, describe

Array = NDArray[Any]

_TABLES = [
    np.array([[4.0, 1], [-4, 1], [2, 1], [-2, 0]]),
    np.array([[1.0, -2, 0.5], [-3, 1, 0.5]]),
    np.array([[0.2, -0.1, 0, 0.4], [-0.6, 0.3, 0, 0.1], [0.1, 0.1, -0.9, -0.2]]),
]


@exercise(
    cases=[(table,) for table in _TABLES],
    hint="`np.abs` işarələri atır. `.mean(axis=0)` hər sütunun ədədi ortasını verir. "
    "Hansı əvvəl gəlir?",
    why="Əvvəl mütləq qiymət, sonra ədədi orta: onda əks işarəli paylar bir-birini yox etmir.",
    slips=[
        Slip(
            lambda values: values.mean(axis=0),
            "Mütləq qiyməti unutmusunuz: müsbət və mənfi paylar bir-birini yox edir.",
        ),
        Slip(
            lambda values: np.abs(values.mean(axis=0)),
            "Mütləq qiyməti gec tapmısınız: toplananda paylar artıq bir-birini yox edib.",
        ),
        Slip(
            lambda values: np.abs(values).mean(axis=1),
            "Hər adam üçün bir ədəd aldınız, bizə isə hər əlamət üçün lazımdır: `axis=0`.",
        ),
        Slip(lambda values: np.abs(values).sum(axis=0), "Cəmi sətirlərin sayına bölmək qalıb."),
        Slip(
            lambda values: np.abs(values).mean(),
            "Bu, bütün cədvəlin ədədi ortasıdır. Onu hər sütunda ayrıca tapın: `axis=0`.",
        ),
    ],
)
def global_importance(values: Array) -> Array:
    return np.abs(values).mean(axis=0)


def _forest_and_rows(columns: dict[str, list[int]], ill: list[int]) -> tuple[Any, Any]:
    import pandas as pd
    from sklearn.ensemble import RandomForestClassifier

    table = pd.DataFrame(columns)
    return RandomForestClassifier(5, random_state=0).fit(table, ill), table


def _small_forests() -> list[tuple[Any, Any]]:
    ages, waists = [30, 45, 60, 75], [80, 110, 85, 105]
    return [
        _forest_and_rows({"yaş": ages[1:], "bel": waists[1:]}, [0, 0, 1]),
        _forest_and_rows({"yaş": ages, "bel": waists}, [0, 1, 0, 1]),
        _forest_and_rows({"yaş": ages, "bel": waists, "hdl": [60, 40, 35, 50]}, [0, 1, 1, 1]),
    ]


def _both_classes(model: Any, table: Any) -> Array:
    import shap

    return shap.TreeExplainer(model)(table).values


def _second_person(model: Any, table: Any) -> Array:
    import shap

    explanation = shap.TreeExplainer(model)(table)
    return explanation.values[1]


def _judge_shares(result: Any, model: Any, table: Any) -> str | None:
    if hasattr(result, "base_values"):
        return "bütöv izahı qaytarmısınız. Paylar onun `.values` massivindədir."
    shares = _both_classes(model, table)[:, :, 1]
    if agrees(result, shares):
        return None
    return f"cavab `{describe(shares)}` olmalıdır, sizdə `{describe(result)}` alındı."


@exercise(
    cases=_small_forests,
    hint="Ünvanda üç ədəd var: adam, əlamət, sinif. Tək `[1]` bunlardan hansını seçir?",
    why="`shap`-ın köhnə versiyalarında sinif birinci gəlirdi, internetdəki kodların çoxu da o "
    "vaxtdan qalıb. İzahı alan kimi onun `.shape`-inə baxın.",
    planted=_second_person,
    judge=_judge_shares,
    slips=[
        Slip(
            lambda model, table: _both_classes(model, table)[:, 1],
            "`[:, 1]` sinfi yox, əlaməti seçir. Sinif ünvanın üçüncü ədədidir.",
        ),
        Slip(
            lambda model, table: _both_classes(model, table)[:, :, 0],
            "Bunlar «diabet yoxdur» sinfinin paylarıdır: bütün işarələr tərsinədir.",
        ),
    ],
    notebook_only=True,
)
def risk_shares(model: Any, table: Any) -> Array:
    import shap

    explanation = shap.TreeExplainer(model)(table)
    return explanation.values[:, :, 1]


def _leaky_forests() -> list[tuple[Any, Any]]:
    """Age tells a little about everybody, and a rare code tells all about a few."""
    rng = np.random.default_rng(0)
    forests = []
    for name, overruled in [("şöbə", 1), ("həkim", 0), ("kod", 1)]:
        age, is_rare = rng.integers(20, 80, 60), np.arange(60) >= 57
        age[is_rare] = 25 if overruled else 75
        ill = np.where(is_rare, overruled, age > 50)
        forests.append(_forest_and_rows({"yaş": list(age), name: list(is_rare * 1)}, list(ill)))
    return forests


@exercise(
    cases=_leaky_forests,
    hint="Payları `shap.TreeExplainer(model)(table).values[:, :, 1]` verir. Mütləq qiymətlərin "
    "hər sütundakı rekordunu `.max(axis=0)`, ən böyük rekordun nömrəsini `np.argmax` tapır.",
    why="Az adama toxunan sızma ədədi ortada itir, ən böyük |φ|-də isə görünür. Bu hələ sübut "
    "deyil, amma hara baxmaq lazım olduğunu göstərir.",
    slips=[
        Slip(
            lambda model, table: table.columns[
                global_importance(risk_shares(model, table)).argmax()
            ],
            "Ədədi ortaya baxmısınız, bunu zolaq qrafiki də edir. Bizə rekord lazımdır.",
        ),
        Slip(
            lambda model, table: table.columns[risk_shares(model, table).max(axis=0).argmax()],
            "Mütləq qiyməti unutmusunuz: sızma proqnozu aşağı da sala bilər.",
        ),
        Slip(
            lambda model, table: np.abs(risk_shares(model, table)).max(axis=0).argmax(),
            "Nömrə düzdür. İndi `table.columns` siyahısından həmin nömrəli adı götürün.",
        ),
    ],
    notebook_only=True,
)
def loudest_column(model: Any, table: Any) -> str:
    import shap

    values = shap.TreeExplainer(model)(table).values[:, :, 1]
    peaks = np.abs(values).max(axis=0)
    return table.columns[np.argmax(peaks)]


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
            "İşarə tərsinədir: vacib əlamətin itkisi müsbət olmalıdır.",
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
            "Sütuna nömrələrin özünü yazmısınız. Ora həmin nömrəli sətirlərin dəyərini yazın.",
        ),
    ],
)
def permutation_drop(
    score: Callable[[Array], float], X: Array, column: int, order: list[int]
) -> float:
    shuffled = X.copy()
    shuffled[:, column] = X[order, column]
    return score(X) - score(shuffled)


def _added_bars(values: Array, columns: list[int]) -> float:
    shares = values[:, columns]
    return np.abs(shares).sum(axis=1).mean()


@exercise(
    cases=[
        (np.array([[4.0, -1, 7], [-2, -3, 7]]), [0, 1]),
        (_TABLES[1], [1, 2]),
        (_TABLES[2], [0, 1, 3]),
    ],
    hint="Burada üç əməl var: işarələri atmaq, bir adamın paylarını toplamaq və ədədi ortanı "
    "tapmaq. +4 və −1-dən 3 alınması üçün hansı birinci gəlməlidir?",
    why="Əvvəlcə hər adamda qrupun ortaq payını tapırıq. Sonra onun orta |φ|-sini adi sütundakı "
    "kimi hesablayırıq.",
    planted=_added_bars,
    slips=[
        Slip(
            lambda values, columns: values[:, columns].sum(axis=1).mean(),
            "Mütləq qiymət tamam itdi: indi müxtəlif adamların payları da bir-birini yox edir.",
        ),
        Slip(
            lambda values, columns: np.abs(values[:, columns].sum(axis=1).mean()),
            "Mütləq qiyməti gec tapmısınız. Onun yeri toplamaqla ədədi ortanın arasındadır.",
        ),
        Slip(
            lambda values, columns: np.abs(values[:, columns].sum(axis=0)).mean(),
            "Bir sütunun bütün paylarını toplamısınız. Bir adamın payları sətirdədir: `axis=1`.",
        ),
    ],
)
def joint_importance(values: Array, columns: list[int]) -> float:
    shares = values[:, columns]
    return np.abs(shares.sum(axis=1)).mean()
