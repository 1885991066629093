"""Lesson 02's exercises."""

import math
from collections.abc import Sequence

from arshin.course.exercise import Slip, exercise


@exercise(
    cases=[([3, 6],), ([4, 4, 4],), ([1, 2, 4, 4],), ([0.1, 0.9],), ([7],), ([5, 0, 2],)],
    hint="Dövrdə `total`-a hər ədədin tərsini əlavə edin. Ədədlərin sayı `len(values)` olur. "
    "Sıfırın tərsi yoxdur, ona görə bölməzdən əvvəl `0 in values` şərtini yoxlayın.",
    why="Yolun bir hissəsində sürət sıfırdırsa, karvan heç vaxt çatmır: orta sürət də sıfırdır.",
    slips=[
        Slip(
            lambda values: 0 if 0 in values else sum(values) / len(values),
            "Bu, ədədi ortadır. Harmonik ortada ədədlərin özü yox, tərsləri toplanır.",
        ),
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
            "Tərslərin ədədi ortasını tapmısınız. Bir addım qalıb: onun da tərsini götürün.",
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
    total = 0.0  # tərslərin cəmi
    for x in values:
        total += 1 / x
    return len(values) / total


@exercise(
    cases=[(1, 2, "litr"), (1, 2, "pul"), (1.1, 1.6, "pul"), (1.1, 1.6, "litr")],
    hint="Xərclənən pulu alınan litrlərin sayına bölün. Benzinin litri əvvəl 1, sonra 2 manat "
    "olsun. Hər dəfə 20 litr alan cəmi nə qədər pul verir? "
    "Hər dəfə 20 manat verən cəmi neçə litr alır?",
    why="Qiymət pulun litrə nisbətidir. Məxrəclər (litr) eyni olanda ədədi orta, surətlər (pul) "
    "eyni olanda harmonik orta alınır. Karvan məsələsində də surətlər (yollar) eyni idi.",
    slips=[
        Slip(
            lambda a, b, same: (a + b) / 2,
            "Benzin ucuz olanda eyni pula daha çox litr düşür: cavab aşağı qiymətə meyil "
            "etməlidir.",
        ),
        Slip(
            lambda a, b, same: harmonic([a, b]),
            "Litrlər eyni olanda hər iki qiymətin təsiri bərabərdir: orada harmonik orta yaramır.",
        ),
        Slip(
            lambda a, b, same: litre_price(a, b, "pul" if same == "litr" else "litr"),
            "İki vərdişin yerini dəyişmisiniz. Karvan məsələsində surətlər eyni idi; burada surət "
            "puldur.",
        ),
        Slip(
            lambda a, b, same: (a + b) / 2 if same == "litr" else math.sqrt(a * b),
            "Həndəsi orta bir-birinə vurulan ədədlər üçündür. Burada isə litrlər toplanır.",
        ),
    ],
)
def litre_price(a: float, b: float, same: str) -> float:
    if same == "litr":
        return (a + b) / 2
    return 2 / (1 / a + 1 / b)


@exercise(
    cases=[(10, 15, 10), (18, 162, 2), (5, 0, 0), (0, 3, 2)],
    hint="Precision `tp / (tp + fp)`, recall `tp / (tp + fn)` kəsridir. Surətləri bir-biri ilə, "
    "məxrəcləri də bir-biri ilə toplayın.",
    why="Bu düstur cihaz heç bir oğru tutmayanda da işləyir və 0 verir. `2PR / (P + R)` "
    "düsturunda isə həmin halda məxrəc sıfır olardı.",
    slips=[
        Slip(
            lambda tp, fp, fn: (tp / (tp + fp) + tp / (tp + fn)) / 2,
            "Bu, ədədi ortadır. Kəsrlərin özünü yox, surətlərini və məxrəclərini toplayın.",
        ),
        Slip(
            lambda tp, fp, fn: tp / (tp + fp + fn),
            "Tutulan oğruları bir dəfə saymısınız. Şəkildə mavi nöqtələr hər iki qrupda var.",
        ),
        Slip(
            lambda tp, fp, fn: 2 * tp / (tp + fp + fn),
            "Surət düzdür. Mavi nöqtələr məxrəcdə də iki dəfə sayılmalıdır.",
        ),
        Slip(
            lambda tp, fp, fn: tp / (2 * tp + fp + fn),
            "Məxrəcləri toplamısınız, surətləri isə yox.",
        ),
        Slip(
            lambda tp, fp, fn: 2 / ((tp + fp) / tp + (tp + fn) / tp),
            "Harmonik orta düzdür, amma `tp` sıfır olanda sıfıra bölürsünüz. Şəkildəki kimi "
            "birbaşa sayları toplayın.",
        ),
    ],
)
def f1_from_counts(tp: int, fp: int, fn: int) -> float:
    return 2 * tp / (2 * tp + fp + fn)


@exercise(
    cases=[(0.4, 0.5), (0.9, 0.8), (0.5, 0.5), (0.5, 0.8)],
    hint="`1 / P`-ni bərabərliyin o biri tərəfinə keçirin. F1-in yerinə `goal` yazın.",
    why="Precision 0.4 olanda F1-i 0.5-ə çatdırmaq üçün 2/3 recall bəsdir. Precision 0.5 olanda "
    "isə F1-i 0.8-ə çatdırmaq üçün recall 2 olmalıdır, bu da mümkün deyil. Metrikalardan biri "
    "zəif qaldıqca o biri F1-i xilas edə bilmir.",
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
    inverse = 2 / goal - 1 / precision  # 1 / R
    return 1 / inverse
