"""From a raw table to an honest figure."""

from random import Random
from statistics import fmean, median

from arshin.course.problem import MANAT, PERCENT, Problem, Slip


def telling_gaps(rng: Random) -> Problem:
    left, stayed = rng.randint(150, 320), rng.randint(1100, 1800)
    tp, fp = round(left * rng.uniform(0.4, 0.97)), round(stayed * rng.uniform(0.02, 0.25))
    gap = 100 * (tp / left - fp / stayed)
    return Problem(
        title="Boş dama da danışır",
        text="""
        Mobil operatorun cədvəlində {rows} abunəçi var, onlardan {left} nəfəri operatoru tərk edib
        (müsbət sinif). `son_zəngin_mövzusu` sütunu {empty} sətirdə boşdur; bunlardan
        {empty_left} sətir gedənlərə aiddir. Sızmadan şübhələnirsiniz və sütunu təkbaşına
        sınayırsınız: dolu damaya 1, boş damaya 0 xal verirsiniz.

        Yazılanları heç oxumayan bu «modelin» ROC AUC-si nə qədərdir?
        """,
        given={
            "rows": left + stayed,
            "left": left,
            "empty": left + stayed - tp - fp,
            "empty_left": left - tp,
        },
        unit=PERCENT,
        answer=50 + gap / 2,
        slips=[
            Slip(
                gap,
                "Bu, iki sinifdə dolu damaların hissələrinin fərqidir. Fərq sıfır olanda AUC 0"
                " yox, 50% olur.",
            ),
            Slip(
                100 * (tp + stayed - fp) / (left + stayed),
                "Bu, accuracy-dir. AUC bir gedən və bir qalan abunəçidən ibarət cütləri sayır.",
            ),
            Slip(
                100 * tp / left * (1 - fp / stayed),
                "Xalı bərabər olan cütləri saymamısınız. Hərəsi yarım qələbədir.",
            ),
            Slip(50 - gap / 2, "Boş damaya 1, dolu damaya 0 vermisiniz."),
        ],
        method="Dolu damaların hissəsi gedənlərdə recall, qalanlarda isə yanlış müsbət faizidir."
        " ROC əyrisi bu bircə nöqtədən keçir, altındakı sahə (1 + recall − yanlış müsbət faizi) /"
        " 2 olur.",
    )


def raw_table(rng: Random) -> Problem:
    incomes = [*rng.sample(range(400, 1800, 10), 14), rng.randrange(4000, 9000, 100)]
    people = rng.sample(range(101, 160), 16)
    rows: list[list[object]] = [
        [person, income, rng.randrange(2), "təlim"]
        for person, income in zip(people, [*incomes, None], strict=True)
    ]
    for row in rows[:4]:
        row[3] = "test"
    for row in rows[4:6]:
        row[2] = None
    kept, copied = incomes[6:], rng.sample(range(6, 15), 2)
    return Problem(
        title="Boş damaya nə yazılacaq?",
        text="""
        `table` cədvəlinin sütunları bunlardır: müştərinin nömrəsi, aylıq gəliri, hədəf və dəstin
        adı (təlim və ya test). `None` boş damadır. Cədvəli dərsdəki kimi hazırlayırlar: hədəfi
        boş olan sətirləri atır, hər müştərinin bir sətrini saxlayır, sonra zənciri öyrədirlər.

        Gəliri yazılmamış yeni müştəri gəlsə, zəncir onun boş damasına nə yazacaq?
        """,
        given={"table": rng.sample([*rows, *(rows[at] for at in copied)], 18)},
        unit=MANAT,
        answer=median(kept),
        slips=[
            Slip(
                median(kept + incomes[:4]),
                "Test sətirlərini də hesaba qatmısınız. Zəncir yalnız təlim sətirlərini"
                " görməlidir.",
            ),
            Slip(median(kept + [incomes[at] for at in copied]), "Təkrar sətirləri silməmisiniz."),
            Slip(median(incomes[4:]), "Hədəfi boş olan sətirləri silməmisiniz."),
            Slip(
                fmean(kept),
                "Ədədi orta götürmüsünüz. Zəncir medianı yazır, çünki bircə varlı müştəri onu"
                " yuxarı dartmır.",
            ),
        ],
        method="Hədəfi olan təlim sətirlərini götürün və təkrarları silin. Gəliri yazılmış"
        " doqquz sətir qalır; cavab onların medianıdır.",
    )


def first_working_day(rng: Random) -> Problem:
    ill = [rng.randint(*span) for span in ((30, 90), (70, 130), (15, 40), (8, 20))]
    healthy = [rng.randint(*span) for span in ((1, 5), (4, 14), (15, 50), (900, 1300))]

    def f1(flagged: list[int], counted: list[int]) -> float:
        tp, fp = (sum(counts[at] for at in flagged) for counts in (ill, healthy))
        return 200 * tp / (tp + fp + sum(ill[at] for at in counted))

    return Problem(
        title="İlk iş günü",
        text="""
        Ayselin modeli iki halda «xəstədir» deyir: `dərman` daması doludursa və ya analiz
        yüksəkdirsə. Test dəstində xəstələri (`ill`) və sağlamları (`healthy`) dörd qrupda
        sayıblar: dərman var və analiz yüksəkdir; yalnız dərman var; yalnız analiz yüksəkdir; heç
        biri yoxdur. Dərmanı isə həkim diaqnozdan sonra yazır.

        Eyni adamlar həkimin qəbuluna ilk dəfə, əllərində analizin cavabı ilə gəlsəydilər, modelin
        F1 balı nə qədər olardı? Analizlərin nəticəsi dəyişmir.
        """,
        given={"ill": ill, "healthy": healthy},
        unit=PERCENT,
        answer=f1([0, 2], [0, 1, 2, 3]),
        slips=[
            Slip(
                f1([0, 1, 2], [0, 1, 2, 3]),
                "Bu, test dəstindəki şişmiş F1-dir. Qəbulda `dərman` daması hamıda boş olacaq.",
            ),
            Slip(
                f1([2], [2, 3]),
                "Dərman içənləri cədvəldən atmısınız. Onlar da gələcək, sadəcə damaları boş"
                " olacaq.",
            ),
            Slip(
                f1([2], [0, 1, 2, 3]),
                "Birinci qrupu da gözdən qaçmış saymısınız. Onları analiz yenə ələ verir.",
            ),
        ],
        method="Qəbulda model yalnız analizi yüksək olanları, yəni birinci və üçüncü qrupu"
        " seçir. İkinci və dördüncü qrupun xəstələri FN olur.",
    )


TASKS = [telling_gaps, raw_table, first_working_day]
