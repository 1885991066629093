"""Kernel SHAP."""

from math import comb
from random import Random

from arshin.course.problem import CENTIMETRES, Problem, Slip, Unit


def apprentice_notes(rng: Random) -> Problem:
    base = rng.randint(1620, 1700)  # in millimetres, so that the sums are exact
    age, income, kilo, waist = (
        rng.randint(-30, 30),
        rng.randint(5, 25),
        rng.randint(25, 95),
        rng.randint(-40, -5),
    )
    full = base + age + income + kilo + waist
    hidden = {
        "heç biri": full,
        "yaş, gəlir": full - age - income,
        "yaş, kilo": full - age - kilo,
        "gəlir, kilo": full - income - kilo,
        "hamısı": base,
    }
    signed = hidden["yaş, kilo"] + hidden["gəlir, kilo"] - hidden["yaş, gəlir"]
    return Problem(
        title="Şagirdin qeydləri",
        text="""
        Dərzinin modeli boyu dörd əlamətdən tapır: yaş, gəlir, kilo və bel. Şagird bir müştəri
        üçün beş koalisiya hesablayıb, amma qeydi öz bildiyi kimi aparıb: `hidden` lüğətinin
        açarlarına fondan götürdüyü əlamətləri, qarşısına isə orta proqnozu (sm) yazıb.

        Kernel SHAP-ın tənliklərini qurun. Bu beş koalisiyaya görə kilonun payı nə qədərdir?
        """,
        given={"hidden": {names: height / 10 for names, height in hidden.items()}},
        unit=CENTIMETRES,
        answer=kilo / 10,
        slips=[
            Slip(
                (signed - base) / 20,
                "Aradakı üç sətirdə açardakı əlamətləri məlum saymısınız. Fondan götürülən əlamət"
                " maskada 0-dır.",
            ),
            Slip(-kilo / 10, "Bütün maskaları tərsinə yazmısınız, ona görə işarə dəyişib."),
            Slip(kilo / 5, "Kilonun payının iki mislini tapmısınız; ikiyə bölmək qalıb."),
            Slip((income + kilo) / 10, "Gəlirlə kilonun birgə payını kiloya yazmısınız."),
        ],
        method="«Heç biri» tam, «hamısı» boş koalisiyadır. Tam koalisiyanın qazancından aradakı"
        " hər sətrin qazancını çıxanda açardakı iki əlamətin payları cəmi qalır. Üç tənlikdən"
        " kilonun payını tapın.",
    )


def same_companions(rng: Random) -> Problem:
    gaps = [rng.randint(10, 40), rng.randint(45, 90), rng.randint(45, 90), rng.randint(-20, 30)]
    lead = rng.randint(0, 60)
    gaps = [gap + lead for gap in gaps]
    waist = [rng.randint(1660, 1740) for _ in gaps]
    ends, middle = (gaps[0] + gaps[3]) / 10, (gaps[1] + gaps[2]) / 10
    return Problem(
        title="Kilo beldən nə qədər irəlidədir?",
        text="""
        Modelin dörd əlaməti var: yaş, gəlir, kilo və bel. On altı koalisiyadan səkkizinin qazancı
        (sm) əlinizdədir. `with_kilo` siyahısında kilo dörd cür yoldaşla götürülüb: tək, yaşla,
        gəlirlə, həm yaş, həm də gəlirlə. `with_waist` siyahısında eyni yoldaşların yanında
        kilonun yerinə bel durur.

        Bu ədədlər payların özünü tapmaq üçün azdır, fərqini tapmağa isə bəs edir. Kilonun dəqiq
        Shapley dəyəri belinkindən nə qədər çoxdur?
        """,
        given={
            "with_kilo": [(height + gap) / 10 for height, gap in zip(waist, gaps, strict=True)],
            "with_waist": [height / 10 for height in waist],
        },
        unit=CENTIMETRES,
        answer=ends / 3 + middle / 6,
        slips=[
            Slip(
                (ends + middle) / 4,
                "Dörd fərqə eyni çəki vermisiniz. Onda ikiüzvlü koalisiyaların ümumi çəkisi"
                " ikiqat olur.",
            ),
            Slip(
                0.3 * ends + 0.2 * middle,
                "Çəkini yalnız koalisiyaların sayına bölmüsünüz. Ayrılan cütlərin sayına da"
                " bölmək lazımdır.",
            ),
            Slip(
                ends / 4 + middle / 8,
                "Fərqləri kernel çəkilərinə vurub toplamısınız, amma çəkilərin cəminə"
                " bölməmisiniz.",
            ),
        ],
        method="Yoldaşları eyni olan koalisiyaların qazanclarını bir-birindən çıxın. Dörd fərqin"
        " kernel çəkiləri ilə çəkili ortasını götürün: çəkilərin nisbəti 2 : 1 : 1 : 2 olur.",
    )


def raufs_bag(rng: Random) -> Problem:
    features, nsamples = rng.randint(6, 9), 100 * rng.randint(20, 60)
    sizes = range(1, features)
    columns = [1 / (s * (features - s)) for s in sizes]
    pairs = nsamples * columns[1] / sum(columns)
    weights = [column / comb(features, s) for s, column in zip(sizes, columns, strict=True)]
    return Problem(
        title="Raufun torbası",
        text="""
        Modeldə {M} əlamət var. Rauf boş və tam koalisiyadan başqa bütün maskaları kağızlara yazıb
        torbaya atır. Hər maskanın kağızlarının sayı onun kernel çəkisinə mütənasibdir. Sonra o,
        torbadan {nsamples} dəfə kağız çıxarır və hər dəfə kağızı geri qaytarır.

        Yalnız yaşla kilonun məlum olduğu maska orta hesabla neçə dəfə çıxacaq?
        """,
        given={"M": features, "nsamples": nsamples},
        unit=Unit("onluq kəsrlə", 1),
        answer=pairs / comb(features, 2),
        slips=[
            Slip(pairs, "Bu, bütün ikiüzvlü maskaların birgə sayıdır. Bizə yalnız biri lazımdır."),
            Slip(
                nsamples / (2**features - 2),
                "Bütün maskaları eyni ehtimallı saymısınız. Çəkisi böyük olanın kağızı çoxdur.",
            ),
            Slip(
                nsamples * weights[1] / sum(weights),
                "Çəkiləri toplayanda hər ölçüdən bir maska götürmüsünüz. Torbada hamısı var.",
            ),
            Slip(
                nsamples * weights[1] * (features - 1),
                "Kernel çəkisi hələ ehtimal deyil: onu bütün maskaların çəkiləri cəminə bölün.",
            ),
        ],
        method="Hər ölçüdə maskaların sayını bir maskanın kernel çəkisinə vurub toplayın. İkiüzvlü"
        " maskanın çəkisini bu cəmə bölsəniz, onun seçilmə ehtimalı alınar. Ehtimalı `nsamples`"
        " ədədinə vurun.",
    )


TASKS = [apprentice_notes, same_companions, raufs_bag]
