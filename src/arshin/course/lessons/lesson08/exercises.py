"""Lesson 08's exercises."""

import math
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function, agrees
from arshin.shapley import kernel, wls
from arshin.shapley.kernel import all_masks, product_of_columns
from arshin.shapley.notation import Array, Predict


def height_formula(rows: Array) -> Array:
    """A height model in which four features interact, so that only the right weights will do."""
    age, _, kilo, male, waist = rows.T
    return 168 * (kilo / 80) ** 0.4 * (100 / waist) ** 0.5 * (1 + 0.04 * male) * (1 - age / 3000)


_TINY = (product_of_columns, np.array([2, 3, 4, 5]), np.array([[1, 1, 2, 1], [0, 2, 1, 3]]))
_PEOPLE = np.array(
    [
        [25, 1500, 90, 1, 94],
        [61, 700, 58, 0, 88],
        [35, 800, 66, 0, 79],
        [48, 2200, 104, 1, 118],
        [72, 450, 77, 1, 103],
    ]
)
_HEIGHTS = [(height_formula, _PEOPLE[0], _PEOPLE[1:]), (height_formula, _PEOPLE[1], _PEOPLE[2:])]


def _with_masks(second: list[int], third: list[int], base: int = 1) -> Function:
    equations = [[1, 0, 0, 0], [base, *second], [base, *third], [1, 1, 1, 1]]
    return lambda *values: np.linalg.solve(equations, values)


def _raufs(v_empty: float, v_kilo: float, v_age_kilo: float, v_full: float) -> Array:
    equations = [
        [1, 0, 0, 0],
        [1, 1, 0, 0],
        [1, 1, 1, 0],
        [1, 1, 1, 1],
    ]
    return np.linalg.solve(equations, [v_empty, v_kilo, v_age_kilo, v_full])


