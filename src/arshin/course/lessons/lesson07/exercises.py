"""Lesson 07's exercises."""

from collections.abc import Callable, Collection
from math import factorial
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function, agrees
from arshin.course.lessons.lesson07.games import stall, vote
from arshin.shapley import exact
from arshin.shapley.exact import coalitions, gloves
from arshin.shapley.kernel import kernel_shap, product_of_columns
from arshin.shapley.notation import Array, Game, Predict


def _along(gain: Callable[[Game, str, int], float]) -> Function:
    return lambda v, order: {player: gain(v, order, k) for k, player in enumerate(order)}


contributions = exercise(
    cases=[(stall, "ABC"), (stall, "CAB"), (stall, "BCA"), (vote, "DBAC")],
    hint="Oyunçu gələndən sonrakı koalisiya `before | {player}` olur. Onun qazancından əvvəlki "
    "koalisiyanın qazancını çıxın.",
    why="Töhfələri toplayanda aralıq qazanclar bir-birini yox edir, yalnız sonuncu ilə birincinin "
    "fərqi qalır. Ona görə hər növbə kassanı tam bölür.",
    slips=[
        Slip(
            _along(lambda v, order, k: v({order[k]})),
            "Bu, oyunçunun təklikdə qazancıdır. Töhfə isə ondan əvvəl gələnlərdən asılıdır.",
        ),
        Slip(
            _along(lambda v, order, k: v(set(order[: k + 1]))),
            "Bu, bütün koalisiyanın qazancıdır. Oyunçu gəlməzdən əvvəlki qazancı çıxın.",
        ),
        Slip(
            _along(lambda v, order, k: v(set(order[: k + 1])) - v({order[k]})),
            "Oyunçunun öz qazancını yox, ondan əvvəl gələnlərin qazancını çıxın.",
        ),
        Slip(
            _along(lambda v, order, k: v(set(order[: k + 1])) - (v(set(order[:k])) if k else 0)),
            "Boş koalisiyanın qazancı həmişə sıfır olmur. Birinci gələndə də `v(before)` çıxılır.",
        ),
        Slip(
            lambda v, order: v(set() | order[0]),
            "Birləşmənin yazılışını yoxlayın: `|` işarəsinin hər iki tərəfində çoxluq durmalıdır, "
            "yəni `player` yox, `{player}`.",
        ),
    ],
)(exact.contributions)


def _raufs(nobody: float, only_a: float, only_b: float, both: float) -> tuple[float, float]:
    phi_a = (only_a + (both - only_b)) / 2
    phi_b = (only_b + (both - only_a)) / 2
    return phi_a, phi_b


@exercise(
    cases=[(170, 174, 177, 179), (0, 60, 30, 100), (50, 50, 50, 50), (10, 4, 16, 12)],
    hint="Dörd arqumentdən biri heç işlənmir. Birinci oyunçu gələndə kassa boş olurmu?",
    why="Birinci gələnin də töhfəsi fərqdir. Modellərdə baza dəyəri nadir hallarda sıfır olur; "
    "onu unutsanız, əlamətlərə qazanmadıqları payı yazarsınız.",
    planted=_raufs,
    slips=[
        Slip(
            lambda nobody, *worth: [phi - nobody for phi in two_shares(0, *worth)],
            "Baza dəyərini payın özündən yox, yalnız birinci gələnin töhfəsindən çıxın.",
        ),
        Slip(
            lambda nobody, *worth: [two_shares(nobody, *worth)[0], two_shares(0, *worth)[1]],
            "`phi_a` düzəldi. Eyni səhv `phi_b`-də də var.",
        ),
    ],
)
def two_shares(nobody: float, only_a: float, only_b: float, both: float) -> tuple[float, float]:
    phi_a = ((only_a - nobody) + (both - only_b)) / 2
    phi_b = ((only_b - nobody) + (both - only_a)) / 2
    return phi_a, phi_b


