"""Lesson 05's exercises."""

import numpy as np

import arshin
from arshin import MulticlassConfusion, harmonic_mean
from arshin.course.exercise import Slip, exercise

_JOURNAL = np.array([[72, 3, 0], [2, 17, 1], [4, 0, 1]])
_TWO = np.array([[10, 90], [0, 10]])
_FOUR = np.array([[5, 1, 0, 2], [0, 9, 3, 0], [1, 1, 2, 0], [4, 0, 0, 7]])
_NEVER_SAID = np.array([[8, 0, 1], [3, 0, 1], [2, 0, 5]])
_MATRICES = [(_JOURNAL,), (_TWO,), (_FOUR,), (_NEVER_SAID,)]


@exercise(
    cases=[(_JOURNAL, 2), (_JOURNAL, 0), (_TWO, 1), (_FOUR, 1)],
    hint="Sütunun cəmi TP + FP, sətrin cəmi TP + FN edir. TN isə bütün matrisin cəmindən o biri "
    "üç sayı çıxanda qalır.",
    why="TN-ə başqa iki sinfin öz aralarında qarışdığı hallar da düşür: bu sinif üçün onlar səhv "
    "deyil.",
    slips=[
        Slip(
            lambda matrix, k: one_vs_rest(matrix.T, k),
            "FP ilə FN-in yerini dəyişmisiniz. Sütun ustaya göndərilənlərdir, FP oradadır.",
        ),
        Slip(
            lambda matrix, k: [*one_vs_rest(matrix, k)[:3], np.trace(matrix) - matrix[k, k]],
            "TN üçün yalnız diaqonalı götürmüsünüz. Bu sinfin sətrindən və sütunundan kənardakı "
            "bütün damalar TN-dir.",
        ),
        Slip(
            lambda matrix, k: one_vs_rest(matrix, k) + matrix[k, k] * np.array([0, 1, 1, -2]),
            "Sətrin və sütunun cəminə TP də daxildir, onu çıxmağı unutmusunuz.",
        ),
    ],
)
def one_vs_rest(matrix: np.ndarray, k: int) -> tuple[int, int, int, int]:
    tp = matrix[k, k]
    fp = matrix[:, k].sum() - tp
    fn = matrix[k, :].sum() - tp
    tn = matrix.sum() - tp - fp - fn
    return tp, fp, fn, tn


def _f1_of_averages(matrix: np.ndarray) -> float:
    return harmonic_mean(MulticlassConfusion(matrix).macro[:2])


def _f1_through_precision(matrix: np.ndarray) -> float:
    each = MulticlassConfusion(matrix)
    return np.mean(2 * each.precision * each.recall / (each.precision + each.recall))


@exercise(
    cases=_MATRICES,
    hint="Dövrün içində əvvəlcə `tp, fp, fn, tn = one_vs_rest(matrix, k)` yazın, sonra bu "
    "saylardan F1-i hesablayın. Sonda `scores` siyahısının ədədi ortasını qaytarın.",
    why="Orta qiyməti sonda götürürük: bir sinfin uğuru o birinin F1 balını düzəldə bilmir.",
    slips=[
        Slip(
            lambda matrix: MulticlassConfusion(matrix).micro.f1,
            "Sayları əvvəlcədən toplamısınız, bu isə mikro F1-dir. Hər sinfin öz F1-i lazımdır.",
        ),
        Slip(
            lambda matrix: MulticlassConfusion(_JOURNAL).micro.f1,
            "`tp`, `fp` və `fn` yuxarıdakı kod xanasından qalıb. Dövrün içində hər sinfin öz "
            "saylarını `one_vs_rest(matrix, k)` ilə tapın.",
        ),
        Slip(
            _f1_of_averages,
            "Bu, makro precision ilə makro recall-un F1-idir. Əvvəl hər sinfin F1-ini tapın.",
        ),
        Slip(
            _f1_through_precision,
            "Model bir sinfi heç seçmirsə, precision 0/0 olur. F1-i birbaşa saylardan hesablayın.",
        ),
        Slip(
            lambda matrix: MulticlassConfusion(matrix).f1.sum(),
            "Bu, balların cəmidir. Onu siniflərin sayına bölmək qalıb.",
        ),
        Slip(
            lambda matrix: MulticlassConfusion(matrix).f1.sum() / 3,
            "Həmişə üç sinif olmur: 3 əvəzinə `len(scores)` yazın.",
        ),
        Slip(
            lambda matrix: MulticlassConfusion(matrix).f1,
            "Siniflərin balları düzdür. İndi onların ədədi ortasını qaytarın.",
        ),
    ],
)
def macro_f1(matrix: np.ndarray) -> float:
    scores = []
    for k in range(len(matrix)):
        tp, fp, fn = one_vs_rest(matrix, k)[:3]
        f1 = 2 * tp / (2 * tp + fp + fn)
        scores.append(f1)
    return sum(scores) / len(scores)