@exercise(
    cases=[(170, 177, 179, 180), (160, 158, 163, 171), (0, 1, 3, 7)],
    hint="Sütunların sırası belədir: baza dəyəri, yaş, gəlir, kilo. İkinci və üçüncü sətri sözlə "
    "oxuyun: onlar hansı koalisiyalardır?",
    why="Maska səhv olanda kod çox vaxt yenə işləyir, cəm də pozulmur. Ona görə qazancı həmişə "
    "maskanın özündən hesablayın, ikisini ayrı-ayrı yazmayın.",
    planted=_raufs,
    slips=[
        Slip(
            _with_masks([0, 0, 1], [1, 1, 0]),
            "İkinci sətir düzəldi. Üçüncüsü hələ də {yaş, gəlir} koalisiyasını göstərir.",
        ),
        Slip(
            _with_masks([0, 0, 1], [0, 1, 1]),
            "Üçüncü sətirdə {gəlir, kilo} yazmısınız. Yaş maskanın birinci rəqəmidir.",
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


left_side = exercise(
    cases=[(np.array([[0, 1, 1], [1, 1, 0]]),), (all_masks(3)[1:-1],), (all_masks(4)[1:-1],)],
    hint="Sonuncudan başqa bütün sütunlardan `last`-ı çıxın. Hər sətirdən öz ədədi çıxılsın deyə, "
    "`last` şaquli olmalıdır.",
    why="Sütunların sayı bir azaldı: sonuncu pay artıq məchul deyil. Son rəqəmi 0 olan maskaların "
    "əmsalları isə olduğu kimi qaldı.",
    slips=[
        Slip(
            lambda Z: Z[:, :-1] - Z[:, -1],
            "`last` üfüqi qalıb, numpy onu sütunlara paylamağa çalışır. `last[:, None]` yazın.",
        ),
        Slip(
            lambda Z: Z - Z[:, -1:],
            "Çıxma düzdür, amma sıfırlardan ibarət son sütun artıqdır: `Z[:, :-1]` ilə başlayın.",
        ),
        Slip(
            lambda Z: Z[:, :-1],
            "Son sütunu sadəcə atmısınız. Onu qalan sütunlardan çıxmaq lazımdır.",
        ),
        Slip(lambda Z: Z[:, -1:] - Z[:, :-1], "İşarə tərsdir: son rəqəm o birilərdən çıxılır."),
    ],
)(wls.left_side)

right_side = exercise(
    cases=[
        (np.array([[0, 1, 1], [1, 1, 0]]), np.array([178, 175]), 170, 10),
        (all_masks(3)[1:-1], np.array([177, 171, 178, 174, 179, 175]), 170, 10),
        (np.array([[0, 0, 0, 1], [1, 0, 1, 0], [1, 1, 0, 1]]), np.array([58, 61.5, 50]), 60, -7),
    ],
    hint="`v`-dən iki şey çıxılır: baza dəyəri hər tənlikdə, `total` isə yalnız `last`-ın 1 "
    "olduğu tənliklərdə. Bunun üçün `if` yox, vurma lazımdır.",
    why="Boş və tam koalisiya artıq hər tənlikdə nəzərə alınıb: biri `base`, o biri `total` ilə.",
    slips=[
        Slip(
            lambda Z, v, base, total: v - base,
            "Əvəzetmə yarımçıq qalıb: son rəqəmi 1 olan maskalarda `total` da sağa keçir.",
        ),
        Slip(
            lambda Z, v, base, total: v - Z[:, -1] * total,
            "Baza dəyərini çıxmağı unutmusunuz: paylar yalnız ondan artığını bölür.",
        ),
        Slip(
            lambda Z, v, base, total: v - base - total,
            "`total` hər tənlikdən yox, yalnız son rəqəmi 1 olanlardan çıxılır.",
        ),
        Slip(
            lambda Z, v, base, total: v - base - Z[:, -1:] * total,
            "Burada `[:, None]` lazım deyil: `v` də, `last` da bir cərgə ədəddir.",
        ),
        Slip(
            lambda Z, v, base, total: v - 170 - Z[:, -1] * 10,
            "170 və 10 yalnız dərzinin ədədləridir. Onların yerinə `base` və `total` yazın.",
        ),
        Slip(
            lambda Z, v, base, total: v - base + Z[:, -1] * total,
            "`total` sağ tərəfə keçəndə işarəsi dəyişir.",
        ),
    ],
)(wls.right_side)


def _with_last(last: Function) -> Function:
    """A solver that gives the last feature `last(total, others)`."""

    def solve(masks: Array, values: Array, weights: Array) -> tuple[float, Array]:
        base, phi = wls.solve_wls(masks, values, weights)
        return base, np.concatenate([phi[:-1], [last(phi.sum(), phi[:-1])]])

    return solve


solve_wls = exercise(
    cases=[
        (all_masks(3)[[0, 6, 3, 7]], np.array([170, 175, 178, 180]), np.ones(4)),
        (all_masks(3), np.array([170, 177, 171, 178, 174, 179, 175, 180]), np.ones(8)),
        (all_masks(2), np.array([10, 14, 11, 20]), np.array([math.inf, 3, 1, math.inf])),
        (all_masks(4), np.arange(16) ** 2 + 50, np.arange(16) % 3 + 1),
    ],
    hint="`total` sonuncu qazancla (`values[-1]`) `base`-in fərqidir. `others` üçün `A`, "
    "`y` və `w` hazırdır. Sonuncu pay üçün `total`-dan o birilərin cəmini çıxın.",
    why="Kernel SHAP-ın ən çətin yerini yazdınız. `shap` kitabxanası da məhz belə edir: sonuncu "
    "məchulu yox edir, qalanını çəkili ən kiçik kvadratlarla tapır.",
    slips=[
        Slip(
            lambda masks, values, weights: wls.solve_wls(masks, values, np.ones(len(masks))),
            "Çəkilər hesaba girməyib: `weighted_least_squares` funksiyasına `w` verin.",
        ),
        Slip(
            lambda masks, values, weights: wls.solve_wls(
                masks, np.append(values[:-1], values[-1] + values[0]), weights
            ),
            "`total` proqnozun özü yox, onun baza dəyərindən fərqidir.",
        ),
        Slip(
            lambda masks, values, weights: wls.solve_wls(
                masks, np.append(values[:-1], values.sum() + values[0]), weights
            ),
            "Qazancları toplamısınız. Payların cəmi isə tam koalisiyanın qazancı ilə baza "
            "dəyərinin fərqidir.",
        ),
        Slip(
            lambda masks, values, weights: wls.solve_wls(
                masks, np.append(values[:-1], 180), weights
            ),
            "180 yalnız Elçinin proqnozudur. Tam koalisiyanın qazancını `values`-dan götürün.",
        ),
        Slip(
            _with_last(lambda total, others: total - others),
            "Massivlər bir-birinə uyğun gəlmir. `others` üçün `weights` yox, `w` lazımdır; `last` "
            "isə bir ədəd olmalıdır: `total`-dan o birilərin cəmini çıxın.",
        ),
        Slip(
            _with_last(lambda total, others: total - others[-1]),
            "Sonuncu payı tapmaq üçün o biri payların hamısını çıxın: `others.sum()`.",
        ),
    ],
)(wls.solve_wls)


def _between_infinities(formula: Function) -> Function:
    return lambda M, s: math.inf if s in (0, M) else formula(M, s)


kernel_weight = exercise(
    cases=[(4, 2), (3, 1), (4, 1), (10, 7), (3, 0), (5, 5)],
    hint="Məxrəcdə üç vuruq var, birincisi `math.comb(M, s)`-dir. Hamısını bir mötərizəyə alın.",
    why="Çəki koalisiyada kimin olduğundan yox, yalnız onun ölçüsündən asılıdır. `s` və `M - s` "
    "üzvlü koalisiyaların çəkisi eynidir.",
    slips=[
        Slip(
            _between_infinities(lambda M, s: (M - 1) / math.comb(M, s) * s * (M - s)),
            "Məxrəci mötərizəyə alın: indi `s` və `M - s` surətə düşür.",
        ),
        Slip(
            _between_infinities(lambda M, s: (M - 1) / (s * (M - s))),
            "Bu, həmin ölçüdəki bütün koalisiyaların birgə çəkisidir. Onu koalisiyaların "
            "sayına bölün.",
        ),
        Slip(
            _between_infinities(lambda M, s: (M - 1) / math.comb(M, s)),
            "Yalnız koalisiyaların sayına bölmüsünüz. Ayrılan cütlərin sayı da məxrəcdə durur.",
        ),
        Slip(
            _between_infinities(lambda M, s: 1 / (math.comb(M, s) * s * (M - s))),
            "Nisbətlər düzdür, paylar da düz çıxardı. Amma düsturun surətində `M - 1` durur.",
        ),
        Slip(
            lambda M, s: (M - 1) / (math.comb(M, s) * s * (M - s)) if s else math.inf,
            "Tam koalisiyanı unutmusunuz: `s == M` olanda da məxrəc sıfırdır.",
        ),
    ],
)(kernel.kernel_weight)


coalition_value = exercise(
    cases=[
        (*_TINY, np.array([1, 0, 0, 1])),
        (*_TINY, np.zeros(4, int)),
        (*_TINY, np.ones(4, int)),
        (*_HEIGHTS[0], np.array([1, 1, 0, 1, 0])),
    ],
    hint="Üç addım: `np.where` ilə sətirləri qarışdırın, onları `predict`-ə verin, `.mean()` ilə "
    "proqnozların ədədi ortasını tapın.",
    why="Model dəyişmir, yalnız ona verilən sətirlər dəyişir. Boş maska baza dəyərini, tam maska "
    "isə proqnozun özünü verir.",
    slips=[
        Slip(
            lambda predict, x, background, mask: predict(np.where(mask, background, x)).mean(),
            "Maskanı tərs oxumusunuz: 1 olan yerdə `x`-in dəyəri qalmalıdır.",
        ),
        Slip(
            lambda predict, x, background, mask: predict(np.where(mask, x, background)),
            "Hər fon sətri üçün bir proqnoz aldınız. Onların ədədi ortasını götürmək qalıb.",
        ),
        Slip(
            lambda predict, x, background, mask: np.mean(np.where(mask, x, background)),
            "Qarışıq sətirləri modelə verməmisiniz. Bizə proqnozların ədədi ortası lazımdır.",
        ),
        Slip(
            lambda predict, x, rows, mask: predict(np.where(mask, x, [rows.mean(axis=0)]))[0],
            "Modelə fonun ədədi ortasını vermisiniz. «Orta adamın» proqnozu orta proqnoz deyil.",
        ),
        Slip(
            lambda predict, x, background, mask: predict(np.array([mask * x]))[0],
            "Naməlum əlaməti sıfır etmisiniz. Sıfır «bilmirəm» demək deyil; onu fondan götürün.",
        ),
    ],
)(kernel.coalition_value)


def _weighted_by(weight: Function) -> Function:
    """Kernel SHAP in which the mask z weighs `weight(z)`."""

    def explain(predict: Function, x: Array, background: Array) -> tuple[float, Array]:
        masks = all_masks(len(x))
        values = np.array([coalition_value(predict, x, background, z) for z in masks])
        return solve_wls(masks, values, np.array([weight(z) for z in masks]))

    return explain


kernel_shap = exercise(
    cases=[_TINY, *_HEIGHTS],
    hint="Birinci siyahıda `coalition_value`, ikincidə `kernel_weight` çağırılır; koalisiyanın "
    "ölçüsü `z.sum()`-dır.",
    why="Kernel SHAP-ı sıfırdan yazdınız. O, modeldən yalnız proqnoz istəyir, ona görə istənilən "
    "modellə işləyir.",
    slips=[
        Slip(
            _weighted_by(lambda z: 1),
            "Çəkilər bərabər çıxıb. Hər maskanın çəkisi onun ölçüsündən, yəni 1-lərin sayından "
            "asılıdır.",
        ),
        Slip(
            _weighted_by(lambda z: kernel_weight(len(z), len(z))),
            "Bütün çəkilər sonsuz çıxıb. Koalisiyanın ölçüsü `len(z)` yox, `z.sum()`-dır.",
        ),
        Slip(
            _weighted_by(lambda z: kernel_weight(len(z), z)),
            "Arqumentləri yoxlayın: `coalition_value` dövrdəki `z` maskasını, `kernel_weight` isə "
            "onun ölçüsünü istəyir.",
        ),
        Slip(
            lambda *inputs: kernel_shap(*inputs)[1],
            "Paylar düzdür, amma baza dəyəri itib. İkisini də qaytarın: `base, phi`.",
        ),
        Slip(
            lambda predict, x, background: kernel_shap(predict, x, background[:1]),
            "Fonun yalnız birinci sətri işlənib. Ədədi orta bütün sətirlər üzrə götürülməlidir.",
        ),
    ],
)(kernel.kernel_shap)


def phone_game(z: Array) -> Array:
    """12 cm more when the first three features are known; of a mask, or of each column."""
    return 170 + 12 * z[0] * z[1] * z[2]


def squared_total(z: Array) -> float:
    """A game in which every pair of features interacts."""
    return float(z @ np.arange(1, len(z) + 1)) ** 2


# All of the lesson's bag, between the empty mask and the full one.
_BAG = np.repeat(all_masks(4), 1 + all_masks(4).sum(axis=1) % 2, axis=0)


def _twice_weighted(game: Function, masks: Array) -> tuple[float, Array]:
    M = masks.shape[1]
    values = np.array([game(z) for z in masks])
    weights = np.array([kernel_weight(M, z.sum()) for z in masks])
    return solve_wls(masks, values, weights)


def _inversely_weighted(game: Function, masks: Array) -> tuple[float, Array]:
    weights = np.array([1 / kernel_weight(len(z), z.sum()) for z in masks])
    return solve_wls(masks, np.array([game(z) for z in masks]), weights)


@exercise(
    cases=lambda: [
        (phone_game, _BAG),
        (phone_game, kernel.random_masks(5, 40, np.random.default_rng(0))),
        (squared_total, kernel.random_masks(6, 60, np.random.default_rng(0))),
    ],
    hint="{yaş} maskası torbada onsuz da iki dəfə var. Üstəlik, çəkisi də ikiqat olsa, neçə dəfə "
    "sayılar? Bütün tənliklərə eyni çəkini `np.ones(len(masks))` verir.",
    why="Lazım olan 2 : 1 nisbətini torba özü yaradır. Rauf kernel çəkisini də tətbiq edib "
    "nisbəti 4 : 1 etmişdi. Çəki ya seçmədə, ya da tənlikdə olmalıdır, ikisində birdən yox.",
    planted=_twice_weighted,
    slips=[
        Slip(
            _inversely_weighted,
            "Çəkinin tərsi torbanın işini puça çıxarır: bütün koalisiyalar bərabər sayılır və "
            "telefon yenə 0.75 sm alır.",
        ),
    ],
)
def sampled_shap(game: Function, masks: Array) -> tuple[float, Array]:
    values = np.array([game(z) for z in masks])
    weights = np.ones(len(masks))
    return solve_wls(masks, values, weights)


def total_of_columns(rows: Array) -> Array:
    """A model in which every feature has a share."""
    return rows.sum(axis=1)


def _judge_explanation(result: Any, *case: Any) -> str | None:
    base, phi = kernel.kernel_shap(*case)
    if agrees(result, (base, phi)):
        return None
    return f"baza dəyəri `{base:g}`, paylar isə `{phi.round(3).tolist()}` olmalıdır."


def _ten_features_only(predict: Predict, x: Array, background: Array) -> tuple[float, Array]:
    import shap

    explainer = shap.KernelExplainer(predict, background)
    return explainer.expected_value, explainer.shap_values(x)


@exercise(
    cases=lambda: [
        (product_of_columns, np.array([2.0, 3]), np.array([[1.0, 1]])),
        _HEIGHTS[0],
        (total_of_columns, np.arange(1.0, 12), np.zeros((1, 11))),
    ],
    hint="`shap.KernelExplainer` modeli və fonu alır. Payları onun `shap_values` metodu verir; "
    "onu izah edəcəyiniz sətirlə və `l1_reg=False` ilə çağırın.",
    why="`kernel_shap` da eyni cavabı verir, on birinci əlamət də itmədi.",
    judge=_judge_explanation,
    slips=[
        Slip(
            _ten_features_only,
            "Kitabxana yalnız on əlamət saxlayıb. `shap_values` metoduna `l1_reg=False` verin.",
        ),
        Slip(
            lambda *case: kernel.kernel_shap(*case)[1],
            "Paylar düzdür. Onlardan əvvəl baza dəyərini də qaytarın.",
        ),
    ],
    notebook_only=True,
)
def library_shap(predict: Predict, x: Array, background: Array) -> tuple[float, Array]:
    import shap

    explainer = shap.KernelExplainer(predict, background)
    return explainer.expected_value, explainer.shap_values(x, l1_reg=False)