@exercise(
    cases=[(6, 10, 15), (3, 3, 3), (0, 8, 8), (4.5, 7, 20)],
    hint="Yolu üç hissəyə ayırın: birinci evə qədər, oradan ikinciyə, oradan da üçüncüyə. Hər "
    "hissə kimə lazımdır?",
    why="Yolun hər hissəsini o vaxt maşında oturanlar bərabər ödəyir. 6, 10 və 15 manatlıq yollar "
    "üçün paylar 2, 4 və 9 manatdır.",
    slips=[
        Slip(
            lambda near, middle, far: [far / 3] * 3,
            "Bərabər bölmüsünüz. Birinci düşən sərnişin yolun qalan hissəsində sıfır oyunçudur.",
        ),
        Slip(
            lambda *fares: [fares[-1] * fare / sum(fares) for fare in fares],
            "Mütənasib bölgü Aygünün qaydasıdır, additivliyi pozur. Yolu hissə-hissə bölün.",
        ),
        Slip(
            lambda near, middle, far: [near, middle - near, far - middle],
            "Bu, yalnız bir növbənin bölgüsüdür. Birinci hissədə maşında üç nəfər var.",
        ),
        Slip(
            lambda near, middle, far: [near / 3, (middle - near) / 2, far - middle],
            "Hissələri düz bölmüsünüz, amma uzağa gedən adam əvvəlki hissələr üçün də pul verir.",
        ),
        Slip(
            lambda near, middle, far: [near / 3, middle / 2, far],
            "`middle` və `far` bütöv yolun qiymətidir. İkinci hissə `middle - near` manata başa "
            "gəlir.",
        ),
    ],
)
def taxi_shares(near: float, middle: float, far: float) -> tuple[float, float, float]:
    first = near / 3
    second = first + (middle - near) / 2
    third = second + (far - middle)
    return first, second, third


def fare(rows: Array) -> Array:
    """A model to follow by hand: 2 manat a kilometre, and 1 for each minute of waiting."""
    return 2 * rows[:, 0] + rows[:, 1]


_TRIPS = np.array([[2.0, 4], [10, 0]])


def _mixed(x: Array, background: Array, coalition: Collection[int]) -> Array:
    return np.where([j in coalition for j in range(len(x))], x, background)


@exercise(
    cases=[
        (fare, np.array([9.0, 3]), _TRIPS, {0}),
        (fare, np.array([9.0, 3]), _TRIPS, set()),
        (product_of_columns, np.array([2.0, 3, 4]), np.array([[1.0, 1, 2], [5, 2, 6]]), {1}),
        (product_of_columns, np.array([2.0, 3, 4]), np.array([[1.0, 1, 2], [5, 2, 6]]), {0, 2}),
    ],
    hint="`j` nömrəli sütuna adamın öz ədədini, yəni `x[j]` yazın. Dövrdən sonra `rows` cədvəlini "
    "modelə verin və proqnozların ədədi ortasını tapın.",
    why="Modeli oyuna çevirdiniz. Bunun üçün onun içinə baxmadınız, yalnız proqnoz istədiniz.",
    slips=[
        Slip(
            lambda predict, *game: predict(_mixed(*game)),
            "Hər fon sətrinə bir proqnoz aldınız. Qazanc onların ədədi ortasıdır.",
        ),
        Slip(
            lambda predict, *game: _mixed(*game).mean(),
            "Bu, cədvəldəki ədədlərin ədədi ortasıdır. Sətirləri əvvəlcə `predict`-ə verin.",
        ),
        Slip(
            lambda predict, x, background, coalition: predict(background).mean(),
            "Hər koalisiyada baza dəyəri alınır. Modelə `background` yox, `rows` verin.",
        ),
        Slip(
            lambda predict, *game: predict(_mixed(*game).mean(axis=0, keepdims=True))[0],
            "Modelə bir «orta adam» vermisiniz. Əvvəl hər sətrin proqnozunu, sonra onların ədədi "
            "ortasını tapın.",
        ),
    ],
)
def model_worth(predict: Predict, x: Array, background: Array, coalition: Collection[int]) -> float:
    rows = background.copy()
    for j in coalition:
        rows[:, j] = x[j]
    return predict(rows).mean()


order_share = exercise(
    cases=[(3, 0), (3, 1), (3, 2), (4, 1), (10, 4), (1, 0)],
    hint="Surətdə iki faktorialın hasili durur: biri öndəkilər, o biri arxadakılar üçün. "
    "Oyunçunun özü nə öndədir, nə arxada.",
    why="Cavidin dörd koalisiyası üçün 1/3, 1/6, 1/6 və 1/3 alınır. Cəm həmişə 1-dir, çünki hər "
    "növbə düz bir dəfə sayılır.",
    slips=[
        Slip(
            lambda M, s: factorial(s) * factorial(M - s) / factorial(M),
            "Oyunçunun özünü də arxadakılara qatmısınız: arxada `M - s - 1` nəfər qalır.",
        ),
        Slip(
            lambda M, s: factorial(s) * factorial(M - s - 1),
            "Bu, növbələrin sayıdır. Onu bütün növbələrin sayına bölün.",
        ),
        Slip(
            lambda M, s: (factorial(s) + factorial(M - s - 1)) / factorial(M),
            "Toplamaq yox, vurmaq lazımdır: öndəkilərin hər düzülüşü arxadakıların hər düzülüşü "
            "ilə birləşə bilər.",
        ),
    ],
)(exact.order_share)


