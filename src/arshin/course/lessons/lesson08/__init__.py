"""Lesson 08: Kernel SHAP, built by the learner piece by piece."""

import math

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.course.lessons.lesson08.data import (
    Array,
    all_masks,
    height_formula,
    load_people,
    product_of_columns,
)
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


_PEOPLE = load_people()[0].to_numpy()
_TINY = (product_of_columns, np.array([2, 3, 4, 5]), np.array([[1, 1, 2, 1], [0, 2, 1, 3]]))
_REAL = [
    (height_formula, _PEOPLE[10, :5], _PEOPLE[100:120, :5]),
    (height_formula, _PEOPLE[16], _PEOPLE[200:210]),
]


def _with_masks(second: list[int], third: list[int], base: int = 1) -> Function:
    equations = [[1, 0, 0, 0], [base, *second], [base, *third], [1, 1, 1, 1]]
    return lambda *values: np.linalg.solve(equations, values)


@exercise(
    cases=[(170, 177, 179, 180), (160, 158, 163, 171), (0, 1, 3, 7)],
    hint="Sütunların sırası belədir: baza dəyəri, yaş, gəlir, kilo. İkinci və üçüncü sətri sözlə "
    "oxuyun: onlar hansı koalisiyalardır?",
    why="Səhv maska çox vaxt xəta vermir, cəmi də pozmur. Ona görə kodda qazancı həmişə maskanın "
    "özündən hesablayın, ikisini ayrı-ayrı yazmayın.",
    planted=_with_masks([1, 0, 0], [1, 1, 0]),
    slips=[
        Slip(
            _with_masks([0, 0, 1], [1, 1, 0]),
            "İkinci sətir düzəldi. Üçüncüsü hələ də {yaş, gəlir} koalisiyasını göstərir.",
        ),
        Slip(
            _with_masks([0, 0, 1], [0, 1, 1]),
            "Üçüncü sətirdə {gəlir, kilo} yazmısınız. Yaş maskanın birinci yerindədir.",
        ),
        Slip(
            _with_masks([1, 0, 0], [1, 0, 1]),
            "Üçüncü sətir düzəldi. İkincisi hələ də {yaş} koalisiyasını göstərir.",
        ),
        Slip(
            _with_masks([0, 0, 1], [1, 0, 1], base=0),
            "Maskalar düzdür, amma baza dəyəri hər tənlikdə var: birinci sütunda həmişə 1 durur.",
        ),
    ],
)
def solve_four(v_empty: float, v_kilo: float, v_age_kilo: float, v_full: float) -> Array:
    equations = [
        [1, 0, 0, 0],
        [1, 0, 0, 1],
        [1, 1, 0, 1],
        [1, 1, 1, 1],
    ]
    return np.linalg.solve(equations, [v_empty, v_kilo, v_age_kilo, v_full])


@exercise(
    cases=[
        (*_TINY, np.array([1, 0, 0, 1])),
        (*_TINY, np.zeros(4, int)),
        (*_TINY, np.ones(4, int)),
        (*_REAL[0], np.array([1, 1, 0, 1, 0])),
    ],
    hint="Üç addım: `np.where` ilə sətirləri qarışdırın, onları `predict`-ə verin, `.mean()` ilə "
    "proqnozların ortasını tapın.",
    why="Model dəyişmir, yalnız ona verilən sətirlər dəyişir. Boş maska baza dəyərini, tam maska "
    "isə proqnozun özünü verir.",
    slips=[
        Slip(
            lambda predict, x, background, mask: predict(np.where(mask, background, x)).mean(),
            "Maskanı tərs oxumusunuz: 1 olan yerdə `x`-in dəyəri qalmalıdır.",
        ),
        Slip(
            lambda predict, x, background, mask: predict(np.where(mask, x, background)),
            "Hər fon sətri üçün bir proqnoz aldınız. Onların ortasını götürmək qalıb.",
        ),
        Slip(
            lambda predict, x, rows, mask: predict(np.where(mask, x, [rows.mean(axis=0)]))[0],
            "Ortanı modeldən əvvəl götürmüsünüz. «Orta adamın» proqnozu proqnozların ortası deyil.",
        ),
        Slip(
            lambda predict, x, background, mask: predict(np.array([mask * x]))[0],
            "Naməlum əlaməti sıfır etmisiniz. Sıfır kilo «bilmirəm» demək deyil: fondan götürün.",
        ),
    ],
)
def coalition_value(predict: Function, x: Array, background: Array, mask: Array) -> float:
    mixed = np.where(mask, x, background)
    return predict(mixed).mean()


