"""Pipelines, partial dependence and one customer's decision."""

from math import log
from random import Random
from statistics import fmean, median

from arshin.course.problem import MANAT, PERCENT, THOUSANDS, Problem, Slip


def stranger_flat(rng: Random) -> Problem | None:
    lamps = {
        "Səbail": rng.randrange(500, 900, 10),
        "Xətai": -rng.randrange(200, 400, 10),
        "Yasamal": rng.randrange(50, 250, 10),
    }
    districts = rng.sample([*lamps, "Səbail", "Səbail", *rng.choices([*lamps], k=3)], 8)
    walks, slope = (
        [*rng.sample(range(3, 15), 5), *rng.sample(range(22, 40), 2)],
        -rng.randint(12, 30),
    )
    minutes = rng.sample([*walks, None], 8)
    district = -fmean(lamps[name] for name in districts)
    usual = fmean([*walks, median(walks)])
    metro = slope * (median(walks) - usual)
    if district + metro > -20:
        return None
    return Problem(
        title="Tanış olmayan mənzil",
        text="""
        Zəncir boş `metro` damasını medianla doldurur, rayonu one-hot ilə kodlaşdırır
        (`handle_unknown="ignore"`) və nəticəni xətti modelə verir. Model bir kvadrat metrin
        qiymətini deyir: lampaların əmsalları `lamps` lüğətindədir, `metro` sütununun (metroya
        neçə dəqiqəlik yol olduğunun) əmsalı isə `slope` dəyişənindədir. `train` həm təlim
        cədvəli, həm də fondur; sütunları rayon və metrodur, `None` boş damadır.

        İzah etdiyimiz mənzil Nəsimidədir, `metro` daması isə boşdur. Rayonun və metronun paylarının
        cəmi nə qədərdir?
        """,
        given={
            "lamps": lamps,
            "slope": slope,
            "train": [list(row) for row in zip(districts, minutes, strict=True)],
        },
        unit=MANAT,
        answer=district + metro,
        slips=[
            Slip(
                metro,
                "Rayonun payını sıfır saymısınız. Bu mənzildə heç bir lampa yanmır, fonda isə"
                " yanır. Pay bu fərqdən yaranır.",
            ),
            Slip(
                district,
                "Metronun payını sıfır saymısınız. Damaya median yazılır, fonun ədədi ortası isə"
                " başqadır.",
            ),
            Slip(
                district - slope * usual,
                "Boş damaya sıfır yazmısınız. Zəncir ora təlim sətirlərinin medianını yazır.",
            ),
            Slip(
                district + slope * (median(walks) - fmean(walks)),
                "Metronun payını hesablayanda fonun boş damalı sətrini atmısınız. O da zəncirdən"
                " keçir.",
            ),
        ],
        method="Payların cəmi proqnozla baza dəyərinin fərqidir. Mənzili də, fonun səkkiz sətrini"
        " də zəncirdən keçirin və mənzilin proqnozundan fonun orta proqnozunu çıxın.",
    )


def upper_floors(rng: Random) -> Problem | None:
    up, down, floor = rng.randint(30, 60), rng.randint(40, 80), rng.randint(7, 12)
    lifts = rng.sample([1] * 5 + [0] * 3, 8)
    flats = [[rng.randint(70, 140) if lift else rng.randint(35, 70), lift] for lift in lifts]
    area, climb = fmean(size for size, _ in flats), (floor - 2) / 1000
    change = fmean(size * (up if lift else -down) for size, lift in flats)
    if climb * change < 2:
        return None
    return Problem(
        title="Orta xətt nə qədər qalxır?",
        text="""
        Modelə görə bir mərtəbə yuxarı qalxanda kvadrat metr liftli binada {up} manat bahalaşır,
        liftsiz binada {down} manat ucuzlaşır. Model bütöv mənzilin qiymətini deyir: kvadrat
        metrin qiymətini sahəyə vurur. `flats` cədvəlinin hər sətrində bir mənzilin sahəsi və
        lifti (1: var, 0: yoxdur) göstərilib.

        Bu cədvəldə qiymətin mərtəbədən qismən asılılığını çəkirik. Mərtəbə 2 əvəzinə {floor}
        olanda xətt nə qədər qalxır?
        """,
        given={"up": up, "down": down, "floor": floor, "flats": flats},
        unit=THOUSANDS,
        answer=climb * change,
        slips=[
            Slip(
                climb * area * up,
                "Lifti olan bir «orta mənzil» götürmüsünüz. Hər mənzilin öz ICE əyrisi"
                " hesablanmalıdır.",
            ),
            Slip(
                climb * area * (5 * up - 3 * down) / 8,
                "Orta sahəni orta artıma vurmusunuz. Liftli mənzillər daha böyükdür, ona görə"
                " hər mənzilin sahəsini öz artımına vurmaq lazımdır.",
            ),
            Slip(change * floor / 1000, "Artımı ikinci mərtəbədən yox, sıfırdan saymısınız."),
            Slip(
                1000 * climb * change,
                "Ədəd düzdür, amma cavab manatla yox, min manatla istənilirdi.",
            ),
        ],
        method="Hər mənzildə dəyişiklik sahə × mərtəbələrin fərqi × (`up` və ya `-down`) olur."
        " Səkkiz dəyişikliyin ədədi ortasını tapıb 1000-ə bölün.",
    )


def what_to_change(rng: Random) -> Problem:
    risk, debt = rng.randint(42, 62) / 100, rng.randint(48, 64)
    slope, usual = rng.randint(55, 95) / 1000, rng.randint(26, 34)
    excess = log(risk / (1 - risk)) - log(0.3 / 0.7)
    return Problem(
        title="Nə qədər azaltmalı?",
        text="""
        Bankın logistik reqressiya modelinə görə müştərinin riski {risk} olub; risk 0.3-ə çatırsa,
        cavab «yox»dur. Baş səbəb borc yüküdür: müştəridə {debt}%, fonda isə orta hesabla
        {usual}%. Borc yükünün hər faiz bəndi log-odds-u {slope} qədər artırır. Müştəri qalan
        göstəricilərini dəyişə bilmir.

        Borc yükü neçə faiz olsa, risk həddə, yəni 0.3-ə bərabər olar?
        """,
        given={"risk": risk, "debt": debt, "usual": usual, "slope": slope},
        unit=PERCENT,
        answer=debt - excess / slope,
        slips=[
            Slip(
                usual,
                "Borc yükünü fonun ədədi ortasına endirmək yalnız onun payını sıfır edir. Qərarın"
                " dəyişdiyi yeri modelin özündən soruşmaq lazımdır.",
            ),
            Slip(
                debt - (risk - 0.3) / slope,
                "Ehtimalların fərqini əmsala bölmüsünüz. Əmsal log-odds şkalasındadır.",
            ),
            Slip(
                debt - log(risk / 0.3) / slope,
                "Şansların yox, ehtimalların loqarifmini götürmüsünüz.",
            ),
            Slip(
                excess / slope,
                "Borc yükü bu qədər azalmalıdır. İndi bu ədədi hazırkı yükdən çıxın.",
            ),
        ],
        method="Həm riski, həm də həddi log-odds-a çevirin. Fərqi əmsala bölün və alınan ədədi"
        " indiki borc yükündən çıxın.",
    )


TASKS = [stranger_flat, upper_floors, what_to_change]
