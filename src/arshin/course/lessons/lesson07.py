"""Lesson 07: coalitions, marginal contributions and Shapley values."""

# Solutions are shown as they stand, so their variables carry no annotations.
# A slip may call the solution that it decorates, whose type mypy does not know yet.
# mypy: disable-error-code="var-annotated, has-type"

from collections.abc import Callable, Collection
from math import factorial

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.course.lessons.lesson07_figures import plot_coalitions, plot_orders, stall_explorer
from arshin.course.lessons.lesson07_games import Game, coalitions, gloves, stall, vote
from arshin.course.quiz import Option, Question, Quiz

__all__ = ["plot_coalitions", "plot_orders", "stall_explorer"]


def _along(gain: Callable[[Game, str, int], float]) -> Function:
    return lambda v, order: {player: gain(v, order, k) for k, player in enumerate(order)}


@exercise(
    cases=[(stall, "ABC"), (stall, "CAB"), (stall, "BCA"), (vote, "DBAC")],
    hint="Oyunçu gələndən sonrakı koalisiya `present | {player}` olur. Onun qazancından əvvəlki "
    "koalisiyanın qazancını çıxın, sonra `present` çoxluğunu yeniləyin.",
    why="Töhfələri toplayanda aralıq qazanclar islah olunur, yalnız sonuncu ilə birincinin fərqi "
    "qalır. Ona görə hər növbə kassanı tam bölür.",
    slips=[
        Slip(
            _along(lambda v, order, k: v({order[k]}) - v(set())),
            "Hər kəs boş piştaxtaya gəlmiş kimi çıxır. Gələn oyunçunu `present` çoxluğuna qatın.",
        ),
        Slip(
            _along(lambda v, order, k: v(set(order[: k + 1]))),
            "Bu, bütün koalisiyanın qazancıdır. Oyunçu gəlməzdən əvvəlki qazancı çıxın.",
        ),
        Slip(
            _along(lambda v, order, k: v(set(order[:k][-1:] + order[k])) - v(set(order[:k][-1:]))),
            "`present` yalnız son gələni saxlayır. Əvvəl gələnlər də piştaxtada qalır.",
        ),
    ],
)
def contributions(v: Game, order: str) -> dict[str, float]:
    present = set()
    gains = {}
    for player in order:
        gains[player] = v(present | {player}) - v(present)
        present.add(player)
    return gains


@exercise(
    cases=[(3, 0), (3, 1), (3, 2), (4, 1), (10, 4), (1, 0)],
    hint="Surətdə iki faktorialın hasili durur: öndəkilər və arxadakılar. Oyunçunun özü nə "
    "öndədir, nə arxada.",
    why="Üç oyunçu üçün paylar 1/3, 1/6, 1/6 və 1/3-dir. Cəmi həmişə 1 edir, çünki hər növbə "
    "düz bir dəfə sayılır.",
    slips=[
        Slip(
            lambda M, s: factorial(s) * factorial(M - s) / factorial(M),
            "Oyunçunun özünü də arxadakılara qatmısınız: arxada `M - s - 1` nəfər qalır.",
        ),
        Slip(
            lambda M, s: factorial(s) * factorial(M - s - 1),
            "Bu, növbələrin sayıdır. Pay almaq üçün onu bütün növbələrin sayına bölün.",
        ),
        Slip(
            lambda M, s: (factorial(s) + factorial(M - s - 1)) / factorial(M),
            "Toplamaq yox, vurmaq lazımdır: öndəkilərin hər düzülüşü arxadakıların hər düzülüşü "
            "ilə birləşə bilər.",
        ),
    ],
)
def order_share(M: int, s: int) -> float:
    suitable = factorial(s) * factorial(M - s - 1)
    return suitable / factorial(M)


def _weighted_by(share: Callable[[int, int], float]) -> Function:
    return lambda v, players, player: sum(
        share(len(players), len(S)) * (v(S | {player}) - v(S))
        for S in coalitions(set(players) - {player})
    )


