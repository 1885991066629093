"""Lesson 10: Tree SHAP, from one leaf to an ensemble."""

from collections.abc import Sequence
from math import factorial

import numpy as np
from numpy.typing import NDArray

from arshin.course.exercise import Slip, exercise
from arshin.course.lessons.lesson10.tree import flat_explorer, plot_leaves, plot_tree  # noqa: F401
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


HOW_TO_INSTALL = (
    "XGBoost, LightGBM və CatBoost-dan ən azı biri qurulmayıb; dərs onlarsız davam edir. Yeni "
    "xanada %pip install xgboost lightgbm catboost icra edin, sonra bu xanaya qayıdın."
)

Numbers = Sequence[float]


@exercise(
    cases=[
        (240, 1, 1, 0.5, 0.5),
        (120, 0, 1, 0.5, 0.5),
        (100, 1, 1, 0.5, 0.8),
        (-8, 1, 0, 0.25, 0.1),
    ],
    hint="Birinci əlamətin iki töhfəsi `q * (a1 - p1) * p2` və `q * (a1 - p1) * a2` olur. "
    "Onları toplayıb ikiyə bölün. İkinci əlamət üçün 1 ilə 2-nin yerini dəyişin.",
    why="Pay `q` ilə iki vuruğun hasilidir: əlamətin cavabı gözləniləndən nə qədər fərqlənir "
    "(`a1 - p1`) və o biri şərt yarpağın yolunu orta hesabla nə qədər açıq saxlayır.",
    slips=[
        Slip(
            lambda q, a1, a2, p1, p2: (q * (a1 - p1) * p2, q * (a2 - p2) * a1),
            "Yalnız bir növbəni saymısınız: birinci əlamət həmişə əvvəl gəlir. Tərs növbə də var.",
        ),
        Slip(
            lambda *leaf: [2 * phi for phi in two_conditions(*leaf)],
            "İki növbənin töhfəsini toplamısınız, ikiyə bölmək qalıb.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: [q * (a1 * a2 - p1 * p2) / 2] * 2,
            "Cəm düzdür, amma onu yarı bölmüsünüz. Şərtlər fərqlidirsə, paylar da fərqlidir.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: (q * (a1 - p1), q * (a2 - p2)),
            "Bu, tək şərtli yarpağın düsturudur. O biri şərtin vuruğunu unutmusunuz.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: (q * a1 * (p2 + a2) / 2, q * a2 * (p1 + a1) / 2),
            "Qazancların ortasını götürmüsünüz. Töhfə fərqdir: əlamət gəlməzdən əvvəlki qazancı "
            "çıxın.",
        ),
        Slip(
            lambda q, *conditions: two_conditions(1, *conditions),
            "Yarpağın `q` ədədinə vurmağı unutmusunuz.",
        ),
    ],
)
def two_conditions(q: float, a1: int, a2: int, p1: float, p2: float) -> tuple[float, float]:
    phi1 = q * (a1 - p1) * (p2 + a2) / 2
    phi2 = q * (a2 - p2) * (p1 + a1) / 2
    return phi1, phi2


def _with_factor(a: Numbers, p: Numbers, factors: Numbers) -> list[float]:
    """`leaf_shap` with other numbers in place of q·(aᵢ − pᵢ)."""
    return [
        factor * leaf_shap(1, [*a[:i], 1, *a[i + 1 :]], [*p[:i], 0, *p[i + 1 :]])[i]
        for i, factor in enumerate(factors)
    ]


@exercise(
    cases=[
        (240, [1, 1], [0.5, 0.5]),
        (200, [1], [0.5]),
        (60, [1, 0, 1], [0.5, 0.25, 0.8]),
        (12, [1, 1, 1], [0, 0, 1]),
        (1000, [1] * 29 + [0], [0.9] * 30),
    ],
    hint="`j` şərtinin mötərizəsi `[p[j], a[j]]` əmsalları ilə yazılır. `c @ order_shares` "
    "düsturdakı cəmdir; ikinci boşluğa cəm işarəsindən əvvəl duran vuruq gəlir.",
    why="Bu, Tree SHAP-ın özəyidir: qalan iş yarpaqları gəzib payları toplamaqdır. 30 şərtli "
    "yarpaqda milyard koalisiya saymadıq, cəmi 30 · 29 = 870 mötərizə açdıq.",
    slips=[
        Slip(lambda q, a, p: leaf_shap(1, a, p), "Yarpağın `q` ədədinə vurmağı unutmusunuz."),
        Slip(lambda q, a, p: -leaf_shap(q, a, p), "İşarə tərsdir: `a[i]`-dən `p[i]` çıxılır."),
        Slip(
            lambda q, a, p: _with_factor(a, p, [q * met for met in a]),
            "Töhfə fərqdir: əlamət gəlməzdən əvvəl onun yerində `p[i]` dururdu, onu çıxın.",
        ),
    ],
)
def leaf_shap(q: float, a: Numbers, p: Numbers) -> NDArray[np.float64]:
    d = len(a)
    order_shares = [factorial(s) * factorial(d - s - 1) / factorial(d) for s in range(d)]
    phi = []
    for i in range(d):
        c = np.array([1.0])
        for j in range(d):
            if j != i:
                c = np.convolve(c, [p[j], a[j]])
        phi.append(q * (a[i] - p[i]) * (c @ order_shares))
    return np.array(phi)


