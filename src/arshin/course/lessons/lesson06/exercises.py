"""Lesson 06's exercises."""

from typing import Any

import numpy as np

import arshin
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function, agrees
from arshin.text import number

_GAP = np.nan


def _judge_error(result: Any, values: Any) -> str | None:
    """Textbooks divide the squares by n − 1, and that is right too."""
    errors = [values.std(ddof=ddof) / np.sqrt(len(values)) for ddof in (0, 1)]
    if any(agrees(result, error) for error in errors):
        return None
    return f"cavab {number(errors[0])} olmalıdır, sizdə {number(float(result))} alındı."


@exercise(
    cases=[(np.array([1, 1, 1, 0]),), (np.repeat([1, 0], [13, 7]),), (np.array([160, 170, 186]),)],
    hint="Düsturdakı s `values.std()`, n isə `len(values)` olur. Kökü `np.sqrt` ilə alın.",
    why="Şəki öz xəstələrindən 0.080, Gəncə 0.107 alardı. Həqiqi standart xəta 0.097-dir: bir "
    "sınaq onu təxminən verir. (Kitablarda n − 1 ilə yazılan variant da var, o da qəbul olunur.)",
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


def _rows(tp: int, fp: int, fn: int, tn: int) -> tuple[Any, ...]:
    return tuple(np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [tp, fp, fn, tn], axis=1))


def _faulty_bootstrap(
    pick: Function, percents: tuple[float, float] = (2.5, 97.5), size: int | None = None
) -> Function:
    def bootstrap(y_true: Any, y_pred: Any) -> Any:
        rng, n = np.random.default_rng(0), len(y_true)
        pairs = (pick(y_true, y_pred, rng.choice(n, size=size or n)) for _ in range(2000))
        return np.percentile([2 * (y @ said) / (y + said).sum() for y, said in pairs], percents)

    return bootstrap


def _judge_bootstrap(result: Any, y_true: Any, y_pred: Any) -> str | None:
    """Any stream of random rows is right, if its ends are those of a far longer run."""
    cells = arshin.confusion(y_true, y_pred).matrix.ravel()
    _, fp, fn, tp = np.random.default_rng(1).multinomial(cells.sum(), cells / cells.sum(), 50_000).T
    ends = np.percentile(2 * tp / (2 * tp + fp + fn), [2.5, 97.5])
    return _compare_ends(result, ends, slack=0.055)


def _compare_ends(result: Any, ends: Any, slack: float) -> str | None:
    low, high = result
    if np.allclose([low, high], ends, rtol=0, atol=slack * np.ptp(ends)):
        return None
    return (
        f"interval təxminən {number(ends[0])} … {number(ends[1])} olmalıdır, "
        f"sizdə {number(low)} … {number(high)} alındı."
    )


@exercise(
    cases=[_rows(15, 10, 5, 70), _rows(30, 45, 20, 105), _rows(60, 12, 25, 53)],
    hint="`rng.choice(n, size=n)` 0-dan n − 1-ə qədər n təsadüfi nömrə verir. Həqiqəti də, "
    "proqnozu da eyni `rows` ilə seçin. Hər ucdan 2.5% atılır.",
    why="Hər adamın həqiqəti öz proqnozu ilə birlikdə çəkilir. Eyni kod `.f1` yerinə "
    "istənilən metrika ilə işləyir.",
    judge=_judge_bootstrap,
    slips=[
        Slip(
            _faulty_bootstrap(lambda y, said, rows: (y, said)),
            "Bütün təkrarlar eyni çıxır. Sətirləri geri qaytarmaqla seçin: bəzisi iki dəfə "
            "düşməli, bəzisi heç düşməməlidir.",
        ),
        Slip(
            _faulty_bootstrap(lambda y, said, rows: (y[rows], said)),
            "Bir adamın həqiqəti başqasının proqnozu ilə tutuşdurulur. "
            "`y_pred` üçün də eyni `rows` lazımdır.",
        ),
        Slip(
            _faulty_bootstrap(lambda y, said, rows: (y[rows], said[rows]), (5, 95)),
            "Bu, 90%-lik intervaldır. Atılan 5% iki uca bölünməlidir: 0.025 və 0.975.",
        ),
        Slip(
            lambda y, said: np.quantile(y, [2.5, 97.5]),
            "`np.quantile` faiz yox, 0 ilə 1 arasında ədədlər gözləyir: 0.025 və 0.975.",
        ),
        Slip(
            _faulty_bootstrap(lambda y, said, rows: (y[rows], said[rows]), size=20),
            "Hər təkrarda 20 yox, test dəstində neçə sətir varsa, o qədər nömrə çəkin.",
        ),
    ],
)
def bootstrap_f1(y_true: Any, y_pred: Any) -> Any:
    rng = np.random.default_rng(0)
    n, scores = len(y_true), []
    for _ in range(2000):
        rows = rng.choice(n, size=n)
        scores.append(arshin.confusion(y_true[rows], y_pred[rows]).f1)
    return np.quantile(scores, [0.025, 0.975])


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


