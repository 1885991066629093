"""Lesson 09a's exercises."""

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.shapley.notation import Array

_AREAS = np.array([40, 50, 60, 80, 90, 100])
_PRICES = np.array([70, 80, 90, 150, 160, 230])


def _residuals(x: Array, y: Array, cut: float) -> Array:
    return y - np.where(x <= cut, y[x <= cut].mean(), y[x > cut].mean())


@exercise(
    cases=[
        (np.array([1, 2, 3, 4]), np.array([10, 14, 30, 40]), 2.5),
        (_AREAS, _PRICES, 70),
        (_AREAS, _PRICES, 55),
        (np.array([9, 2, 7, 4, 5]), np.array([8, 1, 6, 5, 3]), 5),
    ],
    hint="Sağ qrupu `x > cut` maskası seçir. Onun qalıqlarını da sol qrupdakı kimi, amma öz orta "
    "qiymətinə görə hesablayın.",
    why="Hər qrup öz orta qiyməti ilə müqayisə olunur. Qrupun içindəki qiymətlər bir-birinə nə "
    "qədər yaxındırsa, sual o qədər yaxşıdır.",
    slips=[
        Slip(
            lambda x, y, cut: (np.where(x <= cut, _residuals(x, y, cut), y - y.mean()) ** 2).sum(),
            "Sağ qrupu hamının orta qiyməti ilə yox, öz orta qiyməti ilə müqayisə edin.",
        ),
        Slip(
            lambda x, y, cut: ((y - y[x <= cut].mean()) ** 2).sum(),
            "Sağ qrupdan sol qrupun orta qiymətini çıxmısınız. Onun öz orta qiyməti var.",
        ),
        Slip(
            lambda x, y, cut: (_residuals(x, y, cut)[x <= cut] ** 2).sum(),
            "Sağ qrupun xətası sıfır çıxdı: qalıqları toplamazdan əvvəl kvadrata yüksəldin.",
        ),
        Slip(
            lambda x, y, cut: (
                y[x <= cut].var() * (x <= cut).sum() + y[x >= cut].var() * (x >= cut).sum()
            ),
            "Düz sərhəddəki mənzil iki qrupa da düşdü. O, solda qalır: `>=` yox, `>` yazın.",
        ),
    ],
)
def split_error(x: Array, y: Array, cut: float) -> float:
    left = y[x <= cut]
    right = y[x > cut]
    left_error = ((left - left.mean()) ** 2).sum()
    right_error = ((right - right.mean()) ** 2).sum()
    return left_error + right_error


@exercise(
    cases=[(90, 5, 1), (90, 5, 0), (50, 5, 1), (50, 15, 0), (120, 25, 1), (70, 10, 0), (60, 11, 1)],
    hint="Kiçik mənzildən metro soruşulur. Şəkildə «hə» budağı sağa gedir: metroya yol 10 "
    "dəqiqədən çoxdursa, qiymət hansı yarpaqdadır?",
    why="Ağac iç-içə yazılmış `if`-lərdən başqa bir şey deyil. `fit` sadəcə bu sualları və "
    "ədədləri bizim əvəzimizə seçir.",
    slips=[
        Slip(
            lambda area, minutes, renovated: broker_price(area, 21 - minutes, renovated),
            "Metro budaqları tərsinədir: metrodan uzaq mənzil ucuzdur.",
        ),
        Slip(
            lambda area, minutes, renovated: broker_price(area, 20 - minutes, renovated),
            "Şərt tərsinədir: 80 minlik yarpağa yolu 10 dəqiqədən çox olanlar düşür.",
        ),
        Slip(
            lambda area, minutes, renovated: broker_price(area, minutes, 1 - renovated),
            "Təmir budaqları tərsinədir: təmirli mənzil bahadır.",
        ),
        Slip(
            lambda area, minutes, renovated: broker_price(area, minutes + 0.5, renovated),
            "Düz 10 dəqiqə «10-dan çox» deyil: `>=` yox, `>` yazın.",
        ),
        Slip(
            lambda area, minutes, renovated: broker_price(area, minutes - 4, renovated),
            "Cədvəldə yalnız 5 və 15 dəqiqə var idi, ağac isə istənilən mənzilə cavab verir. "
            "Sərhədi şəkildən götürün.",
        ),
    ],
)
def broker_price(area: float, minutes: float, renovated: int) -> int:
    if area > 70:
        if renovated == 1:
            return 240
        return 160
    if minutes > 10:
        return 80
    return 120


def stump(x: Array, y: Array) -> Array:
    """The notebook's function of this name, for the solution that builds on it."""
    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    return y - _residuals(x, y, min(cuts, key=lambda cut: split_error(x, y, cut)))


def _first_round(x: Array, y: Array, rate: float) -> Array:
    return y.mean() + rate * stump(x, y - y.mean())


