"""Regression metrics."""

from math import sqrt
from random import Random
from statistics import fmean, median, pvariance

from arshin.course.problem import MANAT, THOUSANDS, Problem, Slip, Unit


def lost_predictions(rng: Random) -> Problem:
    prices = rng.sample([*rng.sample(range(60, 150), 7), *rng.sample(range(200, 400), 2)], 9)
    spread = pvariance(prices)
    rmse = round(sqrt(spread) * rng.uniform(0.4, 0.75), 1)
    return Problem(
        title="Proqnozlarsız R²",
        text="""
        Doqquz mənzilin satış qiyməti (min manat) `prices` siyahısındadır. Modelin proqnozları
        saxlanmayıb; yalnız o məlumdur ki, bu mənzillərdə RMSE {rmse} min manat olub.

        Modelin həmin mənzillərdəki R²-ını tapın.
        """,
        given={"prices": prices, "rmse": rmse},
        unit=Unit("onluq kəsrlə", 3),
        answer=1 - rmse**2 / spread,
        slips=[
            Slip(
                1 - rmse / sqrt(spread),
                "Köklərin nisbətini götürmüsünüz. R² kvadratların nisbətindən alınır.",
            ),
            Slip(
                1 - rmse**2 / fmean((price - median(prices)) ** 2 for price in prices),
                "Baza modeli kimi medianı götürmüsünüz. R²-ın baza modeli ədədi ortadır.",
            ),
            Slip(
                1 - rmse**2 / spread / 9,
                "Modelin orta kvadratını baza modelinin kvadratlar cəminə bölmüsünüz. İkisi də"
                " cəm və ya ikisi də orta olmalıdır.",
            ),
            Slip(
                1 - rmse**2 / spread * 8 / 9,
                "Kvadratlar cəmini 9-a yox, 8-ə bölmüsünüz; pandas-ın `.var()` metodu belə edir.",
            ),
        ],
        method="RMSE-nin kvadratı modelin orta kvadratik xətasıdır. Onu baza modelinin orta"
        " kvadratik xətasına bölüb nəticəni 1-dən çıxın.",
    )


def one_price_for_all(rng: Random) -> Problem | None:
    prices = [
        rng.randint(*span) for span in ((55, 70), (80, 100), (115, 140), (170, 220), (350, 500))
    ]
    counts = [rng.randint(*span) for span in ((14, 20), (9, 13), (5, 8), (3, 6), (1, 3))]
    sales = [price for price, count in zip(prices, counts, strict=True) for _ in range(count)]

    def refund(guess: float) -> float:
        return 20 * fmean(abs(price - guess) for price in sales)

    if median(sales) != prices[1]:
        return None
    return Problem(
        title="Tənbəlin cəriməsi",
        text="""
        Yeni binada beş növ mənzil var: qiymətləri (min manat) `prices`, sayları `counts`
        siyahısındadır. Tənbəl makler hamısına eyni qiyməti deyəcək. Agentlik isə söz verib: hansı
        tərəfə olursa olsun, yanıldığı hər min manat üçün müştəriyə 20 manat qaytaracaq.

        Makler agentliyə ən sərfəli olan qiyməti seçsə, agentlik bir mənzilə orta hesabla neçə
        manat qaytaracaq?
        """,
        given={"prices": prices, "counts": counts},
        unit=MANAT,
        answer=refund(median(sales)),
        slips=[
            Slip(
                refund(fmean(sales)),
                "Ədədi ortanı seçmisiniz. O, RMSE-ni ən kiçik edir; buradakı ziyan isə MAE-dir.",
            ),
            Slip(
                refund(prices[2]),
                "Beş qiymətin medianını götürmüsünüz. Median bütün mənzillər üzrə tapılmalıdır.",
            ),
            Slip(refund(median(sales)) / 20, "Bu, MAE-nin özüdür. Onu 20 manata vurmaq qalıb."),
        ],
        method="Ziyan MAE ilə mütənasibdir, ona görə ən yaxşı sabit cavab mediandır. Hər qiyməti"
        " öz sayı qədər yazın, medianı və onun MAE-sini tapın, nəticəni 20-yə vurun.",
    )


def extra_zero(rng: Random) -> Problem:
    flats, price = rng.randint(20, 36), rng.randint(100, 160)
    guess = price - rng.randint(30, 50)
    typed, true = (10 * price - guess) ** 2, (price - guess) ** 2
    reported = round(sqrt(rng.uniform(10, 22) ** 2 + typed / flats), 1)
    squares = flats * reported**2
    return Problem(
        title="Artıq sıfır",
        text="""
        Hesabatda yazılıb ki, {flats} mənzildə modelin RMSE-si {reported} min manatdır. Sonra
        məlum olur ki, {price} min manata satılan bir mənzilin qiyməti cədvələ artıq sıfırla, yəni
        on dəfə böyük yazılıb. Model həmin mənzilə {guess} min manat demişdi.

        Qiymət düzəldiləndən sonra RMSE nə qədər olacaq?
        """,
        given={"flats": flats, "reported": reported, "price": price, "guess": guess},
        unit=THOUSANDS,
        answer=sqrt((squares - typed + true) / flats),
        slips=[
            Slip(
                reported - (sqrt(typed) - sqrt(true)) / flats,
                "MAE belə düzəldilərdi. RMSE-də xətaların özü yox, kvadratları toplanır.",
            ),
            Slip((squares - typed + true) / flats, "Sonda kök almamısınız."),
            Slip(
                sqrt((squares - typed) / (flats - 1)),
                "Mənzili cədvəldən atmısınız. Onun qiymətini düzəldib saxlamaq lazımdır.",
            ),
            Slip(
                sqrt((squares - typed) / flats),
                "Yanlış qalığı çıxmısınız, amma düzünü əlavə etməmisiniz. Model bu mənzildə yenə"
                " yanılır.",
            ),
            Slip(
                sqrt((squares - (9 * price) ** 2) / flats),
                "İki qiymətin fərqinin kvadratını çıxmısınız. Köhnə qalığın kvadratı çıxılmalı,"
                " yenisininki əlavə olunmalıdır.",
            ),
        ],
        method="RMSE-nin kvadratını mənzillərin sayına vurub kvadratlar cəmini bərpa edin. Yanlış"
        " qalığın kvadratını düz qalığınkı ilə əvəz edin, sonra yenidən bölüb kök alın.",
    )


TASKS = [lost_predictions, one_price_for_all, extra_zero]
