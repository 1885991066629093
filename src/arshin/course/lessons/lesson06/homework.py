"""Intervals, paired comparison and leakage."""

from math import comb, sqrt
from random import Random

from arshin.course.problem import PERCENT, Problem, Slip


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
        dərsdəki düsturu işlədin; intervalın yarımeni iki standart xəta olsun.
        """,
        given={"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        unit=PERCENT,
        answer=low(tp, tp + fp, tp + fp),
        slips=[
            Slip(
                low(tp, tp + fp, tp + fp + fn + tn),
                "n olaraq bütün yükləri götürmüsünüz. Precision yalnız saxlanan yüklərdə ölçülüb.",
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
        method="Precision P = TP / n olur, burada n = TP + FP. Standart xəta √(P(1 − P) / n)"
        " qədərdir; P-dən onun iki mislini çıxın.",
    )


def two_readers(rng: Random) -> Problem | None:
    only_a, only_b = rng.randint(5, 24), rng.randint(12, 36)
    both, neither = rng.randint(200, 320), rng.randint(20, 60)
    disputes = only_a + only_b
    chances = [100 * comb(disputes, wins) / 2**disputes for wins in range(only_a + 1)]
    if not 4 < 2 * sum(chances) < 45:
        return None
    return Problem(
        title="Üstünlük, yoxsa bəxt?",
        text="""
        Əlyazma rəqəmlərini oxuyan iki modeli eyni {rows} şəkildə yoxlayıblar. Köhnə model
        {old_right}, yeni model {new_right} şəkli düz oxuyub; {both_wrong} şəkildə ikisi də
        yanılıb.

        Modellər eyni gücdə olsaydı, onlardan biri (fərqi yoxdur, hansı) o birini ən azı bu qədər
        fərqlə hansı ehtimalla udardı? Dərsdəki kimi, qəpik atışlarını saymaqla hesablayın.
        """,
        given={
            "rows": both + disputes + neither,
            "old_right": both + only_a,
            "new_right": both + only_b,
            "both_wrong": neither,
        },
        unit=PERCENT,
        answer=2 * sum(chances),
        slips=[
            Slip(
                sum(chances),
                "Yalnız bir ucu saymısınız. Köhnə modelin bu qədər udması da eyni dərəcədə"
                " qəribə olardı.",
            ),
            Slip(
                2 * chances[-1],
                "Yalnız düz bu hesabın ehtimalını götürmüsünüz. Daha birtərəfli hesablar da"
                " sayılır.",
            ),
            Slip(
                2 * sum(chances[:-1]),
                "Alınan hesabın özünü cəmə qatmamısınız: `range` son ədədi vermir.",
            ),
        ],
        method="Ən azı bir modelin bildiyi şəkillər `rows - both_wrong` qədərdir. Bundan"
        " `new_right` çıxsanız, yalnız köhnənin, `old_right` çıxsanız, yalnız yeninin"
        " bildikləri qalır. Bu mübahisəli şəkillərə McNemar testini tətbiq edin.",
    )


def familiar_faces(rng: Random) -> Problem | None:
    patients = [rng.randint(101, 140) for _ in range(60)]
    fold, honest = rng.randrange(3), rng.randint(52, 72)
    test = patients[fold::3]
    train = {patient for row, patient in enumerate(patients) if row % 3 != fold}
    seen = sum(patient in train for patient in test) / len(test)
    people = len(set(test) & train) / len(set(test))
    if not 0.3 < seen < 0.85:
        return None
    return Problem(
        title="Tanış üzlər",
        text="""
        Cədvəlin hər sətri bir müayinədir; `patients` həmin sətrin hansı xəstəyə aid olduğunu
        göstərir. Sətirlər sıfırdan başlayaraq nömrələnib. Çarpaz validasiyanın bir mərhələsində
        nömrəsini 3-ə böləndə qalığı {fold} olan sətirlər test dəstinə, qalanları təlim dəstinə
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
                "Bu, yeni xəstələrdəki accuracy-dir. Sızma olan sınaq bundan çox göstərəcək.",
            ),
            Slip(
                100 * seen,
                "Bu, tanış xəstələrə aid sətirlərin faizidir. Model qalan sətirlərin də bir"
                " hissəsini bilir.",
            ),
            Slip(
                100 * people + honest * (1 - people),
                "Sətirləri yox, adamları saymısınız. Accuracy sətirlər üzrə hesablanır.",
            ),
        ],
        method="Xəstəsi təlim dəstində də olan test sətirlərinin hissəsini tapın. Onu 100-ə,"
        " qalanını `honest` ədədinə vurub toplayın.",
    )


TASKS = [cautious_promise, two_readers, familiar_faces]
