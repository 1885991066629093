"""Reading explanations."""

from math import log, log10
from random import Random

from arshin.course.problem import LOG_ODDS, POINTS, Problem, Slip, Unit


def missing_bar(rng: Random) -> Problem | None:
    base, risk = -rng.randint(160, 260) / 100, rng.randint(58, 88)
    shares = {
        "yaş": rng.randint(60, 130) / 100,
        "bel": rng.randint(30, 90) / 100,
        "hdl": -rng.randint(15, 50) / 100,
    }
    known, odds = base + sum(shares.values()), risk / (100 - risk)
    if not 0.4 < log(odds) - known < 2.5:
        return None
    return Problem(
        title="Qəbzdə çatışmayan sətir",
        text="""
        Dörd əlamətli boosting modeli bir adama {risk}% ehtimal verib. Şəlalə qrafiki log-odds
        şkalasındadır: baza dəyəri `base` dəyişənində, üç əlamətin payı isə `shares` lüğətindədir.
        Xolesterinin sətri çapa düşməyib.

        Xolesterinin payını tapın.
        """,
        given={"risk": risk, "base": base, "shares": shares},
        unit=LOG_ODDS,
        answer=log(odds) - known,
        slips=[
            Slip(
                risk / 100 - known,
                "Payları ehtimalın özündən çıxmısınız. Əvvəlcə ehtimalı log-odds-a çevirmək"
                " lazımdır.",
            ),
            Slip(log(risk / 100) - known, "Şansın yox, ehtimalın loqarifmini götürmüsünüz."),
            Slip(log10(odds) - known, "Onluq loqarifm götürmüsünüz. Natural loqarifm lazımdır."),
            Slip(log(odds) - known + base, "Baza dəyərini unutmusunuz. Paylar onun üstünə gəlir."),
        ],
        method="Ehtimal p olanda proqnoz ln(p / (1 − p)) olur. Ondan baza dəyərini və məlum üç"
        " payı çıxın.",
    )


def four_clusters(rng: Random) -> Problem:
    signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    rows = [
        [
            rng.randint(*((150, 400) if a == b else (30, 120))),
            a * rng.randint(20, 90) / 10,
            b * rng.randint(10, 60) / 10,
        ]
        for a, b in signs
    ]
    people = sum(row[0] for row in rows)
    return Problem(
        title="Bədən ölçüləri birlikdə",
        text="""
        Bel ilə bədən kütləsi indeksi (`bki`) az qala eyni şeyi ölçür, ona görə hesabatın zolaq
        qrafikində onlara bir ortaq zolaq ayırmaq istəyirsiniz. Model sadədir və adamlar cəmi dörd
        dəstəyə bölünür. `clusters` cədvəlinin hər sətri bir dəstədir: adamların sayı, onların hər
        birində belin payı və `bki`-nin payı (faiz bəndi).

        Ortaq zolağın uzunluğu nə qədər olacaq?
        """,
        given={"clusters": rows},
        unit=Unit("faiz bəndi ilə", 2, " faiz bəndi"),
        answer=sum(n * abs(a + b) for n, a, b in rows) / people,
        slips=[
            Slip(
                sum(n * (abs(a) + abs(b)) for n, a, b in rows) / people,
                "İki zolağın uzunluğunu toplamısınız. Bir adamda əks işarəli paylar bir-birini yox"
                " edir.",
            ),
            Slip(
                sum(n * (a + b) for n, a, b in rows) / people,
                "Mütləq qiymət götürməmisiniz: müxtəlif adamların payları bir-birini yox edib.",
            ),
            Slip(
                sum(abs(a + b) for _, a, b in rows) / 4,
                "Dörd dəstəyə eyni səs vermisiniz. Ədədi orta adamlar üzrə götürülür.",
            ),
        ],
        method="Hər dəstədə iki payı toplayın, cəmin mütləq qiymətini adamların sayına vurun."
        " Nəticələri toplayıb bütün adamların sayına bölün.",
    )


def shuffled_column(rng: Random) -> Problem:
    tp, fp, fn, tn = (
        rng.randint(60, 320),
        rng.randint(20, 170),
        rng.randint(15, 110),
        rng.randint(400, 700),
    )
    rows = tp + fp + fn + tn
    ill, flagged, accuracy = (tp + fn) / rows, (tp + fp) / rows, (tp + tn) / rows
    shuffled = ill * flagged + (1 - ill) * (1 - flagged)
    return Problem(
        title="Qarışdırmadan bilmək",
        text="""
        Model yalnız bel çevrəsinə baxır. Test dəstində nəticəsi belədir: TP = {tp}, FP = {fp}, FN
        = {fn}, TN = {tn}. Bu əlamətin permutasiya əhəmiyyətini accuracy ilə ölçürük və
        qarışdırmanı çox dəfə təkrarlayıb ədədi ortanı götürürük.

        Əhəmiyyət nə qədər çıxacaq? Fikirləşin: qarışdırmadan sonra modelin neçə nəfərə «xəstə»
        deyəcəyi dəyişirmi?
        """,
        given={"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        unit=POINTS,
        answer=100 * (accuracy - shuffled),
        slips=[
            Slip(
                100 * accuracy - 50,
                "Qarışdırmadan sonrakı accuracy-ni 50% götürmüsünüz. Siniflərin həcmi fərqlidir.",
            ),
            Slip(
                100 * (accuracy - 1 + ill),
                "Baza modeli ilə müqayisə etmisiniz. Qarışdırmadan sonra da model bəzilərinə"
                " «xəstə» deyir.",
            ),
            Slip(
                100 * shuffled,
                "Bu, qarışdırmadan sonrakı accuracy-dir. Əhəmiyyət onun nə qədər düşdüyüdür.",
            ),
        ],
        method="«Xəstə» cavablarının hissəsi q dəyişmir, amma onlar təsadüfi adamlara düşür."
        " Yayılma p olanda accuracy orta hesabla pq + (1 − p)(1 − q) olur. Onu əvvəlki"
        " accuracy-dən çıxın.",
    )


TASKS = [missing_bar, four_clusters, shuffled_column]