def _weighted_by_predictions(matrix: np.ndarray) -> float:
    f1 = arshin.MulticlassConfusion(matrix).f1
    support = matrix.sum(axis=0)
    return np.sum(support * f1) / np.sum(support)


@exercise(
    cases=_MATRICES,
    hint="Jurnal üçün `support` 75, 20 və 5 olmalıdır. Bu kod hansı ədədləri alır?",
    why="Çəkilər həqiqi həcmlərdən götürülür. Proqnozlardan götürülsəydi, model tanımadığı sinfin "
    "adını çəkməməklə onu hesabdan silərdi.",
    planted=_weighted_by_predictions,
    slips=[
        Slip(macro_f1.reference, "Çəkilər itdi, makro F1 alındı. Sinfin çəkisi onun həcmidir."),
        Slip(
            lambda matrix: np.average(MulticlassConfusion(matrix).f1, weights=np.diag(matrix)),
            "Diaqonal yalnız düz tapılanlardır. Sinfin həcminə gözdən qaçanlar da daxildir.",
        ),
    ],
)
def weighted_f1(matrix: np.ndarray) -> float:
    f1 = arshin.MulticlassConfusion(matrix).f1
    support = matrix.sum(axis=1)
    return np.sum(support * f1) / np.sum(support)


@exercise(
    cases=[(np.array(sizes),) for sizes in ([75, 20, 5], [50, 50], [1, 97, 1, 1], [2, 3, 5])],
    hint="Ən böyük sinfin həcmi `max(support)` qədərdir. Onun heç bir mesajı gözdən qaçmır, amma "
    "qalan mesajlar da ona gəlir. O biri siniflərdə TP yoxdur, səsləri isə var.",
    why="Jurnalda tənbəl bot 75% accuracy, amma cəmi 28.6% makro F1 alır. Siniflər çoxaldıqca "
    "bu ədəd də enir, ona görə ayrı-ayrı məsələlərin makro F1-lərini tutuşdurmaq olmaz.",
    slips=[
        Slip(lambda support: support.max() / support.sum(), "Bu, tənbəl botun accuracy-sidir."),
        Slip(
            lambda support: baseline_macro_f1(support) * len(support),
            "Bu, yalnız ən böyük sinfin F1-idir. Qalan siniflərin sıfırlarını da hesaba qatın.",
        ),
        Slip(lambda support: 1 / len(support), "Bu, makro recall-dur. Precision-ı da nəzərə alın."),
        Slip(
            lambda support: support.max() / support.sum() / len(support),
            "Ən böyük sinfin F1-ini yox, precision-ını götürmüsünüz.",
        ),
        Slip(
            lambda support: baseline_macro_f1(support) * len(support) / 3,
            "Həmişə üç sinif olmur: 3 əvəzinə `len(support)` yazın.",
        ),
        Slip(
            lambda support: 2 * support[0] / (support[0] + support.sum()) / len(support),
            "Ən böyük sinif həmişə birinci durmur: `max(support)` götürün.",
        ),
    ],
)
def baseline_macro_f1(support: np.ndarray) -> float:
    precision = max(support) / support.sum()
    recall = 1
    f1 = 2 * precision * recall / (precision + recall)
    return f1 / len(support)