@exercise(
    cases=[
        (100, [1, 1], [[0, 0]] * 4 + [[0, 1], [1, 0]] + [[1, 1]] * 4),
        (60, [1, 0], [[1, 0], [0, 1]]),
        (12, [1, 1, 0], [[0, 0, 1], [1, 1, 1], [0, 1, 0]]),
    ],
    hint="Orta çox tez götürülüb. `leaf_shap`-ı hər fon sətri üçün ayrıca çağırın, ortanı isə "
    "alınan paylardan götürün.",
    why="Bu, keçən dərsin «orta adam» səhvi idi: hasilin ortası ortaların hasili deyil. Hər şərt "
    "mənzillərin yarısında ödənir, ikisi birlikdə isə 25% yox, 40% mənzildə.",
    planted=lambda q, a, background: leaf_shap(q, a, np.mean(background, axis=0)),
    slips=[
        Slip(
            lambda q, a, background: sum(leaf_shap(q, a, row) for row in background),
            "Fon sətirlərini düz gəzirsiniz, amma cəm yox, orta lazımdır.",
        ),
        Slip(
            lambda q, a, background: np.mean([leaf_shap(q, a, row) for row in background]),
            "Bütün ədədlərin ortası alındı. Hər əlamətin öz ortası üçün `axis=0` yazın.",
        ),
    ],
)
def leaf_with_background(
    q: float, a: Numbers, background: Sequence[Numbers]
) -> NDArray[np.float64]:
    return np.mean([leaf_shap(q, a, row) for row in background], axis=0)


@exercise(
    cases=[
        (150, 0.5, [0, 4], [[40, 10], [20, -6]]),
        (-1.6, 0.1, [0.2, -0.1, 0.3], [[1, 0, 2], [0.5, 0.5, 0], [-1, 3, 0]]),
        (0, 1, [7], [[1, 2]]),
    ],
    hint="`start` heç bir əlamətdən asılı deyil, ona görə yalnız baza dəyərinə düşür. `rate` isə "
    "ağacdan gələn hər şeyə vurulur.",
    why="Additivlik: proqnozlar necə birləşirsə, baza dəyərləri və paylar da elə birləşir. "
    "Meşə üçün `start` 0, `rate` isə 1 / (ağacların sayı) olur.",
    slips=[
        Slip(
            lambda start, rate, bases, phis: boosting_shap(0, rate, bases, phis),
            "Baza dəyərinə `start`-ı əlavə etməmisiniz.",
        ),
        Slip(
            lambda start, rate, bases, phis: boosting_shap(start, 1, bases, phis),
            "Öyrənmə sürətini unutmusunuz: hər ağac proqnoza `rate` vuruğu ilə girir.",
        ),
        Slip(
            lambda start, rate, bases, phis: boosting_shap(start, rate / len(bases), bases, phis),
            "Ortanı meşə götürür. Boosting-də ağaclar toplanır.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start, rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların öz baza dəyərləri də modelin baza dəyərinə daxildir.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + sum(bases), rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların baza dəyərlərini də `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + rate * sum(bases), np.sum(phis, axis=0)),
            "Baza dəyəri düzdür. Payları da `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (
                start + rate * sum(bases),
                start + rate * np.sum(phis, axis=0),
            ),
            "`start` heç bir əlamətin payı deyil: onu yalnız baza dəyərinə əlavə edin.",
        ),
    ],
)
def boosting_shap(
    start: float, rate: float, bases: Numbers, phis: Sequence[Numbers]
) -> tuple[float, NDArray[np.float64]]:
    base = start + rate * sum(bases)
    phi = rate * np.sum(phis, axis=0)
    return base, phi
