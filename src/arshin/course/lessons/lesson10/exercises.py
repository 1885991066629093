"""Lesson 10's exercises."""

from math import inf, prod
from typing import Any

import numpy as np

from arshin.course.exercise import Slip, exercise
from arshin.shapley import leaf
from arshin.shapley.exact import shapley_values
from arshin.shapley.notation import Array

leaf_game = exercise(
    cases=[
        (240, [1, 1], [0.5, 0.5], {0}),
        (160, [1, 0], [0.5, 0.5], set()),
        (160, [1, 0], [0.5, 0.5], {1}),
        (60, [1, 0, 1], [0.5, 0.25, 0.8], {0, 2}),
    ],
    hint="Əlamət koalisiyadadırsa, cavabı bilirik: qapı ya tam açıqdır, ya bağlı. Deyilsə, "
    "gələnlərin yalnız bir hissəsi keçir. Hansı siyahı hansını deyir?",
    why="Yarpağın oyunu bir hasildir. Nə modeli çağırdıq, nə də qarışıq sətirlər düzəltdik.",
    slips=[
        Slip(
            lambda q, a, p, S: leaf.leaf_game(q, p, a, S),
            "Yerləri dəyişik düşüb: məlum əlamətə `a[j]`, naməluma `p[j]` aiddir.",
        ),
        Slip(
            lambda q, a, p, S: q * prod(a[j] for j in S),
            "Naməlum əlamətin qapısından hamı yox, gələnlərin `p[j]` hissəsi keçir.",
        ),
        Slip(
            lambda q, a, p, S: leaf.leaf_game(q, np.ones(len(a)), p, S),
            "Məlum əlamət qapını bağlaya da bilər: 1 yox, `a[j]` yazın.",
        ),
    ],
)(leaf.leaf_game)


@exercise(
    cases=[
        (240, 1, 1, 0.5, 0.5),
        (120, 0, 1, 0.5, 0.5),
        (100, 1, 1, 0.5, 0.8),
        (-8, 1, 0, 0.25, 0.1),
    ],
    hint="Birinci əlamətin iki töhfəsi `q * (a1 - p1) * p2` və `q * (a1 - p1) * a2` olur. "
    "Onları toplayıb ikiyə bölün. İkinci əlamət üçün 1 ilə 2-nin yerini dəyişin.",
    why="Pay `q` ilə iki vuruğun hasilidir: əlamətin cavabı gözləniləndən nə qədər fərqlənir "
    "(`a1 - p1`) və o biri şərt yarpağın yolunu orta hesabla nə qədər açıq saxlayır.",
    slips=[
        Slip(
            lambda q, a1, a2, p1, p2: (q * (a1 - p1) * p2, q * (a2 - p2) * a1),
            "Yalnız bir növbəni saymısınız: birinci əlamət həmişə əvvəl gəlir. Tərs növbə də var.",
        ),
        Slip(
            lambda *case: [2 * phi for phi in two_conditions(*case)],
            "İki növbənin töhfəsini toplamısınız, ikiyə bölmək qalıb.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: [q * (a1 * a2 - p1 * p2) / 2] * 2,
            "Cəm düzdür, amma onu yarı bölmüsünüz. Şərtlər fərqlidirsə, paylar da fərqlidir.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: (q * (a1 - p1), q * (a2 - p2)),
            "Bu, tək şərtli yarpağın düsturudur. O biri şərtin vuruğunu unutmusunuz.",
        ),
        Slip(
            lambda q, a1, a2, p1, p2: (q * a1 * (p2 + a2) / 2, q * a2 * (p1 + a1) / 2),
            "Qazancların orta qiymətini götürmüsünüz. Töhfə fərqdir: əlamət gəlməzdən əvvəlki "
            "qazancı çıxın.",
        ),
        Slip(
            lambda q, *conditions: two_conditions(1, *conditions),
            "Yarpağın `q` ədədinə vurmağı unutmusunuz.",
        ),
    ],
)
def two_conditions(q: float, a1: int, a2: int, p1: float, p2: float) -> tuple[float, float]:
    phi1 = q * (a1 - p1) * (p2 + a2) / 2
    phi2 = q * (a2 - p2) * (p1 + a1) / 2
    return phi1, phi2


_LEAVES = [
    (160, [1, 0], [0.5, 0.5]),
    (200, [1], [0.5]),
    (60, [1, 0, 1], [0.5, 0.25, 0.8]),
    (12, [1, 1, 1], [0, 0, 1]),
]

