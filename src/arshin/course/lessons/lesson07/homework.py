"""Shapley values."""

from random import Random
from statistics import fmean

from arshin.course.problem import MANAT, THOUSANDS, Problem, Slip


def smudged_ledger(rng: Random) -> Problem:
    nobody = 6 * rng.randint(3, 7)
    a, b, c = (nobody + 6 * rng.randint(2, 30) for _ in range(3))
    ab, ac, bc = (x + y + 6 * rng.randint(1, 8) for x, y in ((a, b), (a, c), (b, c)))
    abc = max(ab, ac, bc) + 6 * rng.randint(10, 25)
    share = (2 * (c - nobody) + (ac - a) + (bc - b) + 2 * (abc - ab)) // 6
    return Problem(
        title="Çay ləkəsi",
        text="""
        Aygün (A), Babək (B) və Cavid (C) bu yay da bulvarda işləyiblər. `earned` lüğətində hər
        koalisiyanın gündəlik qazancı var; `''` açarı boş koalisiyadır: heç kim işə çıxmasa da,
        reklam lövhəsi pul gətirir. Aygünlə Babəkin birgə qazancının yazıldığı yerə çay dağılıb.
        Amma Cavidin Shapley dəyəri oxunur: {share} manat.

        Ləkənin altındakı ədədi tapın.
        """,
        given={
            "earned": {"": nobody, "A": a, "B": b, "C": c, "AC": ac, "BC": bc, "ABC": abc},
            "share": share,
        },
        unit=MANAT,
        answer=ab,
        slips=[
            Slip(
                abc + (c - nobody) + (ac - a) + (bc - b) - 4 * share,
                "Dörd töhfənin adi ortasını götürmüsünüz. Cavid iki növbədə birinci, iki növbədə"
                " sonuncu gəlir.",
            ),
            Slip(ab + nobody, "Boş koalisiyanın qazancını sıfır saymısınız."),
            Slip(abc - share, "Cavidin payını onun sonuncu gələndəki töhfəsi saymısınız."),
            Slip(
                abc - ab,
                "Bu, Cavidin sonuncu gələndəki töhfəsidir. Onu üç dostun qazancından çıxmaq qalıb.",
            ),
        ],
        method="Cavidin dörd töhfəsini 2/6, 1/6, 1/6 və 2/6 kəsrlərinə vurub toplayın, cəmi"
        " `share` ədədinə bərabər edin. Tənlikdə yeganə məchul v(AB) qalır.",
    )


def thirty_weavers(rng: Random) -> Problem:
    teams = [rng.randint(2, 3), rng.randint(4, 6), rng.randint(7, 12)]
    prices = [50 * rng.randint(low, 2 * low) for low in (8, 20, 50)]
    others, rent = 100 * rng.randint(60, 150), 30 * rng.randint(15, 40)
    orders = list(zip(prices, teams, strict=True))
    share = sum(price / team for price, team in orders)
    return Problem(
        title="Otuz toxucu",
        text="""
        Emalatxanada 30 toxucu var. Hər sifarişin öz dəstəsi var və sifarişin pulu yalnız dəstənin
        bütün üzvləri işə çıxanda gəlir. Nərgiz üç sifarişin dəstəsindədir: onların qiyməti
        `prices`, Nərgiz də daxil olmaqla üzvlərinin sayı `teams` siyahısındadır. Onun qatılmadığı
        sifarişlərin pulu cəmi {others} manatdır. Bundan başqa, heç kim işləməsə də, anbarın
        icarəsindən {rent} manat gəlir.

        Nərgizin Shapley dəyərini tapın. Milyarddan çox koalisiyanı saymayın, aksiomları işlədin.
        """,
        given={"prices": prices, "teams": teams, "others": others, "rent": rent},
        unit=MANAT,
        answer=share,
        slips=[
            Slip(
                sum(prices),
                "Bu, Nərgizin sonuncu gələndəki töhfəsidir. Dəstə yoldaşları da eyni pulu istəyə"
                " bilər.",
            ),
            Slip(
                (sum(prices) + others) / 30,
                "Sifarişlərin pulunu hamıya bərabər bölmüsünüz. Dəstədə olmayan toxucu həmin"
                " sifarişdə sıfır oyunçudur.",
            ),
            Slip(
                share + rent / 30,
                "İcarədən də pay vermisiniz. O, baza dəyəridir və heç kimin payı deyil.",
            ),
            Slip(
                sum(price / 2 ** (team - 1) for price, team in orders),
                "Növbələr üzrə yox, koalisiyalar üzrə adi orta götürmüsünüz.",
            ),
        ],
        method="Additivliyə görə hər sifarişi ayrıca bölün. Dəstədən kənardakılar sıfır oyunçudur,"
        " üzvlər isə simmetrikdir. Deməli, hər qiyməti dəstə üzvlərinin sayına bölüb"
        " toplamaq bəsdir.",
    )


def repaired_flat(rng: Random) -> Problem:
    rate, extra, area = rng.randint(14, 22) / 10, rng.randint(3, 9) / 10, rng.randint(95, 140)
    areas, repairs = rng.sample(range(40, 111), 5), rng.sample([1, 1, 0, 0, 0], 5)
    rows = [list(row) for row in zip(areas, repairs, strict=True)]
    first = extra * fmean(size * (1 - repair) for size, repair in rows)
    last = extra * area * (1 - fmean(repairs))
    return Problem(
        title="Təmirin payı",
        text="""
        Model mənzilin qiymətini min manatla belə hesablayır: sahə × ({rate} + {extra} × təmir).
        Təmirli mənzildə təmir 1, təmirsizdə 0 olur. `background` fonunun hər sətri bir mənzilin
        sahəsi və təmiridir.

        Sahəsi {area} m² olan təmirli mənzilin proqnozunu bu fonla izah edin. Təmirin payı
        nə qədərdir?
        """,
        given={"rate": rate, "extra": extra, "area": area, "background": rows},
        unit=THOUSANDS,
        answer=(first + last) / 2,
        slips=[
            Slip(first, "Yalnız təmirin birinci gəldiyi növbəni götürmüsünüz."),
            Slip(last, "Yalnız təmirin sonuncu gəldiyi növbəni götürmüsünüz."),
            Slip(
                (extra * fmean(areas) * (1 - fmean(repairs)) + last) / 2,
                "Fonu bir «orta mənzil» ilə əvəz etmisiniz. Əvvəl hər sətrin proqnozu, sonra"
                " onların ədədi ortası tapılır.",
            ),
            Slip(
                extra * area / 2,
                "Naməlum əlamətin yerinə sıfır yazmısınız. O, fondan götürülməlidir.",
            ),
        ],
        method="Dörd koalisiyanın hər birində məlum əlamətləri fonun bütün sətirlərinə yazıb"
        " proqnozların ədədi ortasını tapın. Təmirin payı onun iki növbədəki töhfəsinin ədədi"
        " ortasıdır.",
    )


TASKS = [smudged_ledger, thirty_weavers, repaired_flat]