@exercise(
    cases=[
        (_AREAS, _PRICES, 0.5),
        (np.array([1, 2, 3, 4]), np.array([0, 8, 8, 24]), 1),
        (np.array([5, 1, 3, 8, 9]), np.array([4, 1, 9, 30, 20]), 0.3),
    ],
    hint="İkinci ağac birinci raunddan sonra qalan səhvi öyrənir: `y`-dən `first`-i çıxın. Onun "
    "cavabını `rate`-ə vurub `first`-in üstünə gəlin.",
    why="Hər raund eyni iki sətirdir: qalığı tap, ağacın düzəlişinin bir hissəsini əlavə et. "
    "Onları dövrə salsanız, istənilən sayda ağacı olan boosting alınar.",
    slips=[
        Slip(
            lambda x, y, rate: _first_round(x, y, rate) + rate * stump(x, y - y.mean()),
            "İkinci ağaca köhnə qalıqları vermisiniz. Qalıqlar birinci raunddan sonra dəyişib.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + stump(x, y - first),
            "İkinci ağacın düzəlişini də `rate`-ə vurun.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + rate * stump(x, first - y),
            "Qalığın işarəsi tərsinədir: həqiqi qiymətdən proqnoz çıxılır.",
        ),
        Slip(
            lambda x, y, rate: y.mean() + rate * stump(x, y - _first_round(x, y, rate)),
            "Birinci ağacın işi itdi. Düzəlişi `start`-ın yox, `first`-in üstünə gəlin.",
        ),
        Slip(
            lambda x, y, rate: _first_round(x, y, rate) + rate * stump(x, y),
            "İkinci ağac qiymətlərin özünü yox, qalıqları öyrənməlidir.",
        ),
        Slip(
            lambda x, y, rate: (first := _first_round(x, y, rate)) + rate * (y - first),
            "Qalıqların özünü əlavə etmisiniz. Düzəlişi onları öyrənən kötük verir: `stump`.",
        ),
    ],
)
def two_rounds(x: Array, y: Array, rate: float) -> Array:
    start = y.mean()
    first = start + rate * stump(x, y - start)
    residuals = y - first
    return first + rate * stump(x, residuals)


def _sigmoid(u: float) -> float:
    return 1 / (1 + np.exp(-u))


def _summed_chances(start: float, steps: Array) -> float:
    chances = 1 / (1 + np.exp(-steps))
    return 1 / (1 + np.exp(-start)) + chances.sum()


@exercise(
    cases=[(-2, np.array([1.5, 0.5])), (0, np.array([0, 0, 0])), (1, np.array([-0.4, 2, 0.3]))],
    hint="Toplamaq yalnız log-odds şkalasında olar. Əvvəlcə hər şeyi toplayın, ehtimala isə ən "
    "sonda, bir dəfə çevirin.",
    why="Ayrıca bir ağacın düzəlişi ehtimal deyil. Heç nəyi dəyişməyən 0 düzəlişi də siqmoiddən "
    "keçəndə 50% olardı.",
    planted=_summed_chances,
    slips=[
        Slip(lambda start, steps: _sigmoid(steps.sum()), "Başlanğıc ədəd, yəni `start` unudulub."),
        Slip(
            lambda start, steps: start + steps.sum(),
            "Bu, log-odds-dur. Onu siqmoidlə ehtimala çevirmək qalıb.",
        ),
        Slip(
            lambda start, steps: _sigmoid(start + steps.mean()),
            "Orta qiyməti meşə götürür. Boosting-də düzəlişlər toplanır.",
        ),
        Slip(
            lambda start, steps: _sigmoid(start - steps.sum()),
            "Mənfi işarəsi yalnız `start`-a aid oldu. Bütün cəmi mötərizəyə alın.",
        ),
        Slip(
            lambda start, steps: _sigmoid(-start - steps.sum()),
            "«Yox» cavabının ehtimalı alındı: `np.exp`-in içində mənfi işarəsi olmalıdır.",
        ),
    ],
)
def boosted_chance(start: float, steps: Array) -> float:
    u = start + steps.sum()
    return 1 / (1 + np.exp(-u))


@exercise(
    cases=[
        (np.array([20, 55, 100, 300]), _AREAS),
        (np.array([40, 41, 101]), _AREAS),
        (np.array([35, 64, 150, 29]), np.array([120, 30, 64, 75])),
    ],
    hint="Təlimdəki iki mənzilin arasına düşən sahəyə ağac qonşularına baxıb cavab verir. Hansı "
    "mənzillərin bir tərəfində heç bir qonşu yoxdur? İki maskanı `|` ilə birləşdirin.",
    why="Təlimdə gördüyü aralıqdan kənarda ağac, meşə və boosting kənardakı yarpağın ədədini "
    "təkrarlayır, özü də xəbərdarlıq etmədən. Bu yoxlamanı modelin əvəzinə siz etməlisiniz.",
    slips=[
        Slip(
            lambda areas, seen: areas > seen.max(),
            "Böyük mənzillər düzdür. Bəs təlimdəkilərin hamısından kiçik olanlar?",
        ),
        Slip(
            lambda areas, seen: ~np.isin(areas, seen),
            "Hər yeni sahəni göndərsəniz, model nəyə lazımdır? Aradakı sahələrə o, cavab verir.",
        ),
        Slip(
            lambda areas, seen: (areas <= seen.min()) | (areas >= seen.max()),
            "Ən kiçik və ən böyük mənzilin özünü model görüb: onları göndərmək lazım deyil.",
        ),
        Slip(
            lambda areas, seen: (areas >= seen.min()) & (areas <= seen.max()),
            "Tərsinədir: `True` modelə etibar etmədiyimiz mənzillərin yerində durmalıdır.",
        ),
        Slip(
            lambda areas, seen: np.zeros(len(areas)),
            "Heç bir mənzil seçilmədi. Sahə eyni anda həm çox kiçik, həm də çox böyük ola bilməz: "
            "`&` yox, `|` lazımdır.",
        ),
    ],
)
def needs_appraiser(areas: Array, seen: Array) -> Array:
    return (areas < seen.min()) | (areas > seen.max())