def _between_infinities(formula: Function) -> Function:
    return lambda M, s: math.inf if s in (0, M) else formula(M, s)


@exercise(
    cases=[(4, 2), (3, 1), (4, 1), (10, 7), (3, 0), (5, 5)],
    hint="Əvvəlcə `s`-in 0 və ya `M` olduğunu yoxlayın. Məxrəcdə üç vuruq var, hamısını bir "
    "mötərizəyə alın.",
    why="Çəki koalisiyada kimin olduğundan yox, yalnız ölçüsündən asılıdır. Koalisiya ilə "
    "tamamlayıcısının çəkisi eynidir.",
    slips=[
        Slip(
            _between_infinities(lambda M, s: (M - 1) / math.comb(M, s) * s * (M - s)),
            "Məxrəci mötərizəyə alın: indi `s` və `M - s` surətə düşür.",
        ),
        Slip(
            _between_infinities(lambda M, s: (M - 1) / (s * (M - s))),
            "Bu, həmin ölçüdəki bütün koalisiyaların birgə çəkisidir. Onların sayına bölün.",
        ),
        Slip(
            lambda M, s: (M - 1) / (math.comb(M, s) * s * (M - s)) if s else math.inf,
            "Tam koalisiyanı unutmusunuz: `s == M` olanda da məxrəc sıfırdır.",
        ),
    ],
)
def kernel_weight(M: int, s: int) -> float:
    if s in (0, M):
        return math.inf
    return (M - 1) / (math.comb(M, s) * s * (M - s))


def _system(masks: Array, values: list[int]) -> tuple[Array, Array, Array]:
    return masks, np.array(values), np.array([kernel_weight(len(z), z.sum()) for z in masks])


def _shifted(shift: Function) -> Function:
    """A solver whose right-hand sides are off by `shift(Z, base, total)`."""

    def solve(masks: Array, values: Array, weights: Array) -> tuple[float, Array]:
        values[1:-1] += shift(masks[1:-1], values[0], values[-1] - values[0])
        return solve_wls(masks, values, weights)

    return solve


def _miswritten(gap: str) -> Function:
    """A solver with one gap of the stub filled in the usual wrong way."""

    def solve(masks: Array, values: Array, weights: Array) -> tuple[float, Array]:
        base, total = values[0], values[-1] - values[0]
        Z, W = masks[1:-1], np.diag(weights[1:-1])
        A = Z[:, :-1] - (Z[:, -1] if gap == "A" else Z[:, -1:])
        y = values[1:-1] - base - (Z[:, -1:] if gap == "y" else Z[:, -1]) * total
        others = np.linalg.solve(A.T @ W @ A, (A.T if gap == "W" else A.T @ W) @ y)
        return base, np.append(others, total - (others if gap == "sum" else others.sum()))

    return solve


@exercise(
    cases=[
        _system(all_masks(3)[[0, 6, 3, 7]], [170, 175, 178, 180]),
        _system(all_masks(3), [170, 177, 171, 178, 174, 179, 175, 180]),
        _system(all_masks(4), [170] * 14 + [182] * 2),
        (all_masks(2), np.array([10, 14, 11, 20]), np.array([math.inf, 3, 1, math.inf])),
    ],
    hint="`total` sonuncu qazancla `base`-in fərqidir. `A` üçün `Z[:, -1:]`, `y` üçün `Z[:, -1]` "
    "lazımdır. `y`-də `v`-dən iki şey çıxılır. Sonuncu paya `total`-dan qalan çatır.",
    why="Sonsuz çəkilər `[1:-1]` ilə kənarda qalır, onların işini `base` və `total` görür. "
    "`arshin.solve_wls` də eyni yolla gedir.",
    slips=[
        Slip(
            lambda masks, values, weights: solve_wls(masks, values, np.ones(len(masks))),
            "Çəkilər hesaba girməyib: `W` normal tənliklərin hər iki tərəfində olmalıdır.",
        ),
        Slip(
            _shifted(lambda Z, base, total: base),
            "`y`-dən baza dəyərini çıxmağı unutmusunuz: paylar yalnız ondan artığını bölür.",
        ),
        Slip(
            _shifted(lambda Z, base, total: Z[:, -1] * total),
            "Əvəzetmə yarımçıq qalıb: `y`-dən `Z[:, -1] * total` da çıxılmalıdır.",
        ),
        Slip(
            lambda masks, values, weights: solve_wls(
                masks, np.append(values[:-1], values[-1] + values[0]), weights
            ),
            "`total` proqnozun özü yox, onun baza dəyərindən fərqidir.",
        ),
        Slip(_miswritten("A"), "`A` üçün son sütun şaquli halda lazımdır: `Z[:, -1:]`."),
        Slip(_miswritten("y"), "`y` üçün son sütun adi siyahı kimi lazımdır: `Z[:, -1]`."),
        Slip(_miswritten("W"), "`W` sağ tərəfdə də olmalıdır: `A.T @ W @ y`."),
        Slip(_miswritten("sum"), "Sonuncu pay bir ədəddir: `total`-dan o birilərin cəmini çıxın."),
    ],
)
def solve_wls(masks: Array, values: Array, weights: Array) -> tuple[float, Array]:
    base = values[0]
    total = values[-1] - base
    Z, v, W = masks[1:-1], values[1:-1], np.diag(weights[1:-1])
    A = Z[:, :-1] - Z[:, -1:]
    y = v - base - Z[:, -1] * total
    others = np.linalg.solve(A.T @ W @ A, A.T @ W @ y)
    return base, np.append(others, total - others.sum())