leaf_shap = exercise(
    cases=_LEAVES,
    hint="`v(S)` birinci tapşırıqdakı funksiyanı `q`, `a`, `p` və `S` ilə çağırır. Oyunçular "
    "şərtlərin nömrələridir: 0-dan başlayır, sayı isə `a` siyahısının uzunluğu qədərdir.",
    why="Yeni düstur lazım olmadı: bu, yeddinci dərsin hesabıdır, yalnız oyunçular azdır.",
    slips=[
        Slip(lambda q, a, p: leaf.leaf_shap(1, a, p), "Yarpaqdakı `q` proqnozu unudulub."),
        Slip(
            lambda q, a, p: leaf.leaf_shap(q, p, a),
            "İşarələr tərsdir: `leaf_game`-ə əvvəl `a`, sonra `p` verilir.",
        ),
        Slip(
            lambda q, a, p: shapley_values(lambda S: leaf.leaf_game(q, a, p, S), a),
            "Oyunçular `a`-dakı sıfır və birlər yox, şərtlərin nömrələridir: `range` işlədin.",
        ),
        Slip(
            lambda q, a, p: shapley_values(lambda S: leaf.leaf_game(q, a, p, S), len(a)),  # type: ignore[arg-type]
            "Oyunçuların sayını yox, nömrələrini verin: `len(a)` əvəzinə `range(len(a))`.",
        ),
    ],
)(leaf.leaf_shap)


def _leaf(q: float, *conditions: tuple[int, float, float, float]) -> leaf.Leaf:
    columns = map(list, zip(*conditions, strict=True))
    return {"q": q, **dict(zip(["features", "low", "high", "p"], columns, strict=True))}


_STUMP = [_leaf(100, (0, -inf, 70, 0.5)), _leaf(200, (0, 70, inf, 0.5))]
_UNEVEN = [
    _leaf(10, (2, -inf, 0.5, 0.25)),
    _leaf(40, (1, -inf, 10, 0.6), (2, 0.5, inf, 0.75)),
    _leaf(-20, (1, 10, inf, 0.4), (2, 0.5, inf, 0.75)),
]


def _reached(leaves: list[leaf.Leaf], x: Array) -> list[leaf.Leaf]:
    return [one for one in leaves if leaf.meets(one, x).all()]


def _with_base(base: float, leaves: list[leaf.Leaf], x: Array) -> tuple[float, Array]:
    return base, leaf.tree_shap(leaves, x)[1]


def _first_known(leaves: list[leaf.Leaf], x: Array) -> float:
    return sum(leaf.leaf_game(one["q"], leaf.meets(one, x), one["p"], {0}) for one in leaves)


tree_shap = exercise(
    cases=[(_STUMP, [90, 5]), (_UNEVEN, [90, 5, 1]), (_UNEVEN, [50, 15, 0])],
    hint="Baza dəyəri boş koalisiyanın qazancıdır; boş çoxluq `set()` kimi yazılır. Yarpağın "
    "paylarını isə üçüncü tapşırıqdakı funksiya verir.",
    why="Bu, Tree SHAP-dır. Oyunlar toplananda baza dəyərləri də, paylar da toplanır.",
    slips=[
        Slip(
            lambda leaves, x: _with_base(sum(one["q"] for one in leaves), leaves, x),
            "Paylar düzdür. Baza dəyərinə `q` ədədinin hamısı yox, boş koalisiyanın qazancı düşür.",
        ),
        Slip(
            lambda leaves, x: _with_base(_reached(leaves, x)[0]["q"], leaves, x),
            "Baza dəyərinin yerinə proqnoz alındı: tam yox, boş koalisiya lazımdır.",
        ),
        Slip(
            lambda leaves, x: _with_base(_first_known(leaves, x), leaves, x),
            "`{0}` boş koalisiya deyil: onda birinci əlamət məlumdur. Boş çoxluq `set()` yazılır.",
        ),
        Slip(
            lambda leaves, x: leaf.tree_shap(_reached(leaves, x), x),
            "Yalnız sətrin düşdüyü yarpağı saymısınız. O biri yarpaqlar da pay verir.",
        ),
    ],
)(leaf.tree_shap)

boosting_shap = exercise(
    cases=[
        (150, 0.5, np.array([0, 4]), np.array([[40, 10], [20, -6]])),
        (-1.6, 0.1, np.array([0.2, -0.1, 0.3]), np.array([[1, 0, 2], [0.5, 0.5, 0], [-1, 3, 0]])),
        (0, 1, np.array([7]), np.array([[1, 2]])),
    ],
    hint="`start` heç bir əlamətdən asılı deyil, ona görə yalnız baza dəyərinə düşür. `rate` isə "
    "ağacdan gələn hər şeyə vurulur.",
    why="Additivlik: proqnozlar necə birləşirsə, baza dəyərləri və paylar da elə birləşir. "
    "Meşə üçün `start` 0, `rate` isə 1 / (ağacların sayı) olur.",
    slips=[
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(0, rate, bases, phis),
            "Baza dəyərinə `start`-ı əlavə etməmisiniz.",
        ),
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(start, 1, bases, phis),
            "Öyrənmə sürətini unutmusunuz: hər ağac proqnoza `rate` vuruğu ilə girir.",
        ),
        Slip(
            lambda start, rate, bases, phis: leaf.boosting_shap(
                start, rate / len(bases), bases, phis
            ),
            "Orta qiyməti meşə götürür. Boosting-də ağaclar toplanır.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start, rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların öz baza dəyərləri də modelin baza dəyərinə daxildir.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + sum(bases), rate * np.sum(phis, axis=0)),
            "Paylar düzdür. Ağacların baza dəyərlərini də `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (start + rate * sum(bases), np.sum(phis, axis=0)),
            "Baza dəyəri düzdür. Payları da `rate`-ə vurun.",
        ),
        Slip(
            lambda start, rate, bases, phis: (
                start + rate * sum(bases),
                start + rate * np.sum(phis, axis=0),
            ),
            "`start` heç bir əlamətin payı deyil: onu yalnız baza dəyərinə əlavə edin.",
        ),
    ],
)(leaf.boosting_shap)


