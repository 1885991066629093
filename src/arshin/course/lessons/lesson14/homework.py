"""Subgroups, their thresholds and drift."""

from random import Random

from arshin.course.problem import MANAT, PERCENT, Problem, Slip


def equal_shares(rng: Random) -> Problem | None:
    people = [100 * rng.randint(8, 12), 100 * rng.randint(13, 18)]
    ill = [
        10 * round(n * rng.uniform(*span) / 10)
        for n, span in zip(people, ((0.28, 0.65), (0.1, 0.2)), strict=True)
    ]
    recall, rate = rng.choice([70, 80, 90]), rng.choice([10, 20])
    called = (ill[0] * recall + (people[0] - ill[0]) * rate) / 100
    found, healthy = ill[1] * recall / 100, people[1] - ill[1]
    needless = called * people[1] / people[0] - found
    if called <= found:
        return None
    return Problem(
        title="Bərabərliyin qiyməti",
        text="""
        Yuxarı və Aşağı kənddə sakinlərin sayı `people`, xəstələrin sayı `ill` siyahısındadır.
        Yuxarı kənddə modelin recall-u {recall}%, yanlış müsbət faizi {rate}% olub. Bələdiyyə
        Aşağı kənd üçün iki şərt qoyur: recall da, əhalinin müayinəyə çağırılan hissəsi də Yuxarı
        kənddəki qədər olsun.

        Onda Aşağı kənddə yanlış müsbət faizi nə qədər olmalıdır?
        """,
        given={"people": people, "ill": ill, "recall": recall, "rate": rate},
        unit=PERCENT,
        answer=100 * needless / healthy,
        slips=[
            Slip(
                rate,
                "Yayılma fərqlidirsə, bu iki şərtlə yanaşı yanlış müsbət faizi də bərabər ola"
                " bilməz.",
            ),
            Slip(
                100 * (called - found) / healthy,
                "Çağırılanların hissəsini yox, sayını bərabər götürmüsünüz.",
            ),
            Slip(
                100 * needless / people[1],
                "FP-ni bütün əhaliyə bölmüsünüz. Məxrəcdə yalnız sağlamlar olur.",
            ),
        ],
        method="Yuxarı kənddə TP + FP cəminin əhalidəki hissəsini tapıb Aşağı kəndin əhalisinə"
        " vurun. Hasildən həmin kəndin TP-sini çıxın və qalanı sağlamların sayına bölün.",
    )


def price_of_a_patient(rng: Random) -> Problem:
    called, found, price = rng.randint(30, 70), rng.randint(6, 14), rng.randint(8, 20)
    more_found, more_needless = rng.randint(9, 22), rng.randint(90, 240)
    called_after, found_after = called + more_found + more_needless, found + more_found
    return Problem(
        title="Bir xəstənin qiyməti",
        text="""
        Ümumi hədlə cavanlardan {called} nəfər müayinəyə çağırılır və onlardan {found} nəfər xəstə
        çıxır. Cavanların həddini endirsək, {called_after} nəfər çağırılacaq, {found_after} xəstə
        tapılacaq. Sağlam adamın hər boş müayinəsi {price} manata başa gəlir.

        Həddi endirməklə əlavə tapılan hər xəstəyə neçə manatlıq əlavə boş müayinə düşür?
        """,
        given={
            "called": called,
            "found": found,
            "called_after": called_after,
            "found_after": found_after,
            "price": price,
        },
        unit=MANAT,
        answer=price * more_needless / more_found,
        slips=[
            Slip(
                price * (called_after - called) / more_found,
                "Tapılan xəstələrin müayinəsini də boş saymısınız. Yalnız sağlamları götürün.",
            ),
            Slip(
                price * (called_after - found_after) / found_after,
                "Bütün xərci bütün tapılanlara bölmüsünüz. Yalnız artımları tutuşdurun.",
            ),
            Slip(
                price * more_needless / found_after,
                "Əlavə xərci bütün tapılanlara bölmüsünüz. Onların bir hissəsi onsuz da tapılırdı.",
            ),
        ],
        method="Hər iki qaydada çağırılanlardan tapılanları çıxıb boş müayinələri sayın. Onların"
        " artımını qiymətə vurub tapılan xəstələrin artımına bölün.",
    )


def younger_patients(rng: Random) -> Problem:
    young_recall, old_recall = rng.randint(12, 40), rng.randint(78, 96)
    young, old, growth = rng.randint(20, 60), rng.randint(150, 300), rng.randint(2, 5)

    def overall(young_ill: int) -> float:
        return (young_ill * young_recall + old * old_recall) / (young_ill + old)

    return Problem(
        title="Köhnələn hesabat",
        text="""
        Bu il poliklinikaya {young} cavan və {old} yaşlı xəstə gəlib. Modelin recall-u cavanlarda
        {young_recall}%, yaşlılarda {old_recall}% olub. Bir neçə ildən sonra cavan xəstələrin sayı
        {growth} dəfə artacaq, yaşlılarınkı isə dəyişməyəcək. Model hər qrupda indiki kimi
        işləyəcək.

        Onda ümumi recall nə qədər olacaq?
        """,
        given={
            "young": young,
            "old": old,
            "young_recall": young_recall,
            "old_recall": old_recall,
            "growth": growth,
        },
        unit=PERCENT,
        answer=overall(young * growth),
        slips=[
            Slip(
                overall(young),
                "Bu, indiki recall-dur. Model dəyişməsə də, xəstələrin tərkibi dəyişir.",
            ),
            Slip(
                (young_recall + old_recall) / 2,
                "İki recall-un ədədi ortasını götürmüsünüz. Qruplarda xəstələrin sayı eyni deyil.",
            ),
        ],
        method="Hər qrupda xəstələrin yeni sayını recall-a vurub tapılanları sayın. Onların cəmini"
        " bütün xəstələrin sayına bölün.",
    )


TASKS = [equal_shares, price_of_a_patient, younger_patients]