@exercise(
    cases=[
        (stall, "ABC", "C"),
        (stall, "ABC", "A"),
        (gloves, "ABC", "A"),
        (vote, "ABCD", "B"),
    ],
    hint="Hər toplanan iki vuruqdan ibarətdir: `order_share(...)` və marjinal töhfə. `M` bütün "
    "oyunçuların sayıdır, `s` isə `len(S)`.",
    why="Bu funksiya istənilən oyunu bölür: `v`-nin arxasında piştaxta da dura bilər, model də.",
    slips=[
        Slip(
            _weighted_by(lambda M, s: 1),
            "Töhfələri çəkisiz toplamısınız. Hər birini öz növbələrinin payına vurun.",
        ),
        Slip(
            _weighted_by(lambda M, s: 1 / 2 ** (M - 1)),
            "Koalisiyalara bərabər çəki vermisiniz. Bərabər olan növbələrdir: `order_share` "
            "işlədin.",
        ),
        Slip(
            lambda v, players, player: sum(
                order_share(len(players), len(S)) * v(S | {player}) - v(S)
                for S in coalitions(set(players) - {player})
            ),
            "Fərqi mötərizəyə alın: Python vurmanı çıxmadan əvvəl edir.",
        ),
    ],
)
def shapley_value(v: Game, players: Collection[str], player: str) -> float:
    others = set(players) - {player}
    M = len(players)
    return sum(order_share(M, len(S)) * (v(S | {player}) - v(S)) for S in coalitions(others))


@exercise(
    cases=[(6, 10, 15), (3, 3, 3), (0, 8, 8), (4.5, 7, 20)],
    hint="Yolu üç hissəyə ayırın: birinci evə qədər, oradan ikinciyə, oradan da üçüncüyə. Hər "
    "hissə kimə lazımdır?",
    why="Yolun hər hissəsini o vaxt maşında oturanlar bərabər ödəyir. 6, 10 və 15 manatlıq yollar "
    "üçün paylar 2, 4 və 9 manatdır.",
    slips=[
        Slip(
            lambda near, middle, far: [far / 3] * 3,
            "Bərabər bölmüsünüz. Birinci düşən yolun qalan hissəsində sıfır oyunçudur.",
        ),
        Slip(
            lambda *fares: [fares[-1] * fare / sum(fares) for fare in fares],
            "Mütənasib bölgü Aygünün qaydasıdır, additivliyi pozur. Yolu hissə-hissə bölün.",
        ),
        Slip(
            lambda near, middle, far: [near, middle - near, far - middle],
            "Bu, yalnız bir növbənin bölgüsüdür. Birinci hissədə maşında üç nəfər var.",
        ),
        Slip(
            lambda near, middle, far: [near / 3, (middle - near) / 2, far - middle],
            "Hissələri düz bölmüsünüz, amma uzağa gedən əvvəlki hissələrin də payını verir.",
        ),
    ],
)
def taxi_shares(near: float, middle: float, far: float) -> tuple[float, float, float]:
    first = near / 3
    second = first + (middle - near) / 2
    third = second + (far - middle)
    return first, second, third


@exercise(
    cases=[(170, 174, 177, 179), (0, 60, 30, 100), (50, 50, 50, 50), (10, 4, 16, 12)],
    hint="Dörd arqumentdən biri heç işlənmir. Birinci gələn oyunçu kassada nə tapır?",
    why="Birinci gələnin də töhfəsi fərqdir. Modellərdə baza dəyəri nadir hallarda sıfır olur; "
    "onu unudan izah hər əlamətə özgənin payını yazır.",
    planted=lambda nobody, *worth: two_shares(0, *worth),
    slips=[
        Slip(
            lambda nobody, *worth: [phi - nobody for phi in two_shares(0, *worth)],
            "Baza dəyərini ortadan yox, yalnız oyunçunun birinci gəldiyi növbədən çıxın.",
        ),
        Slip(
            lambda nobody, *worth: [two_shares(nobody, *worth)[0], two_shares(0, *worth)[1]],
            "`phi_a` düzəldi. Eyni səhv `phi_b`-də də var.",
        ),
    ],
)
def two_shares(nobody: float, only_a: float, only_b: float, both: float) -> tuple[float, float]:
    phi_a = ((only_a - nobody) + (both - only_b)) / 2
    phi_b = ((only_b - nobody) + (both - only_a)) / 2
    return phi_a, phi_b


