"""Lesson 05's exercises."""

from typing import Any

import numpy as np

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
            "FP ilə FN-in yerini dəyişmisiniz. Sütunda ustaya göndərilən mesajlar var, FP də "
            "oradan tapılır.",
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
    hint="F1-i birbaşa saylardan hesablayın: 2·TP / (2·TP + FP + FN). "
    "Sonda `scores` siyahısının ədədi ortasını qaytarın.",
    why="Sinif nə qədər kiçik olsa da, onun F1 balı bu ortaya böyük sinfinki qədər təsir edir.",
    slips=[
        Slip(
            lambda matrix: MulticlassConfusion(matrix).micro.f1,
            "Sayları əvvəlcədən toplamısınız, bu isə mikro F1-dir. Hər sinfin öz F1-i lazımdır.",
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
        tp, fp, fn, _ = one_vs_rest(matrix, k)
        scores.append(2 * tp / (2 * tp + fp + fn))
    return sum(scores) / len(scores)


_PRICES = np.array([[0, 5, 5], [10, 0, 10], [200, 200, 0]])


@exercise(
    cases=[
        (np.array([0.6, 0, 0.4]), _PRICES),
        (np.array([0.9, 0.09, 0.01]), _PRICES),
        (np.array([0.6, 0.4, 0]), _PRICES),
        (np.array([0.6, 0.4]), np.array([[0, 6], [2, 0]])),
        (np.array([0.7, 0.3]), np.array([[0, 2], [6, 0]])),
    ],
    hint="`j` ustasına göndərməyin qiymətləri `prices[:, j]` sütunundadır. Onları ehtimallara "
    "vurub toplayın. Ən kiçik ziyanın nömrəsini `np.argmin` verir.",
    why="Siniflər iki olanda bu qayda keçən dərsin hədd düsturu ilə eyni qərarı verir.",
    slips=[
        Slip(
            lambda chances, prices: np.argmax(chances),
            "Köhnə bot kimi ehtimalı ən böyük olan sinfi seçmisiniz. Qiymətləri də nəzərə alın.",
        ),
        Slip(
            lambda chances, prices: np.argmin(prices @ chances),
            "Sətirlə sütunu qarışdırmısınız. Usta sütunla seçilir: `prices[:, j]`.",
        ),
        Slip(
            lambda chances, prices: np.min(chances @ prices),
            "Bu, ən az ziyanın özüdür. Bizə ustanın nömrəsi lazımdır: `np.argmin`.",
        ),
    ],
)
def cheapest_class(chances: np.ndarray, prices: np.ndarray) -> Any:
    costs = []
    for j in range(len(chances)):
        costs.append((chances * prices[:, j]).sum())
    return np.argmin(costs)


def _messages(matrix: list[list[int]], names: list[str]) -> tuple[list[str], ...]:
    truth, said = np.divmod(np.repeat(np.arange(np.size(matrix)), np.ravel(matrix)), len(names))
    return [names[k] for k in truth], [names[k] for k in said], names


@exercise(
    cases=[
        _messages([[3, 0, 0], [0, 1, 0], [1, 1, 1]], ["su", "lift", "qaz"]),
        _messages([[2, 3, 1], [0, 2, 0], [0, 1, 2]], ["su", "lift", "qaz"]),
        _messages([[5, 0, 1], [2, 1, 0], [0, 0, 1]], ["nar", "alma", "heyva"]),
    ],
    hint="Recall-ları `recall_score(y_true, y_pred, labels=names, average=None)` verir. Ən "
    "kiçiyinin nömrəsini `np.argmin` ilə tapıb `names` siyahısından həmin adı götürün.",
    why="`labels` yazmasanız, scikit-learn sinifləri əlifba sırası ilə düzür və ədədlər başqa "
    "adların qarşısına düşür.",
    slips=[
        Slip(
            lambda y_true, y_pred, names: names[
                sorted(names).index(weakest_class(y_true, y_pred, names))
            ],
            "Recall-lar əlifba sırası ilə gəlib. `labels=names` yazın.",
        ),
        Slip(
            lambda y_true, y_pred, names: weakest_class(y_pred, y_true, names),
            "Bu, precision-ı ən aşağı olan sinifdir. Əvvəl həqiqəti, sonra proqnozu yazın.",
        ),
        Slip(
            lambda y_true, y_pred, names: names.index(weakest_class(y_true, y_pred, names)),
            "Sinfi düz tapmısınız. İndi onun nömrəsini yox, adını qaytarın.",
        ),
    ],
    notebook_only=True,
)
def weakest_class(y_true: Any, y_pred: Any, names: list[str]) -> str:
    from sklearn.metrics import recall_score

    recalls = recall_score(y_true, y_pred, labels=names, average=None)
    return names[np.argmin(recalls)]
