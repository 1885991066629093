"""Scores, curves and the cost of a decision."""

from itertools import accumulate
from random import Random
from statistics import fmean

from arshin.course.problem import MANAT, PERCENT, Problem, Slip


def inspections(rng: Random) -> Problem | None:
    scores = [score / 100 for score in rng.sample(range(5, 96), 14)]
    chosen = sorted(scores, key=lambda score: score + rng.gauss(0, 0.7))[-5:]
    truth = [int(score in chosen) for score in scores]
    ranked = [int(score in chosen) for score in sorted(scores, reverse=True)]

    def precisions(order: list[int], only_hits: bool = True) -> list[float]:
        steps = enumerate(zip(order, accumulate(order), strict=True), 1)
        return [100 * hits / seen for seen, (hit, hits) in steps if hit or not only_hits]

    answer = fmean(precisions(ranked))
    pairs = [a > b for a in chosen for b in scores if b not in chosen]
    if not 35 < answer < 86:
        return None
    return Problem(
        title="Müfəttişin marşrutu",
        text="""
        Model 14 restorana xal verib (`scores`): xal nə qədər böyükdürsə, sanitariya pozuntusu
        şübhəsi o qədər güclüdür. Müfəttiş ən şübhəlidən başlayıb hamısını gəzir; `truth`
        siyahısındakı 1 həmin restoranda pozuntu olduğunu bildirir. Müfəttiş hər dəfə pozuntu
        tapanda o ana qədər yoxladığı restoranların neçə faizində pozuntu çıxdığını qeyd edir.

        Qeyd etdiyi ədədlərin ədədi ortası dərsdən tanıdığınız bir metrikadır. Onu hesablayın.
        """,
        given={"scores": scores, "truth": truth},
        unit=PERCENT,
        answer=answer,
        slips=[
            Slip(
                100 * fmean(pairs),
                "Bu, ROC AUC-dir. Müfəttiş precision-ları yazır, onların ortası isə AP-dir.",
            ),
            Slip(
                fmean(precisions(ranked, only_hits=False)),
                "Bütün hədlərin precision-ını götürmüsünüz. AP-yə yalnız pozuntu tapılan anlar"
                " daxildir.",
            ),
            Slip(
                fmean(precisions(ranked[::-1])),
                "Restoranları kiçik xaldan böyüyə düzmüsünüz. Böyük xaldan başlamaq lazımdır.",
            ),
            Slip(fmean(precisions(truth)), "Restoranları xala görə düzməmisiniz."),
        ],
        method="Bu, AP-dir. Restoranları xalın azalma sırası ilə düzün, hər pozuntuda precision-ı"
        " yazın və beş ədədin ortasını götürün.",
    )


def five_grades(rng: Random) -> Problem:
    step = rng.uniform(1.05, 1.7)  # how much riskier each grade is than the last
    late = [round(rng.randint(5, 9) * step**grade) for grade in range(5)]
    paid = [round(rng.randint(25, 40) * step ** (4 - grade)) for grade in range(5)]
    pairs = sum(late) * sum(paid) / 100
    won = sum(count * sum(paid[:grade]) for grade, count in enumerate(late)) / pairs
    tied = sum(a * b for a, b in zip(late, paid, strict=True)) / pairs
    return Problem(
        title="Birdən beşə qədər",
        text="""
        Kredit mütəxəssisi hər müştəriyə 1, 2, 3, 4 və ya 5 xal verir; 5 ən risklidir. Bir ildən
        sonra hər xalı alanların içində borcunu gecikdirənləri (`late`) və vaxtında ödəyənləri
        (`paid`) sayıblar. Siyahılar 1 xaldan başlayır. Müsbət sinif gecikdirənlərdir.

        Mütəxəssisin verdiyi xallar üçün ROC AUC nə qədərdir?
        """,
        given={"late": late, "paid": paid},
        unit=PERCENT,
        answer=won + tied / 2,
        slips=[
            Slip(won, "Xalı bərabər olan cütləri saymamısınız. Hərəsi yarım qələbədir."),
            Slip(
                won + tied,
                "Xalı bərabər olan cütləri qələbə saymısınız. Hərəsi yarım qələbədir.",
            ),
            Slip(
                100 - won - tied / 2,
                "Müsbət sinfi tərs götürmüsünüz: gecikdirənin xalı böyük olmalıdır.",
            ),
        ],
        method="Hər gecikdirəni hər ödəyənlə yarışdırın: xalı böyükdürsə, bir, bərabərdirsə, yarım"
        " qələbə yazın. Qələbələri cütlərin sayına, yəni `sum(late) * sum(paid)` hasilinə bölün.",
    )


def apricot_crates(rng: Random) -> Problem | None:
    chances = [chance / 100 for chance in rng.sample(range(3, 90), 10)]
    fp, fn = rng.randint(8, 20), rng.randint(35, 70)
    best = fp / (fp + fn)

    def cost(threshold: float) -> float:
        return sum((1 - p) * fp if p >= threshold else p * fn for p in chances)

    if sum(p < best for p in chances) < 2 or min(abs(p - best) for p in chances) < 0.01:
        return None
    return Problem(
        title="Yola çıxan yeşiklər",
        text="""
        Ordubaddan on yeşik ərik göndərilməlidir. Yaxşı kalibrasiya olunmuş model hər yeşiyin
        yolda xarab olması ehtimalını verir (`chances`). Göndərilən yeşik xarab olsa, ziyan
        {fn_price} manatdır. Yola dözəcək yeşiyi nahaq saxlasalar, ziyan {fp_price} manatdır. Düz
        qərarın ziyanı yoxdur.

        Hər yeşik üçün ən sərfəli qərarı verin. On yeşiyin orta ziyanlarının cəmi nə qədər olacaq?
        """,
        given={"chances": chances, "fp_price": fp, "fn_price": fn},
        unit=MANAT,
        answer=cost(best),
        slips=[
            Slip(
                cost(0.5),
                "Həddi 0.5 götürmüsünüz. O, yalnız iki səhvin qiyməti eyni olanda sərfəlidir.",
            ),
            Slip(
                cost(1 - best),
                "Həddin düsturunda qiymətləri dəyişik salmısınız: surətdə FP-nin qiyməti durur.",
            ),
            Slip(
                sum(p * fn for p in chances if p < best),
                "Yalnız göndərilən yeşiklərin ziyanını saymısınız. Yola dözəcək yeşiyi saxlamaq"
                " da ziyandır.",
            ),
        ],
        method="Göndərməyin orta ziyanı `p * fn_price`, saxlamağınkı `(1 - p) * fp_price` olur."
        " Hər yeşikdə kiçiyini seçib toplayın.",
    )


TASKS = [inspections, five_grades, apricot_crates]
