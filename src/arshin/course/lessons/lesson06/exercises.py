"""Lesson 06's exercises."""

from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function, agrees
from arshin.text import number


def _judge_error(result: Any, values: Any) -> str | None:
    """Textbooks divide the squares by n − 1, and that is right too."""
    errors = [values.std(ddof=ddof) / np.sqrt(len(values)) for ddof in (0, 1)]
    if any(agrees(result, error) for error in errors):
        return None
    return f"cavab {number(errors[0])} olmalıdır, sizdə {number(float(result))} alındı."


@exercise(
    cases=[(np.array([1, 1, 1, 0]),), (np.repeat([1, 0], [13, 7]),), (np.array([160, 170, 186]),)],
    hint="Düsturdakı s ədədini `values.std()`, n ədədini `len(values)` verir. Kökü `np.sqrt` "
    "ilə alın.",
    why="Bu düstur Şəki üçün 0.080, Gəncə üçün 0.107 verir. Hər ikisi həqiqi standart xətaya "
    "(0.097) yaxındır. Kitablarda n − 1 ilə yazılan variant da var, o da qəbul olunur.",
    judge=_judge_error,
    slips=[
        Slip(
            lambda values: values.std(),
            "Bu, ayrı-ayrı ölçmələrin səpələnməsidir. Onların ədədi ortası daha az dəyişir.",
        ),
        Slip(lambda values: values.std() / len(values), "n-ə yox, onun kvadrat kökünə bölün."),
        Slip(
            lambda values: values.mean() / np.sqrt(len(values)),
            "Surətdə ədədi orta yox, standart kənarlaşma olmalıdır: `.std()`.",
        ),
    ],
)
def standard_error(values: Any) -> float:
    return values.std() / np.sqrt(len(values))


def _compare_ends(result: Any, ends: Any, slack: float) -> str | None:
    low, high = result
    if np.allclose([low, high], ends, rtol=0, atol=slack * np.ptp(ends)):
        return None
    return (
        f"interval təxminən {number(ends[0])} … {number(ends[1])} olmalıdır, "
        f"sizdə {number(low)} … {number(high)} alındı."
    )


def _around_gap(a: Any, b: Any, margin: float) -> tuple[float, float]:
    gap = b.mean() - a.mean()
    return gap - margin, gap + margin


def _judge_gap(result: Any, a: Any, b: Any) -> str | None:
    """The reader's own standard error may divide by n − 1."""
    variances = [a.var(ddof=ddof) / len(a) + b.var(ddof=ddof) / len(b) for ddof in (0, 1)]
    intervals = [_around_gap(a, b, 2 * np.sqrt(variance)) for variance in variances]
    if any(agrees(result, ends) for ends in intervals):
        return None
    return _compare_ends(result, intervals[0], slack=0)


@exercise(
    cases=[
        (np.repeat([1, 0], [13, 7]), np.repeat([1, 0], [17, 3])),
        (np.repeat([1, 0], [60, 40]), np.repeat([1, 0], [10, 30])),
        (np.array([160, 170, 186]), np.array([172, 175, 181, 190])),
    ],
    hint="Hər sınağın standart xətasını kvadrata yüksəldin, toplayın və kök alın. İnterval "
    "fərqdən hər tərəfə iki belə xəta uzanır.",
    why="Fərqdə iki sınağın xətaları birləşir, ona görə onun intervalı hər şəhərin öz "
    "intervalından genişdir.",
    judge=_judge_gap,
    slips=[
        Slip(lambda a, b: gap_interval(b, a), "Tərsinə çıxmısınız: `b.mean() - a.mean()` yazın."),
        Slip(
            lambda a, b: _around_gap(a, b, 2 * (standard_error(a) + standard_error(b))),
            "Standart xətaların özlərini toplamısınız. Kvadratlarını toplayıb kök alın.",
        ),
        Slip(
            lambda a, b: _around_gap(a, b, 2 * (standard_error(a) ** 2 + standard_error(b) ** 2)),
            "Kvadratları toplamısınız, amma kök almamısınız.",
        ),
        Slip(
            lambda a, b: _around_gap(a, b, np.hypot(standard_error(a), standard_error(b))),
            "Hər tərəfə bir standart xəta getmisiniz. 95%-lik interval üçün ikisi lazımdır.",
        ),
    ],
)
def gap_interval(a: Any, b: Any) -> tuple[float, float]:
    gap = b.mean() - a.mean()
    error = np.sqrt(standard_error(a) ** 2 + standard_error(b) ** 2)
    return gap - 2 * error, gap + 2 * error


