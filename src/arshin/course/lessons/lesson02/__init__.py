"""Lesson 02: the three means, and F1 as the harmonic one."""

import math
from collections.abc import Mapping, Sequence

from arshin.course.exercise import Slip, exercise
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


_ARITHMETIC = "Bu, ədədi ortadır. Harmonik ortada ədədlərin özü yox, tərsləri toplanır."
_NO_INVERSE = "Sıfırın tərsi yoxdur: metrikalardan biri sıfır olanda da bölməyin, 0 qaytarın."


@exercise(
    cases=[([3, 6],), ([4, 4, 4],), ([1, 2, 4, 4],), ([0.1, 0.9],), ([7],), ([5, 0, 2],)],
    hint="Tərslərin cəmi `sum(1 / x for x in values)`, ədədlərin sayı `len(values)` olur. "
    "Sıfırın tərsi yoxdur, ona görə bölməzdən əvvəl `0 in values` şərtini yoxlayın.",
    why="Yolun bir hissəsində sürət sıfırdırsa, karvan heç vaxt çatmır: orta sürət də sıfırdır.",
    slips=[
        Slip(lambda values: 0 if 0 in values else sum(values) / len(values), _ARITHMETIC),
        Slip(
            lambda values: 2 * harmonic(values) / len(values),
            "Surətdə 2 qalıb. Orada ədədlərin sayı olmalıdır: 4, 4, 4 üçün cavab 4-dür.",
        ),
        Slip(
            lambda values: harmonic(values) / len(values),
            "Surətdə 1 yox, ədədlərin sayı olmalıdır: `len(values)`.",
        ),
        Slip(
            lambda values: 0 if 0 in values else 1 / harmonic(values),
            "Tərslərin ortasını tapmısınız. Bir addım qalıb: onun da tərsini götürün.",
        ),
        Slip(
            lambda values: len(values) / sum(1 / x for x in values),
            "Düstur düzdür, yalnız siyahıda sıfır olan hal qalıb.",
        ),
    ],
)
def harmonic(values: Sequence[float]) -> float:
    if 0 in values:
        return 0
    return len(values) / sum(1 / x for x in values)


@exercise(
    cases=[(0.6, 0.75), (0.1, 0.9), (0.5, 0.5), (0.0, 1.0), (0.0, 0.0)],
    hint="Surət hasilin iki mislidir, məxrəc isə cəm. Cəm sıfırdırsa, bölmədən 0 qaytarın.",
    why="Bu, iki ədədin harmonik ortasıdır, sadəcə ortaq məxrəcə gətirilib.",
    slips=[
        Slip(lambda precision, recall: (precision + recall) / 2, _ARITHMETIC),
        Slip(
            lambda precision, recall: f1_score(precision, recall) / 2,
            "Surətdəki 2 düşüb. İki metrika bərabərdirsə, F1 də onlara bərabər olmalıdır.",
        ),
        Slip(
            lambda precision, recall: 2 * precision * recall / (precision + recall),
            "Düstur düzdür, yalnız iki metrikanın da sıfır olduğu hal qalıb.",
        ),
        Slip(lambda precision, recall: 2 / (1 / precision + 1 / recall), _NO_INVERSE),
        Slip(
            lambda precision, recall: 2 / (1 / precision + 1 / recall) if precision + recall else 0,
            _NO_INVERSE,
        ),
        Slip(
            lambda precision, recall: math.sqrt(precision * recall),
            "Bu, həndəsi ortadır. F1 harmonik ortadır.",
        ),
    ],
)
def f1_score(precision: float, recall: float) -> float:
    if precision + recall == 0:
        return 0
    return 2 * precision * recall / (precision + recall)


def _two_on_top(a: float, b: float, c: float) -> float:
    return 2 / (1 / a + 1 / b + 1 / c)


@exercise(
    cases=[(4, 4, 4), (2, 3, 6), (10, 20, 60)],
    hint="Hər hissə 1 km olsun. Məxrəc bütün yola sərf olunan vaxtdır. Bəs yol neçə km-dir?",
    why="Kəsrin surəti gedilən yoldur: üç bərabər hissə. İki ədədin düsturundakı 2 "
    "sehrli sabit deyil, ədədlərin sayıdır.",
    planted=_two_on_top,
    slips=[
        Slip(lambda a, b, c: (a + b + c) / 3, _ARITHMETIC),
        Slip(
            lambda a, b, c: 3 * a * b * c / (a + b + c),
            "«Hasil bölünsün cəmə» qısa yolu yalnız iki ədəd üçün işləyir. Tərifə qayıdın.",
        ),
    ],
)
def average_speed(a: float, b: float, c: float) -> float:
    return 3 / (1 / a + 1 / b + 1 / c)


@exercise(
    cases=[
        ({"A": (1.0, 0.2), "B": (0.5, 0.5)},),
        ({"A": (0.6, 0.6), "B": (0.9, 0.55), "C": (0.3, 1.0)},),
        ({"A": (0.4, 0.45), "B": (0.05, 1.0), "C": (0.95, 0.1)},),
        ({"A": (0.55, 0.55), "B": (1.0, 0.35)},),
    ],
    hint="`for name, (p, r) in models.items():` ilə hər modelin F1-ini hesablayıb lüğətə yığın. "
    "`max(scores, key=scores.get)` ən böyük dəyərin açarını verir.",
    why="F1 birtərəfli modeli cəzalandırır, amma yalnız kiçik ədədə də baxmır: (0.9, 0.55) cütü "
    "(0.6, 0.6) cütünü ötür.",
    slips=[
        Slip(
            lambda models: max(models, key=lambda name: sum(models[name])),
            "Cəmə və ya ədədi ortaya görə seçmisiniz; o, birtərəfli modelə aldanır.",
        ),
        Slip(
            lambda models: max(models, key=lambda name: min(models[name])),
            "Yalnız kiçik ədədə baxmısınız. F1 ona meyl edir, amma böyük ədədi də nəzərə alır.",
        ),
        Slip(
            lambda models: max(models, key=lambda name: math.prod(models[name])),
            "Hasilə və ya həndəsi ortaya görə seçmisiniz. F1-də hasilin iki misli cəmə bölünür.",
        ),
        Slip(
            lambda models: max(f1_score(*pair) for pair in models.values()),
            "Ən yüksək balı tapdınız. İndi balın özünü yox, modelin adını qaytarın.",
        ),
    ],
)
def best_model(models: Mapping[str, tuple[float, float]]) -> str:
    scores = {name: f1_score(p, r) for name, (p, r) in models.items()}
    return max(scores, key=lambda name: scores[name])


@exercise(
    cases=[(0.6, 2 / 3), (0.9, 0.8), (0.5, 0.5), (0.5, 0.8)],
    hint="Tərifi tərslərlə yazın: `2 / F1 = 1 / P + 1 / R`. Buradan əvvəl `1 / R`-i tapın.",
    why="Precision 0.5 olanda F1-i 0.8-ə çatdırmaq üçün recall 2 olmalıdır, bu isə mümkün deyil. "
    "Zəif metrika F1-in qalxmasına imkan vermir.",
    slips=[
        Slip(
            lambda precision, goal: 2 * goal - precision,
            "Ədədi ortanın tənliyini həll etmisiniz. F1-də tərslər toplanır.",
        ),
        Slip(
            lambda precision, goal: 2 / goal - 1 / precision,
            "Bu, `1 / R`-dir. Tərsini götürmək qalıb.",
        ),
    ],
)
def needed_recall(precision: float, goal: float) -> float:
    return 1 / (2 / goal - 1 / precision)
