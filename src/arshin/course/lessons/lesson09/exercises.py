"""Lesson 09's exercises."""

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.shapley import sampling
from arshin.shapley.notation import Array


def _product(rows: Array) -> Array:
    return rows[:, 0] * rows[:, 1]


def _average_person(predict: Function, background: Array) -> float:
    average = background.mean(axis=0)
    return predict(np.array([average]))[0]


def _largest(rows: Array) -> Array:
    return rows.max(axis=1)


@exercise(
    cases=[
        (_product, np.array([[0, 0], [2, 4]])),
        (_largest, np.array([[1, 9], [8, 2], [3, 1]])),
        (_product, np.array([[1, 5], [2, 1], [9, 3]])),
    ],
    hint="Burada iki əməl var: orta qiyməti tapmaq və proqnoz vermək. Hansı əvvəl gəlməlidir?",
    why="Baza dəyəri boş koalisiyanın qazancı, yəni proqnozların orta qiymətidir. «Orta adam»ın "
    "proqnozu ilə onun eyni çıxacağına yalnız xətti modeldə zəmanət var.",
    planted=_average_person,
    slips=[
        Slip(
            lambda predict, background: predict(background)[0],
            "Bu, yalnız birinci fon sətrinin proqnozudur. Hamısının orta qiyməti lazımdır.",
        ),
        Slip(
            lambda predict, background: predict(background),
            "Proqnozlar düzdür, onların orta qiymətini tapmaq qalıb.",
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
    "dəyişir? `background.mean(axis=0)` fonda hər sütunun orta qiymətini verir.",
    why="Pay əmsalın özü deyil: əmsal böyük olsa da, dəyər fondakı orta qiymətə bərabərdirsə, "
    "pay sıfırdır.",
    slips=[
        Slip(
            lambda a, x, background: a * x,
            "Fonu unutmusunuz. Əlamət naməlum olanda sıfır olmur, fondan götürülür.",
        ),
        Slip(
            lambda a, x, background: a * (x - background),
            "Bunlar hər fon sətrinə nisbətən paylardır. Onların orta qiymətini tapmaq qalıb.",
        ),
        Slip(
            lambda a, x, background: a * (background.mean(axis=0) - x),
            "İşarələr tərsinədir: əlamət qoşulanda fondakı ədəd gedir, `x`-dəki gəlir.",
        ),
        Slip(
            lambda a, x, background: a * (x - background.mean()),
            "Bütün cədvəldən bir ədəd alındı. Hər sütunun öz orta qiyməti lazımdır: `axis=0`.",
        ),
        Slip(
            lambda a, x, background: a @ (x - background.mean(axis=0)),
            "Bu, payların cəmidir: `@` vurub toplayır. Hər pay ayrıca qalsın deyə `*` yazın.",
        ),
    ],
)
def linear_shap(a: Array, x: Array, background: Array) -> Array:
    return a * (x - background.mean(axis=0))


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
            "Xəta sayın kökü ilə azalır. Kökdən qurtarmaq üçün kvadrata yüksəldin.",
        ),
        Slip(
            lambda nsamples, error, wanted: nsamples * (wanted / error) ** 2,
            "Nisbət tərsinədir: kiçik xəta daha çox koalisiya istəyir.",
        ),
        Slip(
            lambda nsamples, error, wanted: (error / wanted) ** 2,
            "Sayın neçə dəfə artacağını tapmısınız. Onu `nsamples`-a vurmaq qalıb.",
        ),
    ],
)
def needed_nsamples(nsamples: int, error: float, wanted: float) -> float:
    return nsamples * (error / wanted) ** 2


def _paired_with(partner: Function) -> Function:
    return lambda masks: np.vstack([masks[:-1], partner(masks[1:-1]), masks[-1]])


pair_up = exercise(
    cases=[
        (np.array([[0, 0, 0], [1, 0, 0], [1, 1, 1]]),),
        (np.array([[0, 0, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1], [1, 1, 1, 1]]),),
        (np.array([[0, 0, 0], [0, 1, 1], [0, 1, 0], [0, 1, 1], [1, 1, 1]]),),
    ],
    hint="Tamamlayıcıda sıfırlar bir, birlər sıfır olur; bunu bütün cədvəl üçün bir çıxma əməli "
    "edir. Tam koalisiya `masks`-ın sonuncu sətridir.",
    why="İndi hər əlamət maskaların düz yarısında iştirak edir, ikili təsirlərdən gələn xətalar "
    "isə hər cütün içində bir-birini yox edir.",
    slips=[
        Slip(
            _paired_with(lambda drawn: drawn - 1),
            "Çıxmanın sırası tərsinədir: maskadan 1-i yox, 1-dən maskanı çıxın.",
        ),
        Slip(
            _paired_with(lambda drawn: ~drawn),
            "`~` yalnız `True` və `False` üçün «deyil» deməkdir; 0-ı −1, 1-i isə −2 edir.",
        ),
        Slip(
            _paired_with(lambda drawn: drawn[:, ::-1]),
            "Maskanı sondan əvvələ oxumusunuz. Tamamlayıcıda sıra qalır, 0 ilə 1 dəyişir.",
        ),
        Slip(
            lambda masks: np.vstack([masks[:-1], 1 - masks, masks[-1]]),
            "Boş və tam koalisiya təkrar düşdü. Yalnız `drawn`-ın tamamlayıcıları lazımdır.",
        ),
    ],
)(sampling.pair_up)


@exercise(
    cases=[
        (np.array([5.0, 5.1, 4.9]), np.array([3.0, 6.5, 5.0])),
        (np.array([1.0, 4.0, 2.5]), np.array([2.9, 3.1, 3.0])),
        (np.array([-6.0, -6.1, -5.9, -6.0]), np.array([-7.0, -6.2, -6.9, -6.3])),
        (np.array([9.0, 2.0, 4.0]), np.array([1.0, 2.0, 1.5])),
    ],
    hint="Xəta payın böyüklüyündə yox, təkrardan təkrara nə qədər oynamasındadır. Hər massivin "
    "ən böyük və ən kiçik ədədinin fərqini və ya standart kənarlaşmasını tutuşdurun.",
    why="Hazır resept yoxdur: iki xətanı ölçün və böyüyünü azaldın. Bunun üçün düz cavabı bilmək "
    "də lazım deyil.",
    slips=[
        Slip(
            lambda new_seed, new_background: what_to_grow(new_background, new_seed),
            "Tərsinədir: pay hansı təkrarlarda çox oynayırsa, böyük xəta da oradadır.",
        ),
        Slip(
            lambda new_seed, new_background: "fon",
            "Bu dərsin misalında belə idi, amma hər modeldə belə olmur. Ədədlərə baxın.",
        ),
        Slip(
            lambda new_seed, new_background: (
                "fon" if new_background.mean() > new_seed.mean() else "nsamples"
            ),
            "Payların orta qiymətini tutuşdurmusunuz. Xətanı isə onların səpələnməsi göstərir.",
        ),
    ],
)
def what_to_grow(new_seed: Array, new_background: Array) -> str:
    coalition_spread = new_seed.max() - new_seed.min()
    background_spread = new_background.max() - new_background.min()
    if background_spread > coalition_spread:
        return "fon"
    return "nsamples"
