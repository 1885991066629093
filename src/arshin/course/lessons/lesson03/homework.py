"""Imbalance, baselines and prevalence."""

from random import Random

from arshin.course.problem import PERCENT, POINTS, Problem, Slip


def second_test(rng: Random) -> Problem:
    prevalence = rng.randint(4, 25) / 10
    sensitivity = [rng.randint(88, 98), rng.randint(75, 90)]
    specificity = [rng.randint(80, 92), rng.randint(88, 96)]
    ill = [share / 100 for share in sensitivity]
    well = [1 - share / 100 for share in specificity]

    def precision(found: float, alarmed: float) -> float:
        return 100 * prevalence * found / (prevalence * found + (100 - prevalence) * alarmed)

    return Problem(
        title="Təkrar analiz",
        text="""
        Rayonda xəstəliyin yayılması {prevalence}% təşkil edir. Hamı əvvəlcə sürətli testdən
        keçir; cavabı müsbət çıxanlar laboratoriya testinə göndərilir. `sensitivity` və
        `specificity` siyahılarında testlərin həssaslığı və spesifikliyi faizlə verilib: birinci
        ədəd sürətli testə aiddir. Testlər bir-birindən asılı olmadan yanılır.

        Hər iki cavabı müsbət çıxan adam hansı ehtimalla xəstədir?
        """,
        given={"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity},
        unit=PERCENT,
        answer=precision(ill[0] * ill[1], well[0] * well[1]),
        slips=[
            Slip(precision(ill[0], well[0]), "Bu, yalnız birinci testin precision-ıdır."),
            Slip(
                precision(ill[1], well[1]),
                "İkinci testə bütün rayonun yayılmasını vermisiniz. Ona gələnlərin içində xəstə"
                " daha çoxdur.",
            ),
            Slip(
                100 * ill[0] * ill[1],
                "Bu, xəstənin iki müsbət cavab alması ehtimalıdır. Sual tərsinədir: cavabı"
                " müsbət olan xəstədirmi?",
            ),
        ],
        method="100 000 nəfər götürün. Xəstələri hər iki həssaslığa, sağlamları isə hər iki (1 −"
        " spesifiklik) ədədinə vurun: TP və FP alınır. Cavab TP / (TP + FP) kəsridir.",
    )


def against_nothing(rng: Random) -> Problem:
    ill, healthy = 20 * rng.randint(6, 14), 20 * rng.randint(25, 45)
    sensitivity, specificity = rng.randrange(60, 95, 5), rng.randrange(70, 95, 5)
    tp, fp = ill * sensitivity / 100, healthy * (100 - specificity) / 100
    f1, prevalence = 200 * tp / (tp + fp + ill), 100 * ill / (ill + healthy)
    return Problem(
        title="Puluna dəyərmi?",
        text="""
        Yeni testi {ill} xəstə və {healthy} sağlam adamda sınayıblar: həssaslıq {sensitivity}%,
        spesifiklik {specificity}% çıxıb. Satıcı testin F1 balı ilə öyünür. Baş həkim isə bilmək
        istəyir ki, bu balın nə qədərini heç bir analiz götürmədən də almaq olardı.

        Test ən yaxşı baza modelini F1 balına görə nə qədər qabaqlayır?
        """,
        given={
            "ill": ill,
            "healthy": healthy,
            "sensitivity": sensitivity,
            "specificity": specificity,
        },
        unit=POINTS,
        answer=f1 - 200 * ill / (2 * ill + healthy),
        slips=[
            Slip(
                f1,
                "Bu, testin öz F1 balıdır. «Hamı sağlamdır» modeli sıfır alır, «hamı xəstədir»"
                " isə ondan güclüdür.",
            ),
            Slip(
                f1 - prevalence,
                "Yayılmanı çıxmısınız. O, «hamı xəstədir» modelinin F1 balı yox, precision-ıdır.",
            ),
            Slip(
                f1 - (100 - prevalence),
                "F1-dən baza modelinin accuracy-sini çıxmısınız. Hər ikisi eyni metrika ilə"
                " ölçülməlidir.",
            ),
        ],
        method="Həssaslıqdan TP və FN, spesifiklikdən FP tapılır. «Hamı xəstədir» modelində TP ="
        " `ill`, FP = `healthy`, FN = 0 olur. İki F1 balının fərqini götürün.",
    )


def advertisement(rng: Random) -> Problem:
    prevalence, recall = rng.randint(15, 30), rng.randint(25, 60)
    accuracy = round((prevalence * recall + (100 - prevalence) * rng.uniform(86, 97)) / 100)
    specificity = (100 * accuracy - prevalence * recall) / (100 - prevalence)
    return Problem(
        title="Reklamda yazılmayanlar",
        text="""
        Pambıq yarpağının şəklindən xəstəliyi tanıyan tətbiqin reklamında yazılıb: «Accuracy
        {accuracy}%!» Xırda hərflərlə isə qeyd olunub ki, sınaqda xəstəliyin yayılması
        {prevalence}%, tətbiqin recall-u {recall}% olub.

        Tətbiqin balanslı accuracy-sini tapın.
        """,
        given={"accuracy": accuracy, "prevalence": prevalence, "recall": recall},
        unit=PERCENT,
        answer=(recall + specificity) / 2,
        slips=[
            Slip(
                (recall + accuracy) / 2,
                "Spesifikliyin yerinə accuracy-ni qoymusunuz. Accuracy-yə xəstə yarpaqlar da"
                " daxildir.",
            ),
            Slip(
                specificity, "Bu, spesifiklikdir. Onunla recall-un ədədi ortasını götürmək qalıb."
            ),
            Slip(
                (recall + accuracy - prevalence * recall / 100) / 2,
                "TN-i sağlam yarpaqların yox, bütün yarpaqların sayına bölmüsünüz.",
            ),
        ],
        method="10 000 yarpaq götürün. Düz cavablardan TP-ni çıxsanız, TN qalır. Onu sağlam"
        " yarpaqların sayına bölüb spesifikliyi, sonra recall ilə spesifikliyin ədədi"
        " ortasını tapın.",
    )


TASKS = [second_test, against_nothing, advertisement]
