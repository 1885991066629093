"""Intervals, paired comparison and leakage."""

from math import sqrt
from random import Random

from arshin.course.problem import PERCENT, POINTS, Problem, Slip


def cautious_promise(rng: Random) -> Problem:
    tp, fp, fn, tn = (
        rng.randint(35, 80),
        rng.randint(15, 40),
        rng.randint(40, 110),
        rng.randint(1500, 3000),
    )

    def low(hits: int, cases: int, rows: int, errors: int = 2) -> float:
        share = hits / cases
        return 100 * (share - errors * sqrt(share * (1 - share) / rows))

    return Problem(
        title="Ehtiyatlı vəd",
        text="""
        Gömrükdə model şübhəli yükləri seçir. Sınağın nəticəsi: TP = {tp}, FP = {fp}, FN = {fn},
        TN = {tn}. Rəis hesabata belə yazmaq istəyir: «Modelin saxladığı yüklərin ən azı filan
        faizində doğrudan da pozuntu çıxır».

        Uyğun metrikanı seçin və onun 95%-lik intervalının aşağı ucunu tapın. Bootstrap yox,
        dərsdəki düsturu işlədin; təxmindən iki standart xəta çıxın.
        """,
        given={"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        unit=PERCENT,
        answer=low(tp, tp + fp, tp + fp),
        slips=[
            Slip(
                low(tp, tp + fp, tp + fp + fn + tn),
                "Düsturda n yerinə bütün yüklərin sayını yazmısınız."
                " Precision yalnız saxlanan yüklərdə ölçülüb.",
            ),
            Slip(
                low(tp, tp + fp, tp + fp, 1),
                "Bir standart xəta çıxmısınız. 95%-lik interval üçün ikisi lazımdır.",
            ),
            Slip(
                low(tp, tp + fn, tp + fn),
                "Bu, recall-un intervalıdır. Rəis saxlanan yüklərdən, yəni precision-dan danışır.",
            ),
        ],
        method="Saxlanan yüklərin sayı n = TP + FP, precision isə p = TP / n olur. Standart xəta"
        " √(p(1 − p) / n) qədərdir; precision-dan onun iki mislini çıxın.",
    )


def two_readers(rng: Random) -> Problem:
    only_a, only_b = rng.randint(4, 20), rng.randint(40, 180)
    both, neither = rng.randint(120, 260), rng.randint(30, 70)
    rows = both + only_a + only_b + neither
    old, new = (both + only_a) / rows, (both + only_b) / rows
    gain = new - old
    error = sqrt(((only_a + only_b) / rows - gain**2) / rows)
    old_error, new_error = (sqrt(share * (1 - share) / rows) for share in (old, new))
    return Problem(
        title="Üstünlük, yoxsa bəxt?",
        text="""
        Əlyazma rəqəmlərini oxuyan iki modeli eyni {rows} şəkildə yoxlayıblar. Köhnə model
        {old_right}, yeni model {new_right} şəkli düz oxuyub; {both_wrong} şəkildə ikisi də
        yanılıb.

        Accuracy-lərin fərqi (yeni − köhnə) üçün 95%-lik intervalın aşağı ucunu tapın. Bootstrap
        yox, düstur işlədin: fərqdən onun iki standart xətasını çıxın.
        """,
        given={
            "rows": rows,
            "old_right": both + only_a,
            "new_right": both + only_b,
            "both_wrong": neither,
        },
        unit=POINTS,
        answer=100 * (gain - 2 * error),
        slips=[
            Slip(100 * gain, "Bu, fərqin özüdür. Ondan iki standart xəta çıxmaq qalıb."),
            Slip(
                100 * (gain - error),
                "Bir standart xəta çıxmısınız. 95%-lik interval üçün ikisi lazımdır.",
            ),
            Slip(
                100 * (gain - 2 * old_error - 2 * new_error),
                "İki ayrı intervalın uclarını tutuşdurmusunuz. Fərqin öz intervalını qurun.",
            ),
        ],
        method="Ən azı bir modelin düz oxuduğu şəkillər `rows - both_wrong` qədərdir. Bundan"
        " `old_right` çıxsanız, yalnız yeninin (1), `new_right` çıxsanız, yalnız köhnənin (−1)"
        " oxuduqları qalır. Qalan şəkillərə 0 yazın və bu ədədlərin ortasının intervalını qurun.",
    )


def familiar_faces(rng: Random) -> Problem | None:
    last = rng.randint(125, 200)
    patients = [rng.randint(101, last) for _ in range(60)]
    fold, honest = rng.randrange(3), rng.randint(40, 75)
    test = patients[fold::3]
    train = {patient for row, patient in enumerate(patients) if row % 3 != fold}
    seen = sum(patient in train for patient in test) / len(test)
    people = len(set(test) & train) / len(set(test))
    if not 0.2 < seen < 0.85:
        return None
    return Problem(
        title="Tanış üzlər",
        text="""
        Cədvəlin hər sətri bir müayinədir; `patients` həmin sətrin hansı xəstəyə aid olduğunu
        göstərir. Sətirlər sıfırdan başlayaraq nömrələnib. Çarpaz validasiyanın bir mərhələsində
        nömrəsi 3-ə bölünəndə qalıqda {fold} verən sətirlər yoxlamaya, qalanları təlimə
        düşür. Model əzbərçidir: təlimdə gördüyü xəstədə heç vaxt yanılmır, tanımadığı xəstədə isə
        accuracy-si {honest}% olur.

        Bu mərhələdə accuracy orta hesabla nə qədər çıxacaq?
        """,
        given={"patients": patients, "fold": fold, "honest": honest},
        unit=PERCENT,
        answer=100 * seen + honest * (1 - seen),
        slips=[
            Slip(
                honest,
                "Bu, yeni xəstələrdəki accuracy-dir. Sızma nəticəni bundan yuxarı qaldıracaq.",
            ),
            Slip(
                100 * seen,
                "Bu, tanış xəstələrə aid sətirlərin faizidir. Model qalan sətirlərin də bir"
                " hissəsində düz deyir.",
            ),
            Slip(
                100 * people + honest * (1 - people),
                "Sətirləri yox, adamları saymısınız. Accuracy sətirlər üzrə hesablanır.",
            ),
        ],
        method="Xəstəsi təlim dəstində də olan yoxlama sətirlərinin hissəsini tapın. Onu 100-ə,"
        " qalanını `honest` ədədinə vurub toplayın.",
    )


TASKS = [cautious_promise, two_readers, familiar_faces]
