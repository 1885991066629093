"""The harmonic mean and F1."""

from random import Random
from statistics import fmean, geometric_mean, harmonic_mean

from arshin.course.problem import PERCENT, Problem, Slip, Unit


def tomatoes(rng: Random) -> Problem:
    prices = [rng.randrange(low, low + 100, 5) for low in (320, 170, 50, 120)]
    return Problem(
        title="Pomidor neçəyə başa gəlir?",
        text="""
        Yeməkxana ilin hər fəslində pomidora eyni məbləğ xərcləyir: ucuz olanda çox, baha olanda
        az alır. Bir kiloqramın dörd fəsildəki qiyməti `prices` siyahısında qəpiklə verilib.

        İl ərzində alınan pomidorun bir kiloqramı yeməkxanaya orta hesabla neçəyə başa gəlib?
        """,
        given={"prices": prices},
        unit=Unit("qəpiklə", 1, " qəpik"),
        answer=harmonic_mean(prices),
        slips=[
            Slip(
                fmean(prices),
                "Bu, ədədi ortadır. Hər fəsildə eyni miqdarda pomidor alınsaydı, o, düz olardı.",
            ),
            Slip(
                geometric_mean(prices), "Bu, həndəsi ortadır. Burada qiymətlər bir-birinə vurulmur."
            ),
            Slip(
                harmonic_mean(prices) / 2,
                "Surətə 2 yazmısınız. Harmonik ortanın surətində ədədlərin sayı, yəni 4 durur.",
            ),
        ],
        method="Xərclənən pulu alınan kiloqramların sayına bölün. Məbləğ ixtisar olunur,"
        " qiymətlərin harmonik ortası qalır.",
    )


def one_week(rng: Random) -> Problem:
    tp, fp, fn, cases = (
        rng.randint(25, 60),
        rng.randint(45, 90),
        rng.randint(30, 44),
        rng.randint(16, 28),
    )
    found = tp + cases
    return Problem(
        title="Bir həftəlik iş",
        text="""
        Fırıldaq axtaran proqramın nəticəsi belədir: TP = {tp}, FP = {fp}, FN = {fn}. Komandanın bir
        həftə vaxtı var və iki işdən yalnız birini çatdıra bilər: ya {cases} boş siqnalı aradan
        qaldırmaq, ya da gözdən qaçan {cases} fırıldağı tutmaq.
        Qalan qərarlar dəyişməyəcək.

        Həftənin sonunda F1 balı ən çoxu nə qədər ola bilər?
        """,
        given={"tp": tp, "fp": fp, "fn": fn, "cases": cases},
        unit=PERCENT,
        answer=200 * found / (found + fp + tp + fn),
        slips=[
            Slip(
                200 * tp / (2 * tp + fp + fn - cases),
                "Ya boş siqnalları seçmisiniz, ya da FN-i azaldıb TP-ni artırmamısınız. Tutulan"
                " fırıldaq FN-dən çıxıb TP-yə keçir.",
            ),
            Slip(
                50 * (found / (found + fp) + found / (tp + fn)),
                "Precision ilə recall-un ədədi ortasını götürmüsünüz. F1 harmonik ortadır.",
            ),
            Slip(
                200 * found / (2 * found + fp + fn), "TP-ni artırmısınız, amma FN-i azaltmamısınız."
            ),
        ],
        method="Hər iki iş üçün F1-i 2TP / (2TP + FP + FN) düsturu ilə hesablayın. Fırıldaq tutmaq"
        " həm TP-ni artırır, həm də FN-i azaldır, ona görə daha sərfəlidir.",
    )


def two_branches(rng: Random) -> Problem:
    tp = [12 * rng.randint(8, 20), 12 * rng.randint(2, 6)]
    precision = [rng.choice([60, 75, 80]), rng.choice([20, 25, 30, 40])]
    recall = [rng.choice([40, 50, 60]), rng.choice([60, 75, 80])]
    frauds = [100 * t // r for t, r in zip(tp, recall, strict=True)]
    alarms = [100 * t // p for t, p in zip(tp, precision, strict=True)]
    each = [harmonic_mean(pair) for pair in zip(precision, recall, strict=True)]
    return Problem(
        title="İki filial, bir hesabat",
        text="""
        Bankın Bakı və Gəncə filialları fırıldağı eyni proqramla axtarır. Hər siyahıda birinci
        ədəd Bakının, ikincisi Gəncənindir: `frauds` baş vermiş fırıldaqların sayı, `precision` və
        `recall` isə proqramın faizlə verilmiş göstəriciləridir.

        Baş idarə iki filialın bütün əməliyyatlarını bir cədvələ yığır. Bu cədvəldə proqramın F1
        balı nə qədər olacaq?
        """,
        given={"frauds": frauds, "precision": precision, "recall": recall},
        unit=PERCENT,
        answer=200 * sum(tp) / (sum(frauds) + sum(alarms)),
        slips=[
            Slip(
                fmean(each),
                "İki F1 balının ədədi ortasını götürmüsünüz. Faizlər yox, saylar toplanmalıdır.",
            ),
            Slip(
                harmonic_mean([fmean(precision), fmean(recall)]),
                "Precision-ların və recall-ların ədədi ortasından F1 almısınız. Filialların"
                " böyüklüyü eyni deyil.",
            ),
        ],
        method="Hər filialda TP = fırıldaqlar × recall, siqnalların sayı isə TP / precision olur."
        " Buradan FP və FN tapılır. Sayları toplayıb F1-i bir dəfə hesablayın.",
    )


TASKS = [tomatoes, one_week, two_branches]