def _accuracy(y_true: Any, y_pred: Any) -> float:
    return np.mean(y_true == y_pred)


def _recall(y_true: Any, y_pred: Any) -> float:
    return y_pred[y_true == 1].mean()


def _duel(both: int, only_a: int, only_b: int, neither: int) -> tuple[Any, ...]:
    """The truth and two models' predictions, from the counts of who is right."""
    is_right = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [both, only_a, only_b, neither], axis=1)
    y_true = np.resize([1, 1, 0], is_right.shape[1])
    return y_true, *np.where(is_right, y_true, 1 - y_true)


def _gain_interval(y_true: Any, a: Any, b: Any, metric: Function, draws: Any) -> Any:
    """Each draw holds the rows on which A is measured, and those for B."""
    gains = [metric(y_true[j], b[j]) - metric(y_true[i], a[i]) for i, j in draws]
    return np.quantile(gains, [0.025, 0.975])


def _judge_paired(result: Any, y_true: Any, a: Any, b: Any, metric: Function) -> str | None:
    rows = np.random.default_rng(1).choice(len(y_true), (3000, len(y_true)))
    ends = _gain_interval(y_true, a, b, metric, zip(rows, rows, strict=True))
    return _compare_ends(result, ends, slack=0.16)


def _unpaired(y_true: Any, a: Any, b: Any, metric: Function) -> Any:
    draws = np.random.default_rng(0).choice(len(y_true), (500, 2, len(y_true)))
    return _gain_interval(y_true, a, b, metric, draws)


def _twenty_rows(y_true: Any, a: Any, b: Any, metric: Function) -> Any:
    rows = np.random.default_rng(0).choice(len(y_true), (500, 20))
    return _gain_interval(y_true, a, b, metric, zip(rows, rows, strict=True))


@exercise(
    cases=[
        (*_duel(68, 3, 12, 17), _accuracy),
        (*_duel(200, 24, 12, 160), _accuracy),
        (*_duel(150, 15, 45, 90), _recall),
    ],
    hint="`rng.choice(n, size=n)` n təsadüfi nömrə verir. B-nin nəticəsi "
    "`metric(y_true[rows], b[rows])` olur; ondan A-nın həmin sətirlərdəki nəticəsini çıxın. "
    "Sonda fərqlərin iki kvantilini qaytarın.",
    why="Birinci misal dərsdəki yüz sətirdir: bootstrap da düstura yaxın aralıq verir. `metric` "
    "yerinə F1, ROC AUC və ya manatla ziyan hesablayan funksiya qoymaq olar.",
    judge=_judge_paired,
    slips=[
        Slip(
            lambda y_true, a, b, metric: paired_bootstrap(y_true, b, a, metric),
            "A − B fərqini tapmısınız. B-nin nəticəsindən A-nınkını çıxın.",
        ),
        Slip(_unpaired, "Hər model üçün ayrı sətirlər çəkmisiniz. İkisini eyni `rows` ilə ölçün."),
        Slip(
            lambda y_true, a, b, metric: [metric(y_true, b) - metric(y_true, a)] * 2,
            "Bütün təkrarlar eyni çıxır: metrikaya yalnız `rows` ilə seçilmiş sətirləri verin.",
        ),
        Slip(
            _twenty_rows,
            "Hər təkrarda 20 yox, test dəstində neçə sətir varsa, o qədər nömrə çəkin.",
        ),
        Slip(
            lambda y_true, a, b, metric: np.quantile(y_true, [2.5, 97.5]),
            "`np.quantile` faiz yox, 0 ilə 1 arasında ədədlər gözləyir: 0.025 və 0.975.",
        ),
    ],
)
def paired_bootstrap(y_true: Any, a: Any, b: Any, metric: Function) -> Any:
    rng = np.random.default_rng(0)
    n, gains = len(y_true), []
    for _ in range(500):
        rows = rng.choice(n, size=n)
        gains.append(metric(y_true[rows], b[rows]) - metric(y_true[rows], a[rows]))
    return np.quantile(gains, [0.025, 0.975])


