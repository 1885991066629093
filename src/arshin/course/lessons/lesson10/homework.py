"""Tree SHAP."""

from random import Random
from statistics import fmean

from arshin.course.problem import LOG_ODDS, THOUSANDS, Problem, Slip


def unasked_question(rng: Random) -> Problem:
    counts = [rng.randint(10, 30), rng.randint(35, 70), rng.randint(15, 40), rng.randint(10, 30)]
    prices = [rng.randint(low, low + 25) for low in (120, 65, 160, 220)]
    small, far = sum(counts[:2]) / sum(counts), counts[1] / sum(counts[:2])
    gap = prices[0] - prices[1]
    return Problem(
        title="Soruşulmayan sual",
        text="""
        Ağac əvvəlcə sahəni soruşur. Sonra kiçik mənzildə metronu, böyük mənzildə isə təmiri
        soruşur. Yarpaqların sırası belədir: kiçik və metroya yaxın; kiçik və uzaq; böyük və
        təmirsiz; böyük və təmirli. `prices` yarpaqların proqnozu (min manat), `counts` isə onlara
        düşən təlim sətirlərinin sayıdır.

        Böyük, təmirli və metroya yaxın mənzili fonsuz Tree SHAP ilə izah edirik. Metronun payı nə
        qədərdir?
        """,
        given={"prices": prices, "counts": counts},
        unit=THOUSANDS,
        answer=small * far * gap / 2,
        slips=[
            Slip(
                0,
                "Metro bu mənzilin yolunda yoxdur, amma o biri yarpaqlar da paylara təsir edir.",
            ),
            Slip(
                gap / 8,
                "Hər qapıdan keçmə ehtimalını 0.5 götürmüsünüz. Onlar `counts` saylarından"
                " tapılır.",
            ),
            Slip(
                small * far * gap,
                "Yalnız metronun sahədən əvvəl gəldiyi növbəni saymısınız. O biri növbədə töhfə"
                " sıfırdır.",
            ),
            Slip(
                small * far * prices[0] / 2,
                "Yalnız «kiçik və yaxın» yarpağını saymısınız. «Kiçik və uzaq» yarpağı mənfi pay"
                " verir.",
            ),
        ],
        method="Metro yalnız ilk iki yarpağın yolundadır. Sahə qapısında a = 0, p isə kiçik"
        " mənzillərin hissəsidir. Metro qapısının p-si kiçik mənzillərin içində sayılır. İki"
        " yarpağın payını toplayın.",
    )


def asked_twice(rng: Random) -> Problem:
    total, price = rng.randrange(400, 620, 20), rng.randint(150, 260)
    first = round(total * rng.uniform(0.5, 0.75))
    second = round(first * rng.uniform(0.4, 0.7))
    third = round(second * rng.uniform(0.4, 0.7))
    above, lift, below = first / total, second / first, third / second
    return Problem(
        title="Sahə iki dəfə soruşulur",
        text="""
        Bir yarpağa aparan yolda üç şərt var: sahə 60 m²-dən böyükdür; binada lift var; sahə 100
        m²-dən böyük deyil. `reached` siyahısı təlim sətirlərinin sayını göstərir: başlanğıcda və
        hər şərtdən sonra. Yarpaqdakı proqnoz {q} min manatdır.

        İzah olunan mənzil 80 m²-dir, binasında lift yoxdur. Fonsuz Tree SHAP-da bu yarpaq sahəyə
        nə qədər pay verir?
        """,
        given={"reached": [total, first, second, third], "q": price},
        unit=THOUSANDS,
        answer=price * (1 - above * below) * lift / 2,
        slips=[
            Slip(
                0,
                "Mənzil bu yarpağa düşmür, amma lift naməlum olanda düşə bilər. Ona görə pay"
                " sıfır deyil.",
            ),
            Slip(
                price * lift * ((1 - above) * (2 * below + 1) + (1 - below) * (2 * above + 1)) / 6,
                "Sahənin iki şərtini iki ayrı oyunçu saymısınız. Onlar bir qapıdır.",
            ),
            Slip(
                price * (1 - above * below) * (lift + 1) / 2,
                "Lift şərtini ödənmiş saymısınız. Bu mənzil üçün həmin qapıda a = 0 olur.",
            ),
            Slip(
                price * (1 - above) * lift / 2,
                "Sahənin yalnız birinci şərtini götürmüsünüz. İki keçmə ehtimalı bir-birinə"
                " vurulmalıdır.",
            ),
        ],
        method="Hər şərtin keçmə ehtimalı ondan sonrakı sayın əvvəlkinə nisbətidir. Sahənin iki"
        " ehtimalını vurub bir qapı edin (a = 1). Liftdə a = 0 olur. Qalanı ikiqapılı"
        " yarpağın hesabıdır.",
    )


def three_stumps(rng: Random) -> Problem | None:
    ages, rate = rng.sample(range(22, 75), 8), rng.randint(3, 9) / 10
    limits = rng.choice([35.5, 40.5, 45.5]), rng.choice([55.5, 60.5])
    leaves = [[-rng.randint(6, 45) / 10, rng.randint(6, 45) / 10] for _ in range(3)]
    stumps = [
        ["yaş", limits[0], *leaves[0]],
        ["bel", 99.5, *leaves[1]],
        ["yaş", limits[1], *leaves[2]],
    ]
    own = leaves[0][1] + leaves[2][1]
    gains = [
        pair[1] - fmean(pair[age > limit] for age in ages)
        for limit, pair in zip(limits, leaves[::2], strict=True)
    ]
    if min(gains) < 0.1:
        return None
    return Problem(
        title="Üç kötük",
        text="""
        Boosting modeli üç kötükdən, yəni birsuallı ağacdan ibarətdir; başlanğıc ədəd −1.5,
        öyrənmə sürəti {rate} götürülüb. `stumps` cədvəlinin hər sətri bir kötükdür: əlamət, hədd
        və iki yarpaqdakı log-odds (əvvəl həddi keçməyənlər, sonra keçənlər üçün). Fonda səkkiz
        nəfər var, yaşları `ages` siyahısındadır.

        67 yaşlı, beli 104 sm olan adamı fonlu Tree SHAP ilə izah edin. Yaşın payı nə qədərdir?
        """,
        given={"stumps": stumps, "rate": rate, "ages": ages},
        unit=LOG_ODDS,
        answer=rate * sum(gains),
        slips=[
            Slip(sum(gains), "Öyrənmə sürətinə vurmağı unutmusunuz."),
            Slip(
                rate * own,
                "Adamın düşdüyü yarpaqları toplamısınız, amma fonun orta cavabını çıxmamısınız.",
            ),
            Slip(
                rate * sum(gains) - 1.5,
                "Başlanğıc ədədi paya qatmısınız. O, yalnız baza dəyərinə düşür.",
            ),
            Slip(rate * gains[0], "Yaşı soruşan kötüklərdən yalnız birincisini saymısınız."),
        ],
        method="Kötükdə bir oyunçu var: onun payı kötüyün bu adama verdiyi cavabla fondakı"
        " orta cavabın fərqidir. Yaşı soruşan iki kötüyün payını toplayıb öyrənmə sürətinə vurun.",
    )


TASKS = [unasked_question, asked_twice, three_stumps]
