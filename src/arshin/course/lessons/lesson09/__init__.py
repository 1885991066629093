"""Lesson 09: the number of coalitions, pairing, standard errors and the background."""

from collections import Counter
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.course.lessons.lesson09.data import Array, load_people, make_game, random_masks
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


@exercise(
    cases=[(100, 0.4, 0.2), (2048, 0.05, 0.005), (500, 0.3, 0.2), (900, 0.1, 0.3)],
    hint="Əvvəlcə xətanın neçə dəfə azalmalı olduğunu tapın. İki dəfə azaltmaq dörd dəfə çox "
    "koalisiya istəyirsə, üç dəfə azaltmaq neçə dəfə çox istəyər?",
    why="Xəta koalisiya sayının kökü ilə azalır, ona görə xətaların nisbəti kvadrata yüksəlir.",
    slips=[
        Slip(
            lambda nsamples, error, wanted: nsamples * error / wanted,
            "Xətanı koalisiya sayına tərs mütənasib götürmüsünüz, o isə sayın kökü ilə azalır.",
        ),
        Slip(
            lambda nsamples, error, wanted: nsamples * (error / wanted) ** 0.5,
            "Düsturda kök altında `nsamples` durur. Kökdən qurtarmaq üçün kvadrata yüksəldin.",
        ),
        Slip(
            lambda nsamples, error, wanted: nsamples * (wanted / error) ** 2,
            "Nisbət tərsinədir: kiçik xəta daha çox koalisiya istəyir.",
        ),
        Slip(
            lambda nsamples, error, wanted: (error / wanted) ** 2,
            "Büdcənin neçə dəfə artacağını tapmısınız. Onu `nsamples`-a vurmaq qalıb.",
        ),
    ],
)
def needed_nsamples(nsamples: int, error: float, wanted: float) -> float:
    return nsamples * (error / wanted) ** 2


def _judge_pairs(result: Any, M: int, n: int, seed: int) -> str | None:
    masks = np.asarray(result, dtype=float)
    if masks.shape != (n, M):
        return f"massivin forması `{(n, M)}` olmalıdır, sizdə `{masks.shape}` alındı."
    if not np.isin(masks, [0, 1]).all():
        return "maskada yalnız 0 və 1 ola bilər."
    if Counter(map(tuple, masks)) != Counter(map(tuple, 1 - masks)):
        return "bəzi maskaların tamamlayıcısı yoxdur."
    if not Counter(map(tuple, random_masks(M, n // 2, seed))) <= Counter(map(tuple, masks)):
        return "maskaların yarısını `random_masks` verilən `seed` ilə çəkməlidir."
    return None


def _with_second_half(partner: Function, share: int = 2) -> Function:
    def masks(M: int, n: int, seed: int) -> Array:
        half = random_masks(M, n // share, seed)
        return np.vstack([half, partner(half)])

    return masks


@exercise(
    cases=[(5, 6, 0), (12, 64, 1), (7, 2, 5)],
    hint="`n // 2` maska çəkin. Tamamlayıcıda sıfırlar bir, birlər sıfır olur; bunu bütün massiv "
    "üçün bir çıxma əməli edir.",
    why="Xərc dəyişmədi, amma indi hər əlamət maskaların düz yarısında iştirak edir və ikili "
    "təsirlərin xətası hər cütün içində silinir.",
    judge=_judge_pairs,
    slips=[
        Slip(
            _with_second_half(lambda half: 1 - half, share=1),
            "Büdcəni iki dəfə aşmısınız: tamamlayıcılar da `n`-ə daxildir.",
        ),
        Slip(
            _with_second_half(lambda half: half - 1),
            "Çıxmanın sırası tərsinədir: maskadan 1-i yox, 1-dən maskanı çıxın.",
        ),
        Slip(
            _with_second_half(lambda half: ~half),
            "`~` yalnız `True` və `False` üçün «deyil» deməkdir; 0-ı −1, 1-i isə −2 edir.",
        ),
        Slip(
            _with_second_half(lambda half: half[:, ::-1]),
            "Maskanı sondan əvvələ oxumusunuz. Tamamlayıcıda sıra qalır, 0 ilə 1 dəyişir.",
        ),
    ],
)
def paired_masks(M: int, n: int, seed: int) -> Array:
    half = random_masks(M, n // 2, seed)
    return np.vstack([half, 1 - half])


def _product(rows: Array) -> Array:
    return rows[:, 0] * rows[:, 1]


def _largest(rows: Array) -> Array:
    return rows.max(axis=1)


@exercise(
    cases=[
        (_product, np.array([[0, 0], [2, 4]])),
        (_largest, np.array([[1, 9], [8, 2], [3, 1]])),
        (_product, np.array([[1, 5], [2, 1], [9, 3]])),
    ],
    hint="Burada iki əməl var: orta götürmək və proqnoz vermək. Hansı əvvəl gəlməlidir?",
    why="Baza dəyəri boş koalisiyanın qazancı, yəni proqnozların ortasıdır. Ortanın proqnozu ilə "
    "onun eyni çıxacağına yalnız xətti modeldə zəmanət var.",
    planted=lambda predict, background: predict(background.mean(axis=0, keepdims=True))[0],
    slips=[
        Slip(
            lambda predict, background: predict(background)[0],
            "Bu, yalnız birinci fon sətrinin proqnozudur. Hamısının ortası lazımdır.",
        ),
        Slip(
            lambda predict, background: predict(background),
            "Proqnozlar düzdür, onların ortasını götürmək qalıb.",
        ),
    ],
)
def base_value(predict: Function, background: Array) -> float:
    return predict(background).mean()


@exercise(
    cases=[
        (np.array([2, 10]), np.array([5, 1]), np.array([[0, 1], [2, 3]])),
        (np.array([1, -3, 0]), np.array([4, 4, 4]), np.array([[1, 2, 3]])),
        (np.array([0.5, 2]), np.array([0, 7]), np.array([[1, 7], [2, 7], [9, 7]])),
    ],
    hint="Əlamət koalisiyaya qoşulanda fondakı ədədin yerinə `x`-dəki gəlir. Proqnoz nə qədər "
    "dəyişir? Fon üzrə orta götürün: `background.mean(axis=0)` hər sütunun ortasını verir.",
    why="Pay əmsalın özü deyil: əmsal böyük olsa da, dəyər fonun ortasına bərabərdirsə, pay "
    "sıfırdır.",
    slips=[
        Slip(
            lambda a, x, background: a * x,
            "Fonu unutmusunuz. Əlamət naməlum olanda sıfır olmur, fondan götürülür.",
        ),
        Slip(
            lambda a, x, background: a * (x - background),
            "Bunlar hər fon sətrinə nisbətən paylardır. Sətirlər üzrə ortanı götürmək qalıb.",
        ),
        Slip(
            lambda a, x, background: a * (background.mean(axis=0) - x),
            "İşarələr tərsinədir: əlamət qoşulanda fondakı ədəd gedir, `x`-dəki gəlir.",
        ),
        Slip(
            lambda a, x, background: a * (x - background.mean()),
            "Bütün cədvəlin ortasını götürmüsünüz. Hər sütunun öz ortası lazımdır: `axis=0`.",
        ),
        Slip(
            lambda a, x, background: a @ (x - background.mean(axis=0)),
            "Bu, payların cəmidir: `@` vurub toplayır. Hər pay ayrıca qalsın deyə `*` yazın.",
        ),
    ],
)
def linear_shap(a: Array, x: Array, background: Array) -> Array:
    return a * (x - background.mean(axis=0))