@exercise(
    cases=[
        (*_duel(68, 3, 12, 17), _accuracy),
        (*_duel(200, 24, 12, 160), _accuracy),
        (*_duel(150, 15, 45, 90), _recall),
    ],
    hint="Nömrələri əvvəlki tapşırıqdakı kimi çəkin. B-nin nəticəsi "
    "`metric(y_true[rows], b[rows])` olur. Ondan A-nın həmin sətirlərdəki nəticəsini çıxın.",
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
            "B-nin üstün olması azdır: aşağı uc da `needed` ədədinə çatmalıdır.",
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
            "Aşağı uc çatmırsa, bu hələ «dəyməz» demək deyil: yuxarı uc çata bilər.",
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
    hint="Zəncir `make_pipeline(SelectKBest(k=k), LogisticRegression())` olur. Onu bütöv `X` ilə "
    "`cross_val_score` funksiyasına verin və beş nəticənin ədədi ortasını götürün.",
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


def _filled(values: Any, source: Any) -> Any:
    return np.nan_to_num(values, nan=np.nanmean(source))


def _filled_from_both(train: Any, test: Any) -> tuple[Any, Any]:
    values = np.concatenate([train, test])
    mean = values[~np.isnan(values)].mean()
    return np.where(np.isnan(train), mean, train), np.where(np.isnan(test), mean, test)


@exercise(
    cases=[
        (np.array([80, _GAP, 100]), np.array([_GAP, 120])),
        (np.array([1, 2, 6, _GAP]), np.array([10, _GAP, 20])),
        (np.array([5.0, 7.0]), np.array([_GAP, 0, _GAP])),
    ],
    hint="Ədədi orta da məlumatdan öyrənilən bir ədəddir. O, hansı sətirlərə baxıb hesablanır?",
    why="Ədədi orta, miqyas, seçilən sütunlar: nə öyrənilirsə, təlim dəstindən öyrənilir və test "
    "dəstinə olduğu kimi tətbiq edilir.",
    planted=_filled_from_both,
    slips=[
        Slip(
            lambda train, test: [_filled(part, part) for part in (train, test)],
            "Test dəstini öz ədədi ortası ilə doldurmusunuz. İşdə adamlar bir-bir gəlir, belə ədəd "
            "olmur: təlim dəstinin ədədi ortasını işlədin.",
        ),
        Slip(
            lambda train, test: [_filled(part, test) for part in (train, test)],
            "İndi ədədi orta test dəstindən götürülür. Yalnız təlim dəstindən öyrənmək olar.",
        ),
    ],
)
def fill_gaps(train: Any, test: Any) -> tuple[Any, Any]:
    mean = train[~np.isnan(train)].mean()
    return np.where(np.isnan(train), mean, train), np.where(np.isnan(test), mean, test)
