"""The background and nsamples."""

from random import Random

from arshin.course.problem import CENTIMETRES, POINTS, Problem, Slip, Unit


def other_background(rng: Random) -> Problem:
    young, old = 10 * rng.randint(25, 45), 10 * rng.randint(10, 22)
    against_young = rng.randint(60, 180) / 10
    against_all = round((young * against_young - old * rng.uniform(3, 12)) / (young + old), 1)
    rest = (young + old) * against_all - young * against_young
    return Problem(
        title="Üçüncü fon",
        text="""
        Cədvəldə {young} gənc və {old} yaşlı var. Orta yaşlı bir adamın riskini iki dəfə, dəqiq
        izah ediblər. Fon bütün cədvəl olanda yaşın payı {against_all}, fon yalnız gənclər olanda
        {against_young} faiz bəndi çıxıb. Model xətti deyil və artıq əlinizdə yoxdur.

        Fon yalnız yaşlılar olsaydı, yaşın payı nə qədər çıxardı?
        """,
        given={
            "young": young,
            "old": old,
            "against_all": against_all,
            "against_young": against_young,
        },
        unit=POINTS._replace(digits=2),
        answer=rest / old,
        slips=[
            Slip(
                2 * against_all - against_young,
                "İki qrupa eyni çəki vermisiniz. Ümumi fonda hər sətrin bir səsi var.",
            ),
            Slip(
                against_all - against_young,
                "Payları sadəcə çıxmısınız. Ümumi pay qrupların paylarının cəmi yox, çəkili"
                " ortasıdır.",
            ),
            Slip(
                rest / (young + old),
                "Payların cəmini yaşlıların yox, bütün adamların sayına bölmüsünüz.",
            ),
        ],
        method="Pay ayrı-ayrı fon sətirləri ilə tapılan payların ədədi ortasıdır. Ortaları"
        " saylara vurub cəmlərə keçin, ümumi cəmdən gənclərə düşəni çıxın və qalanı"
        " yaşlıların sayına bölün.",
    )


def price_of_precision(rng: Random) -> Problem:
    rows, nsamples = rng.randrange(30, 90, 10), rng.choice([64, 96, 128, 160, 200])
    first, second, wanted = rng.randint(7, 16), rng.randint(3, 6), 2
    cost, grow_rows, grow_masks = rows * nsamples / 1000, first / wanted, second / wanted
    return Problem(
        title="Dəqiqliyin qiyməti",
        text="""
        Modelin əlamətləri çoxdur. Fonda {rows} təsadüfi sətir var, `nsamples` isə {nsamples}
        götürülüb. Fon xətası {background_error}, koalisiya xətası {coalition_error} faiz
        bəndidir. Tutaq ki, hər xəta yalnız öz seçməsinin ölçüsündən asılıdır. Sifarişçi hər iki
        xətanın {wanted} faiz bəndinə enməsini istəyir.

        Onda bir izah üçün model neçə min sətrə baxmalı olacaq? Fonun yeni ölçüsü və ya yeni
        `nsamples` kəsr alınsa, yuvarlaqlaşdırmayın.
        """,
        given={
            "rows": rows,
            "nsamples": nsamples,
            "background_error": first / 10,
            "coalition_error": second / 10,
            "wanted": wanted / 10,
        },
        unit=Unit("min sətirlə", 1, " min sətir"),
        answer=cost * (grow_rows * grow_masks) ** 2,
        slips=[
            Slip(
                cost * grow_rows * grow_masks,
                "Xətanı k dəfə azaltmaq üçün seçməni k dəfə böyütmüsünüz. k² dəfə lazımdır.",
            ),
            Slip(
                cost * grow_masks**2, "Yalnız `nsamples`-ı artırmısınız. Fon xətası bundan azalmır."
            ),
            Slip(
                cost * grow_rows**2,
                "Yalnız fonu böyütmüsünüz. Şərtə görə koalisiya xətası bundan azalmır.",
            ),
            Slip(
                1000 * cost * (grow_rows * grow_masks) ** 2,
                "Ədəd düzdür, amma cavab sətirlə yox, min sətirlə istənilirdi.",
            ),
        ],
        method="Kvadrat kök qanununa görə hər ölçünü (öz xətası / `wanted`)² dəfə böyüdün."
        " Sətirlərin sayı yeni fonun ölçüsü ilə yeni `nsamples`-ın hasilidir.",
    )


def one_pair(rng: Random) -> Problem:
    alone, two, three, four = (
        rng.randint(2, 6),
        rng.randint(2, 9),
        rng.randint(3, 27),
        rng.randint(2, 24),
    )
    exact, paired = alone + two / 2 + three / 3 + four / 4, alone + (two + three + four) / 2
    return Problem(
        title="Bir cüt nəyi düzəltmir?",
        text="""
        Əlamətlər yaş, kilo, bel və gəlirdir; baza dəyəri 160 sm-dir. Yaş məlum olanda proqnoz
        {alone} sm artır. Yaş və kilo birlikdə məlumdursa, üstünə daha {two} sm; yaş, kilo və bel
        məlumdursa, daha {three} sm; dördü də məlumdursa, daha {four} sm gəlir. Başqa təsir
        yoxdur.

        Rauf yaşın payını bircə cütlə təxmin edir: yalnız yaşdan ibarət koalisiyanı və onun
        tamamlayıcısını götürüb onlardan alınan iki töhfənin ədədi ortasını tapır. Təxmin dəqiq
        paydan nə qədər çoxdur?
        """,
        given={"alone": alone, "two": two, "three": three, "four": four},
        unit=CENTIMETRES,
        answer=paired - exact,
        slips=[
            Slip(paired, "Bu, təxminin özüdür. Ondan dəqiq payı çıxmaq qalıb."),
            Slip(exact, "Bu, dəqiq paydır. Soruşulan isə təxminin ondan fərqidir."),
            Slip(
                alone + two + three + four - exact,
                "Yalnız yaşın sonuncu gələndə verdiyi töhfəni götürmüsünüz.",
            ),
            Slip(
                0,
                "Cüt yalnız iki əlamətin qarşılıqlı təsirini düz bölür. Üç və dörd əlamətin birgə"
                " təsirində xəta qalır.",
            ),
        ],
        method="Cüt hər qarşılıqlı təsirin yarısını yaşa yazır. Dəqiq hesabda isə hər təsir öz"
        " iştirakçılarının sayına bölünür. Fərq `three * (1/2 - 1/3) + four * (1/2 - 1/4)`"
        " olur.",
    )


TASKS = [other_background, price_of_precision, one_pair]