quiz = Quiz(
    Question(
        "Cavid təkbaşına heç nə qazanmır. Bəs sıfır oyunçu aksiomu niyə onu paysız qoymur?",
        Option(
            "Simmetriya hər kəsə müsbət pay ayırmağı tələb edir",
            "Simmetriya yalnız bir-birini əvəz edə bilənlərə aiddir. Dilarə sıfır almışdı.",
        ),
        Option(
            "Aksiom yalnız dörd və daha çox oyunçu olanda işləyir",
            "Aksiomlar oyunçuların sayından asılı deyil.",
        ),
        Option(
            "Başqalarına qoşulanda qazancı artırır",
            "Sıfır oyunçunun bütün töhfələri sıfırdır. Cavidin dörd töhfəsindən üçü müsbətdir.",
            right=True,
        ),
    ),
    Question(
        "Şəriklər dəvəyə 200 və 100 manat qoyub. Hər koalisiyanın itkisi üzvlərinin qoyduğu pulun "
        "cəmidir. Shapley qaydası 300 manatlıq itkini necə bölər?",
        Option(
            "200 və 100",
            "Qarşılıqlı təsir yoxdur: hərə hər növbədə öz pulunu artırır. Heç kim heç kimə borclu "
            "deyil.",
            right=True,
        ),
        Option("150 və 150", "Şəriklər bir-birini əvəz etmir, ona görə simmetriya burada işləmir."),
        Option("250 və 50", "Birinci şərikin töhfəsi hər iki növbədə 200-dür, ortası da 200 olur."),
    ),
    Question(
        "Aygünlə Babəkin hər ikisində anbarın açarı var. Biri gəlsə də, ikisi gəlsə də, qazanc "
        "100 manatdır; heç biri gəlməsə, sıfırdır. Aygünün Shapley dəyəri neçədir?",
        Option("0 manat", "Bu, yalnız ikinci gəldiyi növbədəki töhfəsidir."),
        Option(
            "50 manat",
            "Birinci gələndə 100, ikinci gələndə 0 artırır. Modeldə də bir-birini əvəz edən iki "
            "əlamət payı belə bölüşür.",
            right=True,
        ),
        Option("100 manat", "Onda Babəkə də 100 düşərdi, kassada isə 100 var."),
    ),
    Question(
        "Baza dəyəri 166 sm, bir adam üçün proqnoz 160 sm-dir. Əlamətlərin Shapley dəyərlərinin "
        "cəmi neçədir?",
        Option("160 sm", "Proqnoz baza dəyəri ilə birlikdə alınır. Əlamətlər yalnız fərqi bölür."),
        Option("6 sm", "İşarə vacibdir: əlamətlər proqnozu baza dəyərindən aşağı salıb."),
        Option(
            "Əlamətlərin sayından asılıdır",
            "Səmərəlilik aksiomu cəmi təyin edir; əlamətlərin sayı yalnız bölgünü dəyişir.",
        ),
        Option("−6 sm", "160 − 166 = −6. Ayrı-ayrı paylar müsbət də ola bilər.", right=True),
    ),
    Question(
        "Modeldə 20 əlamət olanda dəqiq izah bir dəqiqə çəkir. 25 əlamət olsa, təxminən nə "
        "qədər çəkər?",
        Option("75 saniyə", "Vaxt əlamətlərin yox, koalisiyaların sayı ilə mütənasibdir."),
        Option(
            "32 dəqiqə",
            "Beş yeni əlamətin hər biri işi iki dəfə artırır: 2 · 2 · 2 · 2 · 2 = 32.",
            right=True,
        ),
        Option("10 dəqiqə", "İkiləri toplamaq yox, vurmaq lazımdır: hər əlamət işi ikiqat edir."),
    ),
)
