"""Lesson 07a's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.lessons.lesson07a.explorers import HOURS, PAID, RECEIPTS
from arshin.shapley import wls
from arshin.shapley.notation import Array

_WISHES = np.array([[1], [1]]), np.array([4, 2])
_THREE_UNKNOWNS = (
    np.array([[1, 1, 0], [1, 2, 1], [1, 3, 0], [1, 4, 2], [1, 2, 3]]),
    np.array([12, 24, 22, 35, 31]),
)


@exercise(
    cases=[
        (4, 8, HOURS, PAID),
        (20.5, 0, HOURS, PAID),
        (1, 2, np.array([0, 5, 1]), np.array([3, 9, 4])),
    ],
    hint="`misses**2` hər qalığı kvadrata yüksəldir, `.sum()` isə massivi toplayır. Əvvəl hansı "
    "gəlməlidir?",
    why="Kvadrat mənfi olmur, ona görə qalıqlar bir-birini yox edə bilmir. Üstəlik, bir böyük "
    "qalıq bir neçə kiçik qalıqdan baha başa gəlir.",
    slips=[
        Slip(
            lambda b, k, x, y: (y - b - k * x).sum() ** 2,
            "Əvvəl toplamış, sonra kvadrata yüksəltmisiniz. Onda qalıqlar yenə bir-birini yox "
            "edir.",
        ),
        Slip(
            lambda b, k, x, y: ((y - b - k * x) ^ 2).sum(),
            "Python-da `^` qüvvət demək deyil. Kvadrat `misses**2` kimi yazılır.",
        ),
        Slip(lambda b, k, x, y: (y - b - k * x) ** 2, "Kvadratlar düzdür, onları toplamaq qalıb."),
        Slip(
            lambda b, k, x, y: (y - b - k * x).sum(),
            "Qalıqların özünü toplamısınız. Hər birini əvvəlcə kvadrata yüksəldin.",
        ),
        Slip(
            lambda b, k, x, y: ((y - b - k * x) ** 2).mean(),
            "Bu, kvadratların ədədi ortasıdır. Bizə onların cəmi lazımdır.",
        ),
    ],
)
def sum_of_squares(b: float, k: float, x: Array, y: Array) -> float:
    misses = y - (b + k * x)
    return (misses**2).sum()


@exercise(
    cases=[
        (np.array([1, 2]), np.array([7, 9])),
        (HOURS, np.array([7, 15, 17, 23])),
        (np.array([0.5, 3, 2]), np.array([4, 14, 9])),
    ],
    hint="`k`-nın əmsalları `x`-dədir. Misalda birinci tənliyi 1-ə, ikincini 2-yə vurub toplayın: "
    "solda (1 · 1 + 2 · 2)k, sağda 1 · 7 + 2 · 9 alınır.",
    why="Misalda normal tənlik 5k = 25 olur. Qəbzlərdən biri saata 7, o biri 4.5 manat istəyirdi; "
    "cavab uzun işin qəbzinə daha yaxındır.",
    slips=[
        Slip(
            lambda x, y: y.sum() / x.sum(),
            "Tənlikləri olduğu kimi toplamısınız. Əvvəlcə hər birini `k`-nın əmsalına, yəni öz "
            "saatına vurun.",
        ),
        Slip(
            lambda x, y: (x * y).sum() / x.sum(),
            "Sağ tərəfi saata vurmusunuz, solu yox. Solda `x` onsuz da var idi; onu bir də `x`-ə "
            "vurun.",
        ),
        Slip(
            lambda x, y: y.sum() / (x * x).sum(),
            "Sol tərəf düzdür. Sağ tərəfdəki ödənişləri də saata vurun.",
        ),
        Slip(lambda x, y: y / x, "Hər qəbzdən ayrıca cavab alınıb. İki tərəfi də toplayın."),
    ],
)
def hourly_rate(x: Array, y: Array) -> float:
    left = (x * x).sum()
    right = (x * y).sum()
    return right / left


residuals = exercise(
    cases=[
        (RECEIPTS, PAID, np.array([4, 8])),
        (*_WISHES, np.array([3])),
        (*_THREE_UNKNOWNS, np.array([8, 5, 4])),
    ],
    hint="Qalıq qəbzdəki ədədlə xəttin proqnozunun fərqidir. Proqnozları `A @ u` hasili verir.",
    why="Bu qısa kodda nə tənliklərin, nə də məchulların sayı görünür. Matrisin xeyri elə budur.",
    slips=[
        Slip(lambda A, y, u: A @ u - y, "İşarə tərsdir: `y`-dən xəttin proqnozlarını çıxın."),
        Slip(lambda A, y, u: A @ u, "Bunlar xəttin proqnozlarıdır. Onları `y`-dən çıxmaq qalıb."),
        Slip(lambda A, y, u: y - A * u, "`*` yalnız vurur. Vurub toplamaq üçün `@` yazın."),
        Slip(lambda A, y, u: y - u @ A, "`@` üçün sıra vacibdir: matris solda durmalıdır."),
    ],
)(wls.residuals)

least_squares = exercise(
    cases=[(RECEIPTS, PAID), _WISHES, _THREE_UNKNOWNS],
    hint="`left` düsturda mötərizənin içindəki hasildir, `right` isə bərabərliyin sağ tərəfi. "
    "İkisi də `A.T` ilə başlayır.",
    why="Üsul üç sətrə sığdı. Sınaqlardan birində bir, başqasında üç məchul var idi.",
    slips=[
        Slip(
            lambda A, y: np.linalg.solve(A, y),
            "`solve` tənliklərin sayının məchulların sayına bərabər olmasını istəyir. Əvvəlcə "
            "normal tənlikləri qurun.",
        ),
        Slip(
            lambda A, y: np.linalg.solve(A.T * A, A.T * y),
            "Ölçülər uyğun gəlmir. `*` yox, `@` yazdığınızı, `A.T`-nin də hər iki hasildə solda "
            "durduğunu yoxlayın.",
        ),
    ],
)(wls.least_squares)

weighted_least_squares = exercise(
    cases=[
        (RECEIPTS, PAID, np.array([1, 3, 1, 1])),
        (*_WISHES, np.array([3, 1])),
        (*_THREE_UNKNOWNS, np.array([0.5, 2, 1, 0.25, 4])),
        (RECEIPTS[:2], PAID[:2], np.array([1, 3])),
    ],
    hint="`B` üçün `A.T`-ni çəkilərə adi `*` ilə vurun. Düsturdakı iki hasil isə `@` ilə yazılır.",
    why="Çəkilərin hamısı 1 olanda `B` elə `A.T`-dir və adi ən kiçik kvadratlar alınır. Kernel "
    "SHAP bütün tənliklərini bu funksiya ilə həll edəcək.",
    slips=[
        Slip(
            lambda A, y, w: np.linalg.solve(A.T * w @ A, A.T @ y),
            "Çəki sağ tərəfə də girməlidir: orada da `B` durur.",
        ),
        Slip(
            lambda A, y, w: wls.weighted_least_squares(A, y, w**2),
            "Çəkini iki dəfə saymısınız: hər hasildə yalnız bir `B` olmalıdır.",
        ),
        Slip(
            lambda A, y, w: np.linalg.solve((w * A).T @ A, (w * A).T @ y),
            "Çəkilərə `A`-nı yox, `A.T`-ni vurun və hasillərdə `B`-ni solda yazın.",
        ),
        Slip(
            lambda A, y, w: np.linalg.solve(A.T @ w @ A, A.T @ w @ y),
            "`A.T @ w` vuruqları toplayır, bizə isə hər biri ayrıca lazımdır: `*` yazın.",
        ),
        Slip(lambda A, y, w: wls.least_squares(A, y), "Çəkilər hesaba heç girməyib."),
    ],
)(wls.weighted_least_squares)


def _ledgers() -> list[tuple[Any]]:
    import pandas as pd

    ledgers = [
        [(1, 13, 40, False), (2, 18, 10, False), (3, 26, 2, False), (2, 45, 8, True)],
        [(1, 14, 5, False), (2, 17, 1, False), (4, 29, 7, False)],
        [(1, 30, 3, True), (1, 12, 9, False), (2, 19, 6, False), (5, 30, 2, False)],
    ]
    return [(pd.DataFrame(rows, columns=["saat", "ödəniş", "say", "gecə"]),) for rows in ledgers]


def _tariff(ledger: Any, weights: Any) -> Array:
    A = np.vander(ledger["saat"], 2, increasing=True)
    return wls.weighted_least_squares(A, ledger["ödəniş"].to_numpy(), weights.to_numpy())


def _slope_in_an_array(ledger: Any) -> tuple[float, Array]:
    tariff = _tariff(ledger, ledger["say"] * ~ledger["gecə"])
    return tariff[0], tariff[1:]


@exercise(
    cases=_ledgers,
    hint='Gündüz sətirlərini `~ledger["gecə"]` maskası seçir. `fit` əlamətləri cədvəl kimi '
    'istəyir: `day[["saat"]]`. Qırx sifarişin yekunu neçə qəbzin yerini tutur?',
    why="Yekun neçə sifarişi əvəz edirsə, o qədər dəfə sayılır; başqa tarifin tənliyi isə heç "
    "sayılmır.",
    slips=[
        Slip(
            lambda ledger: _tariff(ledger, ledger["say"]),
            "Çəkilər düzdür, amma gecə yekunu xətti öz tarifinə tərəf dartır.",
        ),
        Slip(
            lambda ledger: _tariff(ledger, ~ledger["gecə"]),
            "Gecə sətrini atmısınız, amma iki sifarişin yekunu qırx sifarişinki qədər səs alır.",
        ),
        Slip(
            lambda ledger: _tariff(ledger, ledger["say"] * ~ledger["gecə"])[::-1],
            "Ədədlər düzdür, sırası tərsdir: əvvəl `intercept_`, sonra `coef_[0]` gəlməlidir.",
        ),
        Slip(_slope_in_an_array, "Ədədlər düzdür, amma `coef_` massivdir: `coef_[0]` yazın."),
    ],
    notebook_only=True,
)
def day_tariff(ledger: Any) -> tuple[float, float]:
    from sklearn.linear_model import LinearRegression

    day = ledger[~ledger["gecə"]]
    model = LinearRegression().fit(day[["saat"]], day["ödəniş"], sample_weight=day["say"])
    return model.intercept_, model.coef_[0]