def _advice(is_for_b: bool, is_for_a: bool) -> str:
    return "B" if is_for_b else "A" if is_for_a else "ölç"


@exercise(
    cases=[(6, 12, 5), (1, 17, 5), (1, 3, 5), (-4, 8, 5), (-6, -1, 2), (-1, 1, 2)],
    hint="İntervaldakı hər ədəd həqiqi fərq ola bilər. Nə vaxt onların hamısı şərti ödəyir? "
    "Nə vaxt heç biri ödəmir?",
    why="1 … 3 intervalında B aşkar yaxşıdır, amma ən azı 5 istəyən adam üçün bu üstünlük azdır.",
    slips=[
        Slip(
            lambda low, high, needed: _advice(low > 0, high < 0),
            "Sıfırla müqayisə etmisiniz. Bizə isə `needed` qədər üstünlük lazımdır.",
        ),
        Slip(
            lambda low, high, needed: _advice(low > 0, high < needed),
            "B-nin üstün olması bəs etmir: aşağı uc da `needed` ədədinə çatmalıdır.",
        ),
        Slip(
            lambda low, high, needed: _advice(low >= needed, high < 0),
            "B bir az üstün olub xərcinə dəyməyə də bilər. Yuxarı ucu da `needed` ilə tutuşdurun.",
        ),
        Slip(
            lambda low, high, needed: _advice(high >= needed, True),
            "Yuxarı uc ən nikbin haldır. B-ni seçmək üçün aşağı uc da şərti ödəməlidir.",
        ),
        Slip(
            lambda low, high, needed: _advice(low >= needed, True),
            "Aşağı uc şərti ödəmirsə, bu hələ «dəyməz» demək deyil: yuxarı uc ödəyə bilər.",
        ),
        Slip(
            lambda low, high, needed: _advice((low + high) / 2 >= needed, True),
            "İntervalın mərkəzinə baxıb təsadüfü unutmusunuz. Uclarına baxın.",
        ),
    ],
)
def advise(low: float, high: float, needed: float) -> str:
    if low >= needed:
        return "B"
    if high < needed:
        return "A"
    return "ölç"


def _coin_tables() -> list[tuple[Any, ...]]:
    """Noise and coin tosses. The first is the lesson's own table."""
    tables = []
    for seed, (rows, columns, k) in enumerate([(100, 2000, 20), (40, 200, 5), (60, 300, 10)]):
        rng = np.random.default_rng(seed)
        tables.append((rng.random((rows, columns)), rng.integers(0, 2, size=rows), k))
    return tables


def _selected_first(X: Any, y: Any, k: int) -> float:
    from sklearn.feature_selection import SelectKBest

    return honest_accuracy(SelectKBest(k=k).fit_transform(X, y), y, k)


@exercise(
    cases=_coin_tables,
    hint="`make_pipeline` funksiyasına əvvəl sütunları seçən addımı, sonra modeli verin; `fit` "
    "metodunu çağırmayın. Zənciri bütöv `X` ilə `cross_val_score` funksiyasına ötürün və beş "
    "nəticənin ədədi ortasını götürün.",
    why="Dərsdəki cədvəldə accuracy 46%-ə endi: qəpikdən elə bunu gözləyirdik.",
    slips=[
        Slip(_selected_first, "Sütunlar yenə bölgüdən əvvəl seçilir. Seçimi zəncirə qoyun."),
        Slip(lambda X, y, k: honest_accuracy(X, y, 20), "Həmişə 20 yox, `k` sütun seçin."),
    ],
    notebook_only=True,
)
def honest_accuracy(X: Any, y: Any, k: int) -> float:
    from sklearn.feature_selection import SelectKBest
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline

    pipeline = make_pipeline(SelectKBest(k=k), LogisticRegression())
    return cross_val_score(pipeline, X, y, cv=5, scoring="accuracy").mean()