def _mean_too_early(q: float, a: Array, background: Array) -> Array:
    p = np.mean(background, axis=0)
    return leaf_shap(q, a, p)


def _row_by_row(q: float, a: Array, background: Array) -> Array:
    return np.array([leaf.leaf_shap(q, a, row) for row in background])


leaf_with_background = exercise(
    cases=[
        (100, [1, 1], np.array([[0, 0]] * 4 + [[0, 1], [1, 0]] + [[1, 1]] * 4)),
        (60, [1, 0], np.array([[1, 0], [0, 1]])),
        (12, [1, 1, 0], np.array([[0, 0, 1], [1, 1, 1], [0, 1, 0]])),
    ],
    hint="Orta qiymət çox tez götürülüb. `leaf_shap`-ı hər fon sətri üçün ayrıca çağırın, sonra "
    "alınan payların orta qiymətini tapın.",
    why="Bu, doqquzuncu dərsin «orta adam» səhvi idi. Hər şərt mənzillərin yarısında ödənir, "
    "ikisi birlikdə isə 25% yox, 40% mənzildə.",
    planted=_mean_too_early,
    slips=[
        Slip(
            lambda *case: _row_by_row(*case).sum(axis=0),
            "Fon sətirlərini düz gəzirsiniz, amma cəm yox, orta qiymət lazımdır.",
        ),
        Slip(
            lambda *case: _row_by_row(*case).mean(),
            "Bütün paylardan bir ədəd alındı. Hər əlamət ayrıca qalsın deyə `axis=0` yazın.",
        ),
        Slip(_row_by_row, "Hər fon sətrinin payları düzdür. Onların orta qiymətini tapmaq qalıb."),
    ],
)(leaf.leaf_with_background)


def _verdict(
    scale: bool = True, background: bool = True, margin: float = 1.96, signed: bool = False
) -> Any:
    """`diagnose` with one of its checks left out or changed."""

    def slip(same_scale: bool, same_background: bool, gap: float, stderr: float) -> str:
        gap = max(gap, 0) if signed else gap
        same = same_scale or not scale, same_background or not background
        return diagnose(*same, gap, stderr * margin / 1.96)

    return slip


@exercise(
    cases=[
        (True, True, 0.01, 0.02),
        (False, True, 0.3, 0.0),
        (True, False, 0.3, 0.01),
        (True, True, 0.3, 0.01),
        (True, True, -0.3, 0.01),
        (True, True, 0.03, 0.02),
        (True, True, 0.001, 0.0),
    ],
    hint="Şkala və ya fon fərqlidirsə, izahlar ayrı-ayrı suallara cavab verir. İkisi də eyni "
    "olanda fərqin modulunu 95%-lik intervalın yarımeni, yəni `1.96 * stderr` ilə tutuşdurun.",
    why="Əvvəlcə sualların eyni olduğunu yoxlayın, sonra təsadüfü nəzərə alın. Kodda səhv axtarmaq "
    "ən sonda gəlir; onda da unutmayın ki, iyirmi intervaldan biri elə-belə də yan keçir.",
    slips=[
        Slip(_verdict(scale=False), "Şkalası fərqli olan paylar da ayrı sualların cavabıdır."),
        Slip(_verdict(background=False), "Fonu fərqli olan paylar da ayrı sualların cavabıdır."),
        Slip(
            lambda scale, background, *rest: diagnose(scale or background, True, *rest),
            "Şkala ilə fondan biri fərqli olsa, bəsdir: `and` yox, `or` lazımdır.",
        ),
        Slip(
            lambda scale, background, *rest: diagnose(scale, not background, *rest),
            "`not` yalnız yanındakı şərtə aiddir. Onu hər iki şərtin qabağına yazın.",
        ),
        Slip(_verdict(margin=1), "Bir standart xəta azdır: təsadüf onu tez-tez keçir."),
        Slip(_verdict(signed=True), "Fərq mənfi də ola bilər: onun modulunu götürün."),
    ],
)
def diagnose(same_scale: bool, same_background: bool, gap: float, stderr: float) -> str:
    if not same_scale or not same_background:
        return "başqa sual"
    if abs(gap) <= 1.96 * stderr:
        return "təsadüf"
    return "araşdır"