@exercise(
    cases=[
        (_JOURNAL, np.array([[0, 5, 5], [10, 0, 10], [200, 200, 0]])),
        (_TWO, np.array([[0, 1], [5, 0]])),
        (_FOUR, 1 - np.eye(4, dtype=int)),
    ],
    hint="Eyni ölçülü iki massivi `*` ilə vuranda eyni yerdəki damalar vurulur. Hasilləri "
    "toplayıb mesajların sayına bölün.",
    why="Bütün səhvlərin qiyməti 1 olsa, 1 − accuracy alınar. Deməli, accuracy də qiymət "
    "cədvəlidir, sadəcə onu sizin əvəzinizə başqası doldurub.",
    slips=[
        Slip(
            lambda matrix, prices: np.sum(matrix * prices),
            "Bu, ümumi ziyandır. Onu mesajların sayına bölün.",
        ),
        Slip(
            lambda matrix, prices: np.mean(matrix * prices),
            "`np.mean` damaların sayına bölür. Mesajların sayı isə `matrix.sum()` qədərdir.",
        ),
        Slip(
            lambda matrix, prices: sum(matrix * prices) / sum(matrix),
            "Python-un öz `sum` funksiyası hər sütunu ayrıca toplayır. Bütün damaların cəmini "
            "`np.sum` verir.",
        ),
        Slip(
            lambda matrix, prices: mean_cost(matrix, prices.T),
            "Sətirlə sütun qarışıb: hər iki cədvəldə sətir həqiqət, sütun proqnozdur.",
        ),
    ],
)
def mean_cost(matrix: np.ndarray, prices: np.ndarray) -> float:
    return np.sum(matrix * prices) / matrix.sum()


_BUSY = np.array([[60, 5, 10], [1, 16, 3], [0, 0, 5]])


@exercise(
    cases=[(m, who) for m in (_JOURNAL, _BUSY) for who in ("müdir", "Sevil xala", "qaz ustası")],
    hint="Hər sualın məxrəcini tapın. Kim bütün mesajlara, kim həqiqətdə qaz barədə olan "
    "mesajlara (sətir), kim qaz ustasına göndərilən mesajlara (sütun) baxır?",
    why="Eyni jurnala müdir 90%, Sevil xala 20%, qaz ustası 50% verir və üçü də haqlıdır. Sual "
    "bir sinif barədədirsə, heç bir orta qiymət ona cavab vermir.",
    slips=[
        Slip(
            lambda matrix, who: score_for(matrix.T, who),
            "Precision ilə recall-un yerini dəyişmisiniz. Sevil xala qaz mesajının gözdən "
            "qaçmasından qorxur, usta isə boş yerə çağırılmaqdan.",
        ),
        Slip(
            lambda matrix, who: macro_f1(matrix) if who == "müdir" else score_for(matrix, who),
            "Makro F1 sinifləri bərabər tutur. Müdir isə mesajları bərabər tutur.",
        ),
        Slip(
            lambda matrix, who: score_for(np.roll(matrix, 1, axis=(0, 1)), who),
            "Bu, liftin ədədləridir. Nömrələr sıfırdan başlayır: su 0, lift 1, qaz 2.",
        ),
    ],
)
def score_for(matrix: np.ndarray, who: str) -> float:
    bot = arshin.MulticlassConfusion(matrix)
    if who == "müdir":
        return bot.accuracy
    if who == "Sevil xala":
        return bot.recall[2]
    return bot.precision[2]