def _weighted_by(weight: Function) -> Function:
    """Kernel SHAP in which the mask z weighs `weight(z)`."""

    def explain(predict: Function, x: Array, background: Array) -> tuple[float, Array]:
        masks = all_masks(len(x))
        values = np.array([coalition_value(predict, x, background, z) for z in masks])
        return solve_wls(masks, values, np.array([weight(z) for z in masks]))

    return explain


@exercise(
    cases=[_TINY, *_REAL],
    hint="Birinci siyahıda `coalition_value`, ikincidə `kernel_weight` çağırılır; koalisiyanın "
    "ölçüsü `z.sum()`-dır. Kodunuz düzdürsə, amma keçmirsə, 2, 3 və 4-cü tapşırıqlara qayıdın.",
    why="Kernel SHAP-ı sıfırdan yazdınız. O, modeldən yalnız proqnoz istəyir, ona görə istənilən "
    "modellə işləyir.",
    slips=[
        Slip(
            _weighted_by(lambda z: 1),
            "Çəkilər bərabər çıxıb. Hər maskanın çəkisi onun ölçüsündən, yəni birlərin sayından "
            "asılıdır.",
        ),
        Slip(
            _weighted_by(lambda z: kernel_weight(len(z), len(z))),
            "Bütün çəkilər sonsuz çıxıb. Koalisiyanın ölçüsü `len(z)` yox, `z.sum()`-dır.",
        ),
        Slip(
            _weighted_by(lambda z: kernel_weight(len(z), z)),
            "Arqumentləri yoxlayın: `kernel_weight` maskanı yox, onun ölçüsünü istəyir.",
        ),
        Slip(
            lambda *inputs: kernel_shap(*inputs)[1],
            "Paylar düzdür, amma baza dəyəri itib. İkisini də qaytarın: `base, phi`.",
        ),
        Slip(
            lambda predict, x, background: kernel_shap(predict, x, background[:1]),
            "Fonun yalnız birinci sətri işlənib. Orta bütün sətirlər üzrə götürülməlidir.",
        ),
    ],
)
def kernel_shap(predict: Function, x: Array, background: Array) -> tuple[float, Array]:
    M = len(x)
    masks = all_masks(M)
    values = np.array([coalition_value(predict, x, background, z) for z in masks])
    weights = np.array([kernel_weight(M, z.sum()) for z in masks])
    return solve_wls(masks, values, weights)


def _in_proportion_to(amount: Function) -> Function:
    return lambda M: [amount(M, s) / sum(amount(M, k) for k in range(1, M)) for s in range(1, M)]


@exercise(
    cases=[(4,), (3,), (6,), (50,)],
    hint="`totals` hər ölçüdəki bütün koalisiyaların çəkiləri cəmini saxlayır. Belə koalisiya "
    "neçə dənədir və hər birinin çəkisi nə qədərdir?",
    why="Koalisiyaların sayı ixtisar olunur və ehtimal 1 / (s · (M − s)) ilə mütənasib çıxır. "
    "Dörd əlamət üçün: 4/11, 3/11 və 4/11.",
    slips=[
        Slip(
            _in_proportion_to(kernel_weight),
            "Bu, bir koalisiyanın çəkisidir. Həmin ölçüdə `math.comb(M, s)` koalisiya var.",
        ),
        Slip(
            _in_proportion_to(math.comb),
            "Belə püşkdə bütün koalisiyalar eyni ehtimalla düşür. Sayı kernel çəkisinə vurun.",
        ),
    ],
)
def size_chances(M: int) -> Array:
    totals = np.array([math.comb(M, s) * kernel_weight(M, s) for s in range(1, M)])
    return totals / totals.sum()
