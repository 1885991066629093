"""Lesson 03a's exercises."""

from collections.abc import Callable
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise


def _two_manat_each(n: int) -> int:
    return 2 * n


def _with_delivery(n: int) -> int:
    return 2 * n + 3


def _fifth_is_free(n: int) -> int:
    return 2 * (n - n // 5)


@exercise(
    cases=[([1, 4], _with_delivery), ([3, 5, 12], _fifth_is_free), ([7, 1, 2], _two_manat_each)],
    hint="Bir müştərinin hesabı `rule(n)` olur. Bunu `counts` siyahısındakı hər `n` üçün yazın.",
    why="Funksiyanız qiymətləri bilmir, amma istənilən qiymət qaydası ilə işləyir. İrəlidə "
    "modelləri də başqa funksiyalara belə verəcəyik.",
    slips=[
        Slip(
            lambda counts, rule: rule(sum(counts)),
            "Bütün qutabları bir müştəriyə satmısınız. `rule` hər müştəri üçün ayrıca çağırılır.",
        ),
        Slip(
            lambda counts, rule: 2 * sum(counts),
            "Qiyməti özünüz yazmısınız və ya `bill` çağırmısınız. Arqumentdəki `rule` lazımdır.",
        ),
        Slip(
            lambda counts, rule: sum(rule(counts)),
            "`rule` bütöv siyahını yox, bir ədəd gözləyir. Onu hər `n` üçün ayrıca çağırın.",
        ),
        Slip(lambda counts, rule: sum(counts), "Qutabları saymısınız. Pulu `rule(n)` verir."),
    ],
)
def takings(counts: list[int], rule: Callable[[int], int]) -> int:
    bills = [rule(n) for n in counts]
    return sum(bills)


@exercise(
    cases=[
        (np.array([45, 20]), np.array([40, 25])),
        (np.array([50, 30, 30]), np.array([40, 32, 30])),
        (np.array([10, 10, 10, 10]), np.array([12, 15, 9, 20])),
    ],
    hint="Üç addımdır: massivləri çıxın, `np.abs` ilə işarələri atın, `.mean()` götürün.",
    why="Bu ədədə orta mütləq xəta deyilir. 13-cü dərsdə onunla qiymət proqnozlarını ölçəcəyik.",
    slips=[
        Slip(
            lambda guessed, actual: (guessed - actual).mean(),
            "Artıq və əskik təxminlər bir-birini yox edir. Əvvəl fərqlərin modulunu götürün.",
        ),
        Slip(
            lambda guessed, actual: abs((guessed - actual).mean()),
            "Modulu gec götürmüsünüz: əvvəl `np.abs`, sonra `.mean()` gəlməlidir.",
        ),
        Slip(
            lambda guessed, actual: abs(guessed - actual).sum(),
            "Bu, bütün günlərin cəmidir. Bir günə düşən səhvi `.mean()` verir.",
        ),
        Slip(
            lambda guessed, actual: abs(guessed - actual),
            "Hər günün səhvini düz tapmısınız. İndi onların orta qiymətini götürün.",
        ),
    ],
)
def mean_miss(guessed: np.ndarray, actual: np.ndarray) -> float:
    return np.abs(guessed - actual).mean()


@exercise(
    cases=[
        (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1])),
        (np.array([0, 1, 1, 0, 0, 0, 1]), np.array([1, 1, 0, 0, 0, 0, 1])),
        (np.array([1, 1, 1, 0, 0]), np.array([0, 0, 1, 0, 0])),
    ],
    hint="TN həm həqiqətin, həm də proqnozun 0 olduğu hallardır. Məxrəc həqiqəti 0 olanların "
    "sayıdır. Maskadakı `True`-ları `.sum()` sayır.",
    why="Daha qısa da olar: `(y_pred[y_true == 0] == 0).mean()`. Əvvəl mənfi halları seçir, sonra "
    "onların hansı hissəsinin düz tanındığını tapırıq.",
    slips=[
        Slip(
            lambda y, said: (y == 0 & said == 0).sum(),
            "Hər müqayisəni öz mötərizəsinə alın və onları `and` ilə yox, `&` ilə birləşdirin.",
        ),
        Slip(
            lambda y, said: ((y == 0) & said == 0).sum() / (y == 0).sum(),
            "İkinci müqayisənin mötərizəsi yoxdur, ona görə `&` ondan əvvəl hesablanır.",
        ),
        Slip(
            lambda y, said: ((y == 0) & (said == 0)).mean(),
            "Bütün halların sayına bölmüsünüz. `len` `False`-ları da sayır; `.sum()` işlədin.",
        ),
        Slip(
            lambda y, said: specificity(said, y),
            "Mənfi proqnozların sayına bölmüsünüz. Məxrəcdə həqiqətdə mənfi olanlar durur.",
        ),
        Slip(
            lambda y, said: specificity(1 - y, 1 - said),
            "Bu, recall-dur. Spesifiklik 1-lərə yox, 0-lara baxır.",
        ),
    ],
)
def specificity(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    tn = ((y_true == 0) & (y_pred == 0)).sum()
    return tn / (y_true == 0).sum()


@exercise(
    cases=[
        (np.array([30, 10, 50, 20]), 2),
        (np.array([40, 25, 30, 35, 60, 80, 45]), 3),
        (np.array([5, 9, 7]), 1),
    ],
    hint="`-sales` massivində ən yaxşı gün ən kiçik ədəddir. Ona `np.argsort` tətbiq edin və ilk "
    "`k` nömrəni kəsin.",
    why="Ən yaxın qonşuları da belə tapacağıq: sırala, ilk bir neçəsini kəs.",
    slips=[
        Slip(
            lambda sales, k: np.argsort(sales)[:k],
            "Bunlar ən zəif günlərdir: `np.argsort` kiçikdən böyüyə düzür.",
        ),
        Slip(
            lambda sales, k: np.argsort(sales)[-k:],
            "Günlər düzdür, sıra tərsdir: ən yaxşı gün birinci gəlməlidir.",
        ),
        Slip(
            lambda sales, k: -np.sort(-sales)[:k],
            "Satışların özünü qaytarmısınız. Günlərin nömrəsini `np.argsort` verir.",
        ),
        Slip(
            lambda sales, k: np.argsort(-sales)[k],
            "`[k]` bir element seçir. İlk `k` element üçün `[:k]` yazın.",
        ),
    ],
)
def best_days(sales: np.ndarray, k: int) -> np.ndarray:
    order = np.argsort(-sales)
    return order[:k]


_SALES = np.array([[20, 12, 8], [10, 10, 5], [15, 9, 6], [14, 14, 7]])


def _shares_by_a_row(table: np.ndarray) -> np.ndarray:
    totals = table.sum(axis=1)
    return table / totals


@exercise(
    cases=[(np.array([[1, 3], [5, 5]]),), (_SALES[:3],), (_SALES,)],
    hint="`totals` bir cərgədir, numpy onu sətir sayır. Günlərin cəmi isə sütun kimi durmalıdır.",
    why="Sətirlərlə sütunların sayı eyni olanda bu səhv xəta vermir. Ona görə kodu kvadrat olmayan "
    "cədvəldə sınayın.",
    planted=_shares_by_a_row,
    slips=[
        Slip(
            lambda table: table / table.sum(axis=0),
            "Xəta getdi, amma indi sətirlərin yox, sütunların cəmi 1-dir. `axis=1` düz idi.",
        ),
        Slip(
            lambda table: table / table.sum(),
            "Bütün cədvəlin cəminə bölmüsünüz. Hər gün öz cəminə bölünməlidir.",
        ),
    ],
)
def day_shares(table: np.ndarray) -> np.ndarray:
    totals = table.sum(axis=1)
    return table / totals[:, None]


@exercise(
    cases=[
        (np.array([[10, 4, 2], [10, 6, 3]]), np.array([2, 5, 4]), np.array([1, 4, 1])),
        (np.array([[20, 1, 5], [10, 3, 3]]), np.array([2, 10, 4]), np.array([1.8, 5, 1])),
        (_SALES, np.array([1, 3, 2]), np.array([0.8, 2, 0.5])),
        (_SALES, np.array([1, 3, 2]), np.array([0.5, 2, 1.2])),
        (_SALES, np.array([1, 3, 2]), np.array([0.2, 2.6, 1])),
    ],
    hint="Xalanın cibində satış pulu yox, ərzaq xərcindən sonra qalan pul qalır. Hər növ bütün "
    "günlərdə cəmi nə qədər qazanc gətirir?",
    why="Ən az satılan növ də, kassaya ən az pul gətirən növ də ən az qazandıran olmaya bilər. "
    "Cavabı yenə arşın seçdi.",
    slips=[
        Slip(
            lambda table, prices, costs: np.argmin(table.sum(axis=0)),
            "Ən az satılan növü seçmisiniz. Az satılan qutab çox qazandıra bilər.",
        ),
        Slip(
            lambda table, prices, costs: np.argmin(table.sum(axis=0) * prices),
            "Kassaya gələn pula baxmısınız. Onun bir hissəsi ərzağa gedir.",
        ),
        Slip(
            lambda table, prices, costs: np.argmin(prices - costs),
            "Bir qutabın qazancına baxmısınız. Neçə dənə satıldığı da vacibdir.",
        ),
        Slip(
            lambda table, prices, costs: np.argmin((table * (prices - costs)).sum(axis=1)),
            "Ən zəif günü tapmısınız. Hər növdən bir ədəd qalması üçün `axis=0` lazımdır.",
        ),
        Slip(
            lambda table, prices, costs: kind_to_drop(table, costs, prices),
            "Ən çox qazandıran növü çıxarırsınız. Ən kiçik ədədin nömrəsini `np.argmin` verir.",
        ),
    ],
)
def kind_to_drop(table: np.ndarray, prices: np.ndarray, costs: np.ndarray) -> np.integer:
    profit = (table * (prices - costs)).sum(axis=0)
    return np.argmin(profit)


def _order_cases() -> list[tuple[Any, int]]:
    import pandas as pd

    orders = pd.DataFrame(
        {
            "rayon": ["Xətai", "Nəsimi", "Xətai", "Nəsimi", "Xətai"],
            "km": [7, 3, 9, 4, 5],
            "qutab": [6, 10, 20, 5, 3],
        }
    )
    return [(orders, 6), (orders, 5), (orders, 15)]


@exercise(
    cases=_order_cases,
    hint='Maska `table["qutab"] >= least` olur. Onunla sətirləri seçin, `groupby` əməlini isə '
    "seçilmiş cədvələ tətbiq edin.",
    why="Seç, qruplaşdır, orta qiyməti tap: on dördüncü dərsdə modelin kimdə yanıldığını da belə "
    "axtaracağıq.",
    notebook_only=True,
    slips=[
        Slip(
            lambda table, least: big_order_distance(table, 0),
            "Bütün sifarişləri qruplaşdırmısınız. `groupby` `big` cədvəlinə tətbiq olunmalıdır.",
        ),
        Slip(
            lambda table, least: big_order_distance(table, least + 1),
            "Düz `least` qutablıq sifariş də sayılır: `>` yox, `>=` yazın.",
        ),
        Slip(
            lambda table, least: table[table["qutab"] >= least]["km"].mean(),
            "Bu, bütün rayonlar üçün bir ədəddir. Əvvəl rayonlara görə qruplaşdırın.",
        ),
    ],
)
def big_order_distance(table: Any, least: int) -> Any:
    big = table[table["qutab"] >= least]
    return big.groupby("rayon")["km"].mean()
