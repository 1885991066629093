"""Lesson 03's exercises."""

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_GROUPS = [(20, 80), (1, 999), (70, 30), (50, 50)]


@exercise(
    cases=_GROUPS,
    hint="Model hamıya çoxluqda olan sinfin adını deyir. Onun neçə cavabı düz çıxır? "
    "Çoxluq həmişə sağlamlar olmur.",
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
    hint="Əvvəlcə matrisi doldurun. Hamıya «xəstə» deyiləndə xəstələr dörd saydan hansına "
    "düşür, sağlamlar hansına? FN nə qədərdir?",
    why="Bu bal yayılma ilə birlikdə artır: siniflər bərabər olanda heç nə bilməyən model də "
    "2/3 bal alır.",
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


@exercise(
    cases=[(0.2, 0.75, 0.875), (0.01, 0.99, 0.99), (0.5, 0.8, 0.6), (0.001, 0.9, 0.95)],
    hint="Bütün əhalini 1 götürün. TP xəstələrin (`prevalence`) tapılan hissəsidir. FP isə "
    "sağlamların testin yanıldığı hissəsidir. Hissənin hissəsini vurmaqla tapırlar.",
    why="Buna Bayes düsturu deyirlər. Yayılma 1% olanda həssaslığı və spesifikliyi 99% olan "
    "testin müsbət cavablarının yalnız yarısı düzdür.",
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
    cases=[(15, 10, 5, 2), (15, 10, 5, 0.5), (5, 10, 15, 1), (20, 80, 0, 3)],
    hint="Əvvəlcə `beta**2` hesablayın. O, məxrəcdə FN-ə vurulur; FP-nin əmsalı 1 qalır.",
    why="`beta` böyüdükcə bal recall-a, kiçildikcə precision-a yaxınlaşır.",
    slips=[
        Slip(
            lambda tp, fp, fn, beta: fbeta(tp, fn, fp, beta),
            "FP ilə FN-in yerini dəyişmisiniz: böyük `beta` FN-i bahalaşdırmalıdır.",
        ),
        Slip(
            lambda tp, fp, fn, beta: fbeta(tp, fp, fn, beta**0.5),
            "`beta`-nı kvadrata yüksəltməyi unutmusunuz.",
        ),
        Slip(lambda tp, fp, fn, beta: fbeta(tp, fp, fn, 1), "Bu, F1-dir: `beta` işə düşməyib."),
    ],
)
def fbeta(tp: int, fp: int, fn: int, beta: float) -> float:
    weight = beta**2
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)


def _down_the_column(tp: int, fp: int, fn: int, tn: int) -> float:
    sensitivity = tp / (tp + fn)
    specificity = tn / (tn + fn)
    return (sensitivity + specificity) / 2


@exercise(
    cases=[(5, 10, 15, 70), (15, 10, 5, 70), (20, 79, 0, 1)],
    hint="Hər kəsr bir həqiqi sinfin içində hesablanmalıdır. Sağlamlar hansı iki saya düşür?",
    why="Spesifiklik sağlamların recall-udur, ona görə məxrəcində bütün sağlamlar durur: TN və FP.",
    planted=_down_the_column,
    slips=[
        Slip(
            lambda tp, fp, fn, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
            "İndi iki kəsr də proqnoz sütunlarına baxır. Bizə həqiqət sətirləri lazımdır.",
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


def _with_baseline(changed: str, baseline: Function) -> Function:
    """`beats_baseline`, with another baseline for one metric."""
    return lambda metric, score, *group: (
        score > baseline(*group) if metric == changed else beats_baseline(metric, score, *group)
    )


@exercise(
    cases=[
        ("accuracy", 0.75, 20, 80),
        ("accuracy", 0.85, 20, 80),
        ("accuracy", 0.6, 70, 30),
        ("F1", 0.3, 20, 80),
        ("F1", 0.3, 1, 999),
        ("F1", 0.8, 70, 30),
        ("recall", 0.99, 20, 80),
        ("recall", 1.0, 1, 999),
        ("balanslı accuracy", 0.55, 20, 80),
        ("balanslı accuracy", 0.5, 1, 999),
    ],
    hint="Hər metrika üçün iki baza modelindən yaxşısını götürün. «Hamı xəstədir» modeli neçə "
    "xəstəni gözdən qaçırır? Bir sinfi tam tanıyıb o birini heç tanımayanın balanslı accuracy-si "
    "neçədir?",
    why="Eyni 30% F1 bir qrupda uğurdur, o birində heç nə. Tək recall isə heç vaxt heç nəyi sübut "
    "etmir: 100% recall almaq üçün hamıya «xəstə» demək bəsdir.",
    slips=[
        Slip(
            _with_baseline("recall", lambda ill, healthy: 0),
            "Recall üzrə ən yaxşı baza modeli «hamı xəstədir» modelidir: o, hər xəstəni tapır.",
        ),
        Slip(
            _with_baseline("F1", lambda ill, healthy: 0),
            "F1 üzrə sıfırı «hamı sağlamdır» alır. O biri baza modeli daha güclü rəqibdir.",
        ),
        Slip(
            _with_baseline("balanslı accuracy", baseline_accuracy),
            "Balanslı accuracy-də sinfin böyüklüyü rol oynamır: hər iki baza modeli 0.5 alır.",
        ),
    ],
)
def beats_baseline(metric: str, score: float, ill: int, healthy: int) -> bool:
    best = {  # hər metrika üzrə ən yaxşı baza modelinin balı
        "accuracy": baseline_accuracy(ill, healthy),
        "F1": baseline_f1(ill, healthy),
        "recall": 1,
        "balanslı accuracy": 0.5,
    }
    return score > best[metric]
