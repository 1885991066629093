"""Lesson 07a's exercises."""

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.shapley import wls
from arshin.shapley.notation import Array

_HOURS, _PAID = np.array([1, 2, 3, 4]), np.array([12, 20, 22, 28])
_RECEIPTS = np.array([[1, 1], [1, 2], [1, 3], [1, 4]])
_WISHES = np.array([[1], [1]]), np.array([4, 2])
_THREE_UNKNOWNS = (
    np.array([[1, 1, 0], [1, 2, 1], [1, 3, 0], [1, 4, 2], [1, 2, 3]]),
    np.array([12, 24, 22, 35, 31]),
)


@exercise(
    cases=[
        (4, 8, _HOURS, _PAID),
        (20.5, 0, _HOURS, _PAID),
        (1, 2, np.array([0, 5, 1]), np.array([3, 9, 4])),
    ],
    hint="`misses**2` hər qalığı kvadrata yüksəldir, `.sum()` isə massivi toplayır. Əvvəl hansı "
    "gəlməlidir?",
    why="Üfüqi xəttin qalıqlarının cəmi sıfır idi, kvadratlar cəmi isə 131-dir: bu arşını aldatmaq "
    "olmur.",
    slips=[
        Slip(
            lambda b, k, x, y: (y - b - k * x).sum() ** 2,
            "Əvvəl toplamış, sonra kvadrata yüksəltmisiniz. Belədə qalıqlar yenə bir-birini yox "
            "edir.",
        ),
        Slip(lambda b, k, x, y: (y - b - k * x) ** 2, "Kvadratlar düzdür, onları toplamaq qalıb."),
        Slip(
            lambda b, k, x, y: (y - b - k * x).sum(),
            "Qalıqların özünü toplamısınız. Hər birini əvvəlcə kvadrata yüksəldin.",
        ),
        Slip(
            lambda b, k, x, y: ((y - b - k * x) ** 2).mean(),
            "Bu, kvadratların orta qiymətidir. Bizə cəmi lazımdır.",
        ),
    ],
)
def sum_of_squares(b: float, k: float, x: Array, y: Array) -> float:
    misses = y - (b + k * x)
    return (misses**2).sum()


def _line(x: Array, y: Array, squares: float, products: float) -> Array:
    return np.linalg.solve([[len(x), x.sum()], [x.sum(), squares]], [y.sum(), products])


@exercise(
    cases=[
        (_HOURS, _PAID),
        (np.array([0, 2]), np.array([3, 7])),
        (np.array([1, 2, 6]), np.array([9, 4, 2])),
    ],
    hint="Sağ sütunda hər tənliyi öz `x`-inə vurmuşduq: 30 = 1·1 + 2·2 + 3·3 + 4·4, "
    "230 = 1·12 + 2·20 + 3·22 + 4·28.",
    why="Qəbz dörd də olsa, dörd milyon da olsa, xətti tapmaq üçün bu bir neçə cəm bəs edir.",
    slips=[
        Slip(
            lambda x, y: _line(x, y, x.sum() ** 2, x @ y),
            "Cəmin kvadratı yox, kvadratların cəmi lazımdır: əvvəl vurun, sonra toplayın.",
        ),
        Slip(
            lambda x, y: _line(x, y, x @ x, x.sum() * y.sum()),
            "Sağ tərəfdə cəmləri vurmusunuz. Hər ödənişi öz saatına vurun, sonra toplayın.",
        ),
        Slip(
            lambda x, y: _line(x, y, x @ x, y.sum()),
            "Tənliyi `x`-ə vuranda onun sağ tərəfi də vurulur.",
        ),
    ],
)
def fit_line(x: Array, y: Array) -> Array:
    left = [
        [len(x), x.sum()],
        [x.sum(), (x * x).sum()],
    ]
    right = [y.sum(), (x * y).sum()]
    return np.linalg.solve(left, right)


residuals = exercise(
    cases=[
        (_RECEIPTS, _PAID, np.array([4, 8])),
        (*_WISHES, np.array([3])),
        (*_THREE_UNKNOWNS, np.array([8, 5, 4])),
    ],
    hint="Qalıq qəbzdəki ədədlə xəttin dediyinin fərqidir. Xəttin dediklərini şəkildəki hasil "
    "verir.",
    why="Bu bir sətirdə nə tənliklərin, nə də məchulların sayı görünür. Matrisin xeyri elə budur.",
    slips=[
        Slip(lambda A, y, u: A @ u - y, "İşarə tərsdir: `y`-dən xəttin dediyini çıxın."),
        Slip(lambda A, y, u: A @ u, "Bunlar xəttin dedikləridir. Onları `y`-dən çıxmaq qalıb."),
        Slip(lambda A, y, u: y - A * u, "`*` yalnız vurur. Vurub toplamaq üçün `@` yazın."),
        Slip(lambda A, y, u: y - u @ A, "`@` üçün sıra vacibdir: matris solda durmalıdır."),
    ],
)(wls.residuals)

