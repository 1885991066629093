"""Precision, recall and accuracy."""

from fractions import Fraction
from random import Random

from arshin.course.problem import PERCENT, Problem, Slip


def spam_folder(rng: Random) -> Problem:
    tp, fp, fn, tn = (
        rng.randint(60, 180),
        rng.randint(9, 45),
        rng.randint(15, 90),
        rng.randint(500, 900),
    )
    return Problem(
        title="Spam qovluğu",
        text="""
        Dekanlığa bir ayda {letters} məktub gəlib. Süzgəc {flagged} məktubu spam
        qovluğuna atıb. Katibə hamısını oxuyub görür ki, spam qovluğunda {innocent} adi məktub,
        gələnlər qutusunda isə {missed} spam var.

        Katibə soruşur: «Bizə göndərilən spamın nə qədərini süzgəc tutur?» Bu sualın cavabı olan
        metrikanı hesablayın.
        """,
        given={"letters": tp + fp + fn + tn, "flagged": tp + fp, "innocent": fp, "missed": fn},
        unit=PERCENT,
        answer=100 * tp / (tp + fn),
        slips=[
            Slip(
                100 * tp / (tp + fp),
                "Bu, precision-dır. Katibəni spam qovluğu yox, göndərilən bütün spamlar"
                " maraqlandırır.",
            ),
            Slip(
                100 * (tp + tn) / (tp + fp + fn + tn),
                "Bu, accuracy-dir: adi məktubları da saymısınız.",
            ),
            Slip(
                100 * (tp + fp) / (tp + fp + fn),
                "Spam qovluğunun hamısını TP saymısınız. Oradakı adi məktublar FP-dir.",
            ),
        ],
        method="Sual recall haqqındadır. TP = `flagged - innocent`, FN = `missed`; recall = TP /"
        " (TP + FN).",
    )


def torn_report(rng: Random) -> Problem:
    tp, fp, fn, tn = (
        rng.randint(40, 120),
        rng.randint(20, 90),
        rng.randint(10, 40),
        rng.randint(700, 1500),
    )
    return Problem(
        title="Yarımçıq hesabat",
        text="""
        Konserv zavodunda kamera çatlamış şüşə bankaları axtarır. Sınaqda {jars} banka olub:
        {cracked} banka çatlamış imiş, kamera onlardan {caught} bankanı tapıb. Hesabatda bir də
        yazılıb ki, kamera cəmi {correct} banka haqqında düz qərar verib.

        Hesabatın precision yazılan küncü cırılıb. Orada hansı ədəd var idi?
        """,
        given={"jars": tp + fp + fn + tn, "cracked": tp + fn, "caught": tp, "correct": tp + tn},
        unit=PERCENT,
        answer=100 * tp / (tp + fp),
        slips=[
            Slip(
                100 * tp / (tp + fp + fn),
                "Bütün səhvləri FP saymısınız. Onların bir hissəsi gözdən qaçan bankalardır (FN).",
            ),
            Slip(
                100 * tp / (tp + fn),
                "Bu, recall-dur. Precision-ın məxrəcində kameranın «çatlayıb» dedikləri durur.",
            ),
            Slip(
                100 * (tp + tn) / (tp + fp + fn + tn),
                "Bu, accuracy-dir. Precision doğru mənfiləri saymır.",
            ),
        ],
        method="Səhvlərin sayı `jars - correct`, FN isə `cracked - caught` qədərdir. Qalan səhvlər"
        " FP-dir; precision = TP / (TP + FP).",
    )


def two_sensors(rng: Random) -> Problem | None:
    fire = rng.sample([1] * 24 + [0] * 36, 60)
    smoke, heat = ([int(rng.random() < (0.8 if f else 0.4)) for f in fire] for _ in range(2))
    both = [f for f, s, h in zip(fire, smoke, heat, strict=True) if s and h]
    either = [f for f, s, h in zip(fire, smoke, heat, strict=True) if s or h]
    if not 2 < sum(both) < len(both) - 1 or Fraction(sum(both), len(both)).denominator <= 5:
        return None  # a round share, such as 3/4, could be guessed
    return Problem(
        title="İki sensor",
        text="""
        Zavoddakı tüstü (`smoke`) və istilik (`heat`) sensorlarının jurnalında 60 hadisə var.
        Sensor işə düşəndə onun siyahısına, həqiqətən yanğın olanda isə `fire` siyahısına 1 yazılıb.
        Boş siqnallardan bezən gözətçi sistemi elə qurur ki, siqnal yalnız hər iki sensor işə
        düşəndə çalsın.

        Bu jurnala görə, yeni siqnal çalanda ona nə qədər inanmaq olar? Uyğun metrikanı hesablayın.
        """,
        given={"fire": fire, "smoke": smoke, "heat": heat},
        unit=PERCENT,
        answer=100 * sum(both) / len(both),
        slips=[
            Slip(
                100 * sum(either) / len(either),
                "Bir sensor işə düşəndə də siqnalı çalmış saymısınız: `or` yox, `and` lazımdır.",
            ),
            Slip(
                100 * sum(both) / sum(fire),
                "Bu, recall-dur. «Çalanda inanımmı?» sualına precision cavab verir.",
            ),
            Slip(
                100 * (2 * sum(both) + 36 - len(both)) / 60,
                "Bu, accuracy-dir. Yalnız siqnalın çaldığı hallara baxmaq lazımdır.",
            ),
        ],
        method="Hər iki sensorun 1 olduğu halları seçin. Precision onların neçə faizində yanğın"
        " olduğunu göstərir.",
    )


TASKS = [spam_folder, torn_report, two_sensors]