def _weighted_by(share: Callable[[int, int], float]) -> Function:
    return lambda v, players, player: sum(
        share(len(players), len(S)) * (v(S | {player}) - v(S))
        for S in coalitions(set(players) - {player})
    )


shapley_value = exercise(
    cases=[
        (stall, "ABC", "C"),
        (stall, "ABC", "A"),
        (gloves, "ABC", "A"),
        (vote, "ABCD", "B"),
    ],
    hint="Töhfə oyunçu gələndən sonrakı və əvvəlki qazancların fərqidir. Onu `order_share` "
    "kəsrinə vurun; koalisiyanın ölçüsü `len(S)`-dir.",
    why="Bu funksiya istənilən oyunu bölür: `v`-nin arxasında piştaxta da dura bilər, model də.",
    slips=[
        Slip(
            _weighted_by(lambda M, s: 1),
            "Töhfələri olduğu kimi toplamısınız. Hər birini `order_share` kəsrinə vurun.",
        ),
        Slip(
            _weighted_by(lambda M, s: order_share(M, s + 1)),
            "`order_share` oyunçudan əvvəl gələnlərin sayını istəyir: `len(S)`.",
        ),
        Slip(
            lambda v, players, player: order_share(len(players), set(players)),
            "`order_share` iki ədəd istəyir: `M` və `len(S)`. `|` işarəsinin isə hər iki tərəfində "
            "çoxluq durmalıdır: `S | {player}`.",
        ),
        Slip(
            _weighted_by(lambda M, s: 1 / 2 ** (M - 1)),
            "Koalisiyalar üzrə adi orta götürmüsünüz. Orta növbələr üzrə olmalıdır: hər töhfəni "
            "`order_share` kəsrinə vurun.",
        ),
        Slip(
            lambda v, players, player: sum(
                order_share(len(players), len(S)) * v(S | {player}) - v(S)
                for S in coalitions(set(players) - {player})
            ),
            "Fərqi mötərizəyə alın: Python əvvəlcə vurur, sonra çıxır.",
        ),
        Slip(
            lambda v, players, player: sum(
                order_share(len(players), len(S)) * v(S | {player})
                for S in coalitions(set(players) - {player})
            ),
            "Bu, koalisiyanın bütün qazancıdır. Töhfəni almaq üçün ondan `v(S)` çıxılmalıdır.",
        ),
    ],
)(exact.shapley_value)


def _shares(predict: Predict, background: Array, rows: Array) -> Array:
    return np.array([kernel_shap(predict, x, background)[1] for x in rows])


def _judge_reasons(result: Array, *case: Any) -> str | None:
    right = _shares(*case).argmax(axis=1).tolist()
    return None if agrees(result, right) else f"sütunların nömrələri `{right}` olmalıdır."


@exercise(
    cases=lambda: [
        (fare, _TRIPS, np.array([[9.0, 3], [6, 5]])),
        (fare, _TRIPS, np.array([[1.0, 3], [7, 1], [8, 9]])),
        (fare, np.array([[1.0, 9], [3, 11]]), np.array([[3.0, 2], [1, 11]])),
    ],
    hint="`shap.Explainer`-ə `predict` ilə `background` verin. Alınan `explainer`-i `rows` ilə "
    "çağırın və nəticənin `.values` cədvəlini götürün.",
    why="Model birdir, baş səbəb isə adamdan adama dəyişir. `shap` hər sətrin oyununu ayrıca "
    "həll edir.",
    judge=_judge_reasons,
    slips=[
        Slip(
            lambda *case: abs(_shares(*case)).argmax(axis=1),
            "Modulca ən böyük payı götürmüsünüz, o isə proqnozu endirə də bilər.",
        ),
        Slip(
            lambda *case: _shares(*case).max(axis=1),
            "Bunlar payların özüdür. Sütunun nömrəsini `argmax` verir.",
        ),
        Slip(_shares, "Paylar düzdür. Hər sətirdə ən böyüyünün nömrəsini tapmaq qalıb."),
    ],
    notebook_only=True,
)
def main_reasons(predict: Predict, background: Array, rows: Array) -> Array:
    import shap

    explainer = shap.Explainer(predict, background)
    return explainer(rows, silent=True).values.argmax(axis=1)