least_squares = exercise(
    cases=[(_RECEIPTS, _PAID), _WISHES, _THREE_UNKNOWNS],
    hint="`left` düsturda mötərizənin içindəki hasildir, `right` isə bərabərliyin sağ tərəfi. "
    "İkisi də `A.T` ilə başlayır.",
    why="Üç sətirlə xətti reqressiya yazdınız. Sınaqlardan birində bir, birində üç məchul var idi.",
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
        (_RECEIPTS, _PAID, np.array([1, 3, 1, 1])),
        (*_WISHES, np.array([3, 1])),
        (*_THREE_UNKNOWNS, np.array([0.5, 2, 1, 0.25, 4])),
        (_RECEIPTS[:2], _PAID[:2], np.array([1, 3])),
    ],
    hint="`B` üçün `A`-nı şaquli çəkilərə adi `*` ilə vurun. İkinci boşluq düsturun sağ tərəfidir.",
    why="Çəkilərin hamısı 1 olanda `B` elə `A`-dır və adi ən kiçik kvadratlar alınır. Kernel SHAP "
    "bütün tənliklərini bu funksiya ilə həll edəcək.",
    slips=[
        Slip(
            lambda A, y, w: np.linalg.solve(A.T * w @ A, A.T @ y),
            "Çəki sağ tərəfə də girməlidir: orada da `B.T` durur.",
        ),
        Slip(
            lambda A, y, w: wls.weighted_least_squares(A, y, w**2),
            "Çəkini iki dəfə saymısınız: hər hasildə yalnız bir `B` olmalıdır.",
        ),
        Slip(
            lambda A, y, w: np.linalg.solve((w * A).T @ A, (w * A).T @ y),
            "`w * A` çəkiləri sütunlara paylamağa çalışır. Sətirlər üçün `w[:, None]` yazın.",
        ),
        Slip(lambda A, y, w: wls.least_squares(A, y), "Çəkilər hesaba heç girməyib."),
    ],
)(wls.weighted_least_squares)


def _judge_weights(result: Array, counts: Array, means: Array, night: Array) -> str | None:
    weights = np.asarray(result, dtype=float)
    if weights.shape != counts.shape:
        return f"hər yekuna bir çəki, cəmi {len(counts)} ədəd lazımdır."
    each = weights[~night] / counts[~night]
    if not (each.min() > 0 and np.allclose(each / each.max(), 1)):
        return "gündüz sifarişlərinin səsi eyni çıxmır."
    if not np.allclose(weights[night] / each.max(), 0):
        return "gecə çağırışları gündüz tarifinə təsir edir."
    return None


@exercise(
    cases=[
        (np.array([40, 10, 2, 8]), np.array([13, 18, 26, 45]), np.array([0, 0, 0, 1]) == 1),
        (np.array([5, 1, 7]), np.array([14, 17, 22]), np.zeros(3, bool)),
        (np.array([3, 9, 6, 2]), np.array([30, 12, 19, 60]), np.array([1, 0, 0, 1]) == 1),
    ],
    hint="Qırx sifarişin yekunu neçə qəbzin yerini tutur? Bəs heç sayılmamalı olan tənliyin çəkisi "
    "neçədir? `np.where` köməyinizə gələr.",
    why="Yekun neçə sifarişi əvəz edirsə, o qədər sayılır; başqa tarifin tənliyi isə heç sayılmır. "
    "Çəkini ödənişin böyüklüyü yox, verdiyimiz sual təyin edir.",
    judge=_judge_weights,
    slips=[
        Slip(
            lambda counts, means, night: counts,
            "Saylar düz seçimdir, amma gecə yekunu xətti öz tarifinə tərəf çəkəcək.",
        ),
        Slip(
            lambda counts, means, night: np.where(night, 0, 1),
            "Gecəni düz çıxarmısınız, amma indi iki sifarişin səsi qırx sifarişinki qədərdir.",
        ),
        Slip(
            lambda counts, means, night: np.where(night, 0, counts * means),
            "Baha sifarişin səsi ucuzunkundan çox olmamalıdır: ödəniş çəkiyə girmir.",
        ),
        Slip(
            lambda counts, means, night: np.where(night, counts, 0),
            "Tərsinə alınıb: yalnız gecə çağırışlarını saxlamısınız.",
        ),
        Slip(
            lambda counts, means, night: counts[~night],
            "Fikir düzdür, amma gecə yekunu siyahıdan atılmamalıdır: ona elə çəki verin ki, heç "
            "sayılmasın.",
        ),
    ],
)
def choose_weights(counts: Array, means: Array, night: Array) -> Array:
    return np.where(night, 0, counts)
