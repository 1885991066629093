"""Many classes."""

from random import Random

import numpy as np

from arshin.course.problem import PERCENT, Problem, Slip


def _matrix(rng: Random, sizes: list[int]) -> np.ndarray:
    """Rows are the truth. Errors lean to the first class, which is the largest."""
    most_errors = rng.randint(2, 24)
    matrix = np.array([[rng.randint(1, most_errors) for _ in sizes] for _ in sizes])
    matrix[:, 0] += [rng.randint(3, 3 + 2 * most_errors) for _ in sizes]
    np.fill_diagonal(matrix, [rng.randint(size, 2 * size) for size in sizes])
    return matrix


def _macro_f1(matrix: np.ndarray) -> float:
    return float(np.mean(200 * np.diag(matrix) / (matrix.sum(axis=0) + matrix.sum(axis=1))))


def turned_table(rng: Random) -> Problem:
    matrix = _matrix(rng, [150, 50, 25, 8])
    right = 100 * np.diag(matrix)
    return Problem(
        title="Başqa cür çəkilmiş matris",
        text="""
        Model xalçanın şəklinə baxıb onu dörd məktəbdən birinə aid edir: Quba, Şirvan, Qarabağ,
        Təbriz. Muzey sınağın nəticəsini `table` cədvəlinə yazıb. Birinci sətir modelin «Quba»
        dediyi xalçalardır: onlardan neçəsi əslində Quba, neçəsi Şirvan, Qarabağ və Təbriz
        xalçasıdır. Sonrakı sətirlər «Şirvan», «Qarabağ» və «Təbriz» cavablarına aiddir.

        Muzey üçün dörd məktəb eyni dərəcədə vacibdir. Hər məktəbin xalçalarının hansı hissəsinin
        tanındığını tapın və bu dörd ədədi muzeyin istəyinə uyğun gələn orta ilə birləşdirin.
        """,
        given={"table": matrix.T.tolist()},
        unit=PERCENT,
        answer=float(np.mean(right / matrix.sum(axis=1))),
        slips=[
            Slip(
                float(np.mean(right / matrix.sum(axis=0))),
                "Bu, makro precision-dır. Bu cədvəldə həqiqət sətirlərdə yox, sütunlardadır.",
            ),
            Slip(
                float(right.sum() / matrix.sum()),
                "Bu, çəkili recall, yəni accuracy-dir. Orada böyük məktəbin səsi çoxdur.",
            ),
            Slip(_macro_f1(matrix), "Bu, makro F1-dir. Soruşulan isə recall-ların ortasıdır."),
        ],
        method="Makro recall lazımdır. Diaqonaldakı hər ədədi öz sütununun cəminə bölüb dörd"
        " nəticənin ədədi ortasını götürün.",
    )


def merged_desks(rng: Random) -> Problem:
    matrix = _matrix(rng, [120, 15, 30, 25])
    matrix[2, 3], matrix[3, 2] = rng.randint(10, 25), rng.randint(10, 25)
    join = np.eye(3, dtype=int)[[0, 1, 2, 2]]
    merged = join.T @ matrix @ join
    hits = np.diag(merged) - [0, 0, matrix[2, 3] + matrix[3, 2]]
    return Problem(
        title="İki şöbə birləşir",
        text="""
        Bankın botu müraciətləri dörd şöbəyə paylayır: kart, əmanət, kredit və ipoteka. `matrix`
        onun qarışıqlıq matrisidir; sətirlər həqiqət, sütunlar proqnozdur. Gələn aydan kredit və
        ipoteka şöbələri birləşir. Bot dəyişmir, sadəcə bu iki ünvana göndərdikləri eyni masaya
        düşəcək.

        Birləşmədən sonra botun makro F1 balı nə qədər olacaq?
        """,
        given={"matrix": matrix.tolist()},
        unit=PERCENT,
        answer=_macro_f1(merged),
        slips=[
            Slip(
                _macro_f1(matrix),
                "Bu, birləşmədən əvvəlki makro F1-dir. İndi dörd yox, üç sinif var.",
            ),
            Slip(
                float(np.mean(200 * hits / (merged.sum(axis=0) + merged.sum(axis=1)))),
                "Kreditlə ipotekanın qarışdırılmasını yenə səhv saymısınız. Belə müraciətlər"
                " artıq düz ünvana çatır.",
            ),
            Slip(
                float(100 * np.trace(merged) / merged.sum()),
                "Bu, mikro F1, yəni accuracy-dir. Makro ortada hər şöbənin bir səsi var.",
            ),
        ],
        method="Son iki sətri, sonra da son iki sütunu toplayıb 3 × 3 matris alın. Üç sinfin F1"
        " balını tapıb ədədi ortasını götürün.",
    )


def lost_matrix(rng: Random) -> Problem:
    support = [20 * rng.randint(low, 2 * low) for low in (15, 6, 3, 1)]
    recall = [rng.randrange(low, low + 45, 5) for low in (55, 40, 25, 10)]
    right = sum(n * share for n, share in zip(support, recall, strict=True)) / 100
    wrong = sum(support) - right
    return Problem(
        title="Matris itib",
        text="""
        Nar çeşidləyən maşın hər meyvəni dörd növdən birinə aid edir. Sınağın matrisi itib, yalnız
        hər növdən neçə nar olduğu (`support`) və həmin növün recall-u (`recall`, faizlə) qalıb.
        Mühəndis deyir ki, precision-lar olmadan heç bir F1 hesablamaq mümkün deyil.

        Onun yanıldığını göstərin: maşının mikro F1 balını tapın.
        """,
        given={"support": support, "recall": recall},
        unit=PERCENT,
        answer=100 * right / (right + wrong),
        slips=[
            Slip(
                sum(recall) / 4,
                "Bu, makro recall-dur. Mikro ortada hər növün yox, hər narın bir səsi var.",
            ),
            Slip(
                200 * right / (2 * right + wrong),
                "FP-ləri sıfır saymısınız. Hər səhv bir növ üçün FN, başqası üçün FP-dir.",
            ),
            Slip(100 * right / (right + 2 * wrong), "Düsturda TP-ni ikiyə vurmamısınız."),
        ],
        method="FP-lərin cəmi FN-lərin cəminə bərabərdir, ona görə mikro F1 elə accuracy-dir. Hər"
        " növün sayını recall-una vurub toplayın və bütün narların sayına bölün.",
    )


TASKS = [turned_table, merged_desks, lost_matrix]
