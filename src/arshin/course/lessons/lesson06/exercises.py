"""Lesson 06's exercises."""

from typing import Any

import numpy as np

import arshin
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.text import number

_GAP = np.nan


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
    low, high = result
    if np.allclose([low, high], ends, rtol=0, atol=0.055 * np.ptp(ends)):
        return None
    return (
        f"interval təxminən {number(ends[0])} … {number(ends[1])} olmalıdır, "
        f"sizdə {number(low)} … {number(high)} alındı."
    )


@exercise(
    cases=[(np.array([1, 1, 1, 0]),), (np.repeat([1, 0], [15, 5]),), (np.array([160, 170, 186]),)],
    hint="Düsturdakı s `values.std()`, n isə `len(values)` olur. Kökü `np.sqrt` alır.",
    why="15 vahid və 5 sıfır üçün 0.097 alınır: bircə sınaq yüz min poliklinikanın cavabını verdi.",
    slips=[
        Slip(
            lambda values: values.std(),
            "Bu, ayrı-ayrı ədədlərin səpələnməsidir. Onların orta qiyməti daha az oynayır.",
        ),
        Slip(lambda values: values.std() / len(values), "n-ə yox, onun kvadrat kökünə bölün."),
        Slip(
            lambda values: values.mean() / np.sqrt(len(values)),
            "Surətdə orta qiymət yox, standart kənarlaşma durur: `.std()`.",
        ),
        Slip(
            lambda values: values.std() / np.sqrt(len(values) - 1),
            "Kitablarda n − 1 ilə yazılan variant da var. Bu dərsdə n götürürük.",
        ),
    ],
)
def standard_error(values: Any) -> float:
    return values.std() / np.sqrt(len(values))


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
            "Cütlər pozulub: bir adamın həqiqəti başqasının proqnozu ilə tutuşdurulur. "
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


@exercise(
    cases=[(0.75, 0.05, 0.2), (0.5, 0.1, 0.5), (0.9, 0.02, 0.01)],
    hint="Düsturun hər iki tərəfini kvadrata yüksəldib n-i tapın. Bu, xəstələrin sayıdır; "
    "xəstələr isə yoxlanılanların yalnız `prevalence` hissəsidir.",
    why="Recall 75%, yayılma 20% olanda ±5 faiz bəndi üçün 300 xəstə, yəni 1500 nəfər lazımdır.",
    slips=[
        Slip(
            lambda recall, margin, prevalence: people_needed(recall, margin, 1),
            "Bu, xəstələrin sayıdır. Onları toplamaq üçün cəmi neçə nəfər yoxlanmalıdır?",
        ),
        Slip(
            lambda recall, margin, prevalence: people_needed(recall, margin, 1 / prevalence),
            "Yayılmaya vurmaq yox, bölmək lazımdır: xəstəlik nadirdirsə, daha çox adam gərəkdir.",
        ),
        Slip(
            lambda *inputs: people_needed(*inputs) / 2,
            "Kökün qabağındakı 2 də kvadrata yüksəlir və 4 olur.",
        ),
        Slip(
            lambda recall, margin, prevalence: people_needed(recall, margin, prevalence) * margin,
            "Kökdən qurtulanda `margin` də kvadrata yüksəlir.",
        ),
    ],
)
def people_needed(recall: float, margin: float, prevalence: float) -> float:
    positives = 4 * recall * (1 - recall) / margin**2
    return positives / prevalence


@exercise(
    cases=[
        (np.array([1, 1, 0, 0]), np.array([1, 0, 1, 1]), np.array([0, 1, 0, 0])),
        (np.array([1, 0, 1, 0, 1]), np.array([1, 0, 1, 1, 0]), np.array([1, 1, 0, 1, 0])),
        (np.array([0, 1, 2, 2]), np.array([1, 1, 2, 0]), np.array([2, 1, 2, 2])),
    ],
    hint="`a == y_true` A-nın düz tapdığı, `b != y_true` isə B-nin yanıldığı sətirlərdir. "
    "Onları `&` ilə birləşdirin; hər müqayisəni mötərizəyə alın.",
    why="Bu iki sayın fərqini sətirlərin sayına bölsəniz, accuracy-lərin fərqi alınar.",
    slips=[
        Slip(
            lambda y_true, a, b: disputes(y_true, b, a),
            "Sıra tərsdir: əvvəl yalnız A-nın, sonra yalnız B-nin düz tapdıqları gəlməlidir.",
        ),
        Slip(
            lambda y_true, a, b: (np.sum(a == y_true), np.sum(b == y_true)),
            "Hər ikisinin düz tapdığı sətirləri də saymısınız. Onlar mübahisəli deyil.",
        ),
        Slip(
            lambda y_true, a, b: (np.sum((a == 1) & (b == 0)), np.sum((a == 0) & (b == 1))),
            "Kimin «hə» dediyini yox, kimin düz dediyini sayın: proqnozu həqiqətlə tutuşdurun.",
        ),
        Slip(
            lambda y_true, a, b: ((a == y_true) & (b != y_true), (a != y_true) & (b == y_true)),
            "Sətirləri düz tapmısınız. İndi onları `.sum()` ilə sayın.",
        ),
    ],
)
def disputes(y_true: Any, a: Any, b: Any) -> tuple[int, int]:
    only_a = ((a == y_true) & (b != y_true)).sum()
    only_b = ((a != y_true) & (b == y_true)).sum()
    return only_a, only_b


