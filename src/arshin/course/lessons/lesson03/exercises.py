"""Lesson 03's exercises."""

from arshin.course.exercise import Slip, exercise

_GROUPS = [(20, 80), (1, 999), (70, 30), (50, 50)]


@exercise(
    cases=_GROUPS,
    hint="Model hamıya çoxluqda olan sinfin adını deyir. Onun neçə cavabı düz çıxır? "
    "Sağlamlar həmişə çoxluqda olmur.",
    why="Accuracy-ni həmişə bu ədədlə müqayisə edin: onu almaq üçün heç nə bilmək lazım deyil.",
    slips=[
        Slip(
            lambda ill, healthy: healthy / (ill + healthy),
            "Həmişə «sağlam» deyirsiniz. Xəstələr çoxluqdadırsa, «xəstə» demək sərfəlidir.",
        ),
        Slip(
            lambda ill, healthy: max(ill, healthy),
            "Bu, düz cavabların sayıdır. Onu adamların ümumi sayına bölmək qalıb.",
        ),
        Slip(
            lambda ill, healthy: min(ill, healthy) / (ill + healthy),
            "Bu, cavabların səhv olan hissəsidir. Düz cavablar çoxluqda olan sinfə aiddir.",
        ),
    ],
)
def baseline_accuracy(ill: int, healthy: int) -> float:
    return max(ill, healthy) / (ill + healthy)


@exercise(
    cases=_GROUPS,
    hint="Əvvəlcə matrisi doldurun. Hamıya «xəstə» deyiləndə xəstələr hansı damaya "
    "düşür, sağlamlar hansına? FN nə qədərdir?",
    why="20 xəstə və 80 sağlam üçün cavab 1/3-dir. Siniflər bərabər olanda isə heç nə bilməyən "
    "model 2/3 alır.",
    slips=[
        Slip(
            lambda ill, healthy: ill / (ill + healthy),
            "Bu, precision-dır. Onu recall ilə birləşdirmək qalıb.",
        ),
        Slip(
            lambda ill, healthy: (1 + ill / (ill + healthy)) / 2,
            "Precision ilə recall-un ədədi ortasını götürmüsünüz; F1 harmonik ortadır.",
        ),
        Slip(lambda ill, healthy: 0, "Sıfır «hamı sağlamdır» modelinin balıdır."),
    ],
)
def baseline_f1(ill: int, healthy: int) -> float:
    tp, fp, fn = ill, healthy, 0
    return 2 * tp / (2 * tp + fp + fn)


def _down_the_column(tp: int, fp: int, fn: int, tn: int) -> float:
    sensitivity = tp / (tp + fn)
    specificity = tn / (tn + fn)
    return (sensitivity + specificity) / 2


@exercise(
    cases=[(5, 10, 15, 70), (15, 10, 5, 70), (20, 79, 0, 1)],
    hint="Hər kəsr bir həqiqi sinfin içində hesablanmalıdır. Sağlamlar hansı iki damaya düşür?",
    why="Spesifiklik sağlamların recall-udur, ona görə məxrəcində bütün sağlamlar durur: TN və FP.",
    planted=_down_the_column,
    slips=[
        Slip(
            lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "İndi hər iki kəsr proqnoz sütunlarına baxır. Bizə həqiqət sətirləri lazımdır.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp / (tp + fn) + fp / (tn + fp)) / 2,
            "Məxrəc düzdür, amma surətdə düz tanınan sağlamlar (TN) olmalıdır.",
        ),
        Slip(
            lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn),
            "Bu, adi accuracy-dir: orada böyük sinif kiçiyi üstələyir.",
        ),
    ],
)
def balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> float:
    sensitivity = tp / (tp + fn)
    specificity = tn / (tn + fp)
    return (sensitivity + specificity) / 2


@exercise(
    cases=[(0.04, 0.75, 0.875), (0.01, 0.99, 0.99), (0.5, 0.8, 0.6), (0.001, 0.9, 0.95)],
    hint="Bütün əhalini 1 götürün. TP xəstələrin (`prevalence`) tapılan hissəsidir. FP isə "
    "səhvən xəstə sayılan sağlamlardır. Hissənin hissəsini tapmaq üçün kəsrləri vurun.",
    why="Precision təkcə testin yox, həm də yoxlanılan adamların göstəricisidir. Satıcı onu "
    "deyəndə soruşun: sınaqda xəstələr neçə faiz idi?",
    slips=[
        Slip(
            lambda prevalence, sensitivity, specificity: precision_at(
                prevalence, sensitivity, 1 - specificity
            ),
            "Spesifiklik sağlamların düz tanınan hissəsidir. FP üçün `1 - specificity` lazımdır.",
        ),
        Slip(
            lambda prevalence, sensitivity, specificity: precision_at(
                0.5, sensitivity, specificity
            ),
            "Yayılmanı unutmusunuz: xəstələrlə sağlamların sayı bərabər deyil.",
        ),
        Slip(
            lambda prevalence, sensitivity, specificity: (
                prevalence * sensitivity / (prevalence * sensitivity + 1 - specificity)
            ),
            "Yanlış müsbət yalnız sağlamlarda olur: FP-ni `1 - prevalence` ədədinə də vurun.",
        ),
        Slip(
            lambda prevalence, sensitivity, specificity: sensitivity,
            "Həssaslıq recall-dur. Precision ilə recall-un yerini dəyişmisiniz.",
        ),
    ],
)
def precision_at(prevalence: float, sensitivity: float, specificity: float) -> float:
    tp = prevalence * sensitivity
    fp = (1 - prevalence) * (1 - specificity)
    return tp / (tp + fp)


@exercise(
    cases=[
        (0.04, 0.75, 0.875, 0.8),
        (0.2, 0.75, 0.875, 0.5),
        (0.001, 0.9, 0.9, 0.95),
        (0.04, 0.25, 0.875, 0.8),
    ],
    hint="`while chance < goal:` dövrü qurun və hər addımda `count`-u artırın. Hər müsbət cavabdan "
    "sonra yeni ehtimalı `precision_at` hesablayır; ona yayılma kimi `chance` verin.",
    why="Hər müsbət cavab ehtimalı artırır. Şəhərdə 80% əminlik üçün yaxşı testin üç, zəif "
    "testin isə yeddi müsbət cavabı lazımdır.",
    slips=[
        Slip(
            lambda *case: positives_needed(*case) - 1,
            "Bir cavab əskik saymısınız: birinci müsbət cavab da sayılır.",
        ),
        Slip(
            lambda *case: 0,
            "Dövr heç başlamır. O, ehtimal hələ `goal`-dan kiçik olanda işləməlidir.",
        ),
    ],
)
def positives_needed(prevalence: float, sensitivity: float, specificity: float, goal: float) -> int:
    chance, count = prevalence, 0
    while chance < goal:
        chance = precision_at(chance, sensitivity, specificity)
        count += 1
    return count