def _advice(is_for_b: bool, is_for_a: bool) -> str:
    return "B" if is_for_b else "A" if is_for_a else "ölç"


@exercise(
    cases=[(6, 12, 5), (1, 17, 5), (1, 3, 5), (-4, 8, 5), (-6, -1, 2), (-1, 1, 2)],
    hint="İntervaldakı hər dəyər həqiqi fərq ola bilər. Nə vaxt onların hamısı müdiri razı salır? "
    "Nə vaxt heç biri razı salmır?",
    why="1 … 3 intervalında B aydın üstündür, amma 5 faiz bəndi istəyənə yaramır. Aydın fərq hələ "
    "vacib fərq deyil.",
    slips=[
        Slip(
            lambda low, high, needed: _advice(low > 0, high < 0),
            "Sıfırla müqayisə etmisiniz. Müdirə isə `needed` qədər üstünlük lazımdır.",
        ),
        Slip(
            lambda low, high, needed: _advice(low >= needed, high < 0),
            "B bir az üstün olub xərcinə dəyməyə də bilər. Yuxarı ucu da `needed` ilə tutuşdurun.",
        ),
        Slip(
            lambda low, high, needed: _advice(high >= needed, True),
            "Yuxarı uc ən nikbin haldır. Keçmək üçün ən bədbin hal da bəs etməlidir.",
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


@exercise(
    cases=[(6, 3, 0), (6, 3, 2), (7, 3, 1), (10, 5, 3)],
    hint="`rows % k == fold` test sətirlərində `True` olur. Təlim dəsti qalan bütün sətirlərdir.",
    why="`fold` 0-dan k − 1-ə qədər dəyişəndə hər sətir düz bir dəfə test dəstinə düşür.",
    slips=[
        Slip(
            lambda n, k, fold: split_fold(n, k, fold)[::-1],
            "Dəstlərin yerini dəyişmisiniz: bir hissə test üçündür, qalanları təlim üçün.",
        ),
        Slip(
            lambda n, k, fold: (np.arange(n), split_fold(n, k, fold)[1]),
            "Test sətirləri təlim dəstində də qalıb: model imtahan suallarını əvvəlcədən görür.",
        ),
        Slip(
            lambda n, k, fold: split_fold(n, k, 0),
            "Testə həmişə 0 nömrəli hissə düşür. Qalığı sıfırla yox, `fold` ilə tutuşdurun.",
        ),
    ],
)
def split_fold(n: int, k: int, fold: int) -> tuple[Any, Any]:
    rows = np.arange(n)
    train = rows[rows % k != fold]
    test = rows[rows % k == fold]
    return train, test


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
    hint="Orta qiymət də məlumatdan öyrənilən bir ədəddir. O, hansı sətirlərə baxıb hesablanır?",
    why="Orta qiymət, miqyas, seçilən sütunlar: nə öyrənilirsə, təlim dəstindən öyrənilir və test "
    "dəstinə olduğu kimi tətbiq edilir.",
    planted=_filled_from_both,
    slips=[
        Slip(
            lambda train, test: [_filled(part, part) for part in (train, test)],
            "Test dəstini öz orta qiyməti ilə doldurmusunuz. İşdə adamlar bir-bir gəlir, belə ədəd "
            "olmur: təlim dəstinin orta qiymətini işlədin.",
        ),
        Slip(
            lambda train, test: [_filled(part, test) for part in (train, test)],
            "İndi orta qiymət tamamilə test dəstindən gəlir. Yalnız təlim dəstindən öyrənmək olar.",
        ),
    ],
)
def fill_gaps(train: Any, test: Any) -> tuple[Any, Any]:
    mean = train[~np.isnan(train)].mean()
    return np.where(np.isnan(train), mean, train), np.where(np.isnan(test), mean, test)
