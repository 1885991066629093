"""Lesson 04's exercises."""

import numpy as np

import arshin
from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

# Each is the truth and the scores.
_THREE = np.array([1, 0, 1]), np.array([0.2, 0.5, 0.8])
_MELONS = np.array([1, 0, 1, 0, 1, 0, 0, 0]), np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1])
_TIED = np.array([0, 1, 0, 1, 0]), np.array([0.5, 0.5, 0.1, 0.7, 0.5])
_BACKWARDS = np.array([0, 1, 0, 0]), np.array([0.9, 0.2, 0.6, 0.4])
_LATE_HITS = np.array([1, 0, 1, 1, 0]), np.array([0.9, 0.7, 0.5, 0.3, 0.1])
_SCORED = [_THREE, _MELONS, _TIED, _BACKWARDS]


def _tp_over_all_rows(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return arshin.threshold_curve(y_true, scores).tp / len(y_true)


@exercise(
    cases=_SCORED,
    hint="TP həm `flagged`, həm də `(y_true == 1)` olan hallardır. Precision-ın məxrəci kənara "
    "qoyulanların, recall-un məxrəci isə kal qarpızların sayıdır. Hər ikisini `.sum()` verir.",
    why="Recall-un məxrəci həddən asılı deyil, precision-ınkı isə hər addımda dəyişir. Buna görə "
    "recall bir istiqamətdə gedir, precision enib-qalxır.",
    slips=[
        Slip(
            lambda y_true, scores: threshold_sweep(y_true, scores)[::-1],
            "Precision ilə recall-un yerini dəyişik salmısınız: precision-ın məxrəci kənara "
            "qoyulanların sayıdır.",
        ),
        Slip(
            lambda *case: (_tp_over_all_rows(*case), threshold_sweep(*case)[1]),
            "Precision-da bütün qarpızların sayına bölmüsünüz. `len(flagged)` `False`-ları da "
            "sayır, kənara qoyulanların sayını isə `flagged.sum()` verir.",
        ),
        Slip(
            lambda *case: (threshold_sweep(*case)[0], _tp_over_all_rows(*case)),
            "Recall-da bütün qarpızların sayına bölmüsünüz. Yalnız kal olanları sayın.",
        ),
        Slip(
            lambda y_true, scores: threshold_sweep(1 - y_true, scores),
            "Yetişmiş qarpızları saymısınız. Müsbət sinif 1-dir: `y_true == 1`.",
        ),
    ],
)
def threshold_sweep(y_true: np.ndarray, scores: np.ndarray) -> tuple[list[float], list[float]]:
    precisions, recalls = [], []
    for t in np.unique(scores):
        flagged = scores >= t
        tp = (flagged & (y_true == 1)).sum()
        precisions.append(tp / flagged.sum())
        recalls.append(tp / (y_true == 1).sum())
    return precisions, recalls


def _gaps(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0])


@exercise(
    cases=_SCORED,
    hint="`(score > negatives).sum()` qələbələri sayır. Bərabərlikləri də `==` ilə "
    "belə sayıb yarıya bölün. Sonda cəmi cütlərin sayına bölmək qalır.",
    why="Hesabda yalnız müqayisə var. Deməli, AUC xalların özündən yox, sırasından asılıdır.",
    slips=[
        Slip(lambda *case: np.mean(_gaps(*case) > 0), "Heç-heçələri yarım qələbə saymamısınız."),
        Slip(
            lambda *case: np.mean(_gaps(*case) >= 0),
            "Heç-heçəni tam qələbə saymısınız. Belə olsa, hamıya eyni xal verən model 1 alar.",
        ),
        Slip(
            lambda y, scores: np.mean(_gaps(y, scores) > 0) + 0.5 / np.sum(y == 0),
            "Yarım qələbəni hər dəfə yazmısınız. Onu yalnız `score == negatives` olanda yazın.",
        ),
        Slip(
            lambda *case: 1 - auc_by_pairs(*case),
            "Tərsinə müqayisə etmisiniz: qələbə müsbət halın xalı böyük olanda yazılır.",
        ),
        Slip(
            lambda y, scores: auc_by_pairs(y, scores) * _gaps(y, scores).size / len(y),
            "Halların sayına bölmüsünüz. Cütlərin sayı müsbətlərlə mənfilərin sayının hasilidir.",
        ),
        Slip(
            lambda y, scores: auc_by_pairs(y, scores) * np.sum(y == 0) ** 2,
            "Məxrəcdəki hasili mötərizəyə alın: `a / b * c` yazanda `c` məxrəcə düşmür.",
        ),
    ],
)
def auc_by_pairs(y_true: np.ndarray, scores: np.ndarray) -> float:
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    points = 0
    for score in positives:
        points += (score > negatives).sum() + (score == negatives).sum() / 2
    return points / (len(positives) * len(negatives))


@exercise(
    cases=[(*_MELONS, 0.2), (*_MELONS, 0.1), (*_MELONS, 0.5), (*_LATE_HITS, 0.5)],
    hint="`fpr, recalls, thresholds = roc_curve(y_true, scores)` yazın. Sonra yuxarıdakı xanada "
    "olduğu kimi maska qurun: bu dəfə şərt precision-a yox, yanlış müsbət faizinə qoyulur.",
    why="Cavabı ROC şəklindən də oxumaq olar: üfüqi oxda 0.2-ni tapıb əyriyə qədər qalxın.",
    slips=[
        Slip(
            lambda y_true, scores, limit: recall_within(y_true, scores, limit - 1e-9),
            "«Ən çoxu» bərabərliyə də icazə verir: `<` yox, `<=` yazın.",
        ),
        Slip(
            lambda y_true, scores, limit: 1.0,
            "Bu, hamını çağıranda alınır. Yalnız yanlış müsbət faizi `limit` ədədini aşmayan "
            "nöqtələrə baxın.",
        ),
    ],
    notebook_only=True,
)
def recall_within(y_true: np.ndarray, scores: np.ndarray, limit: float) -> float:
    from sklearn.metrics import roc_curve

    # drop_intermediate=False: əyrinin heç bir nöqtəsi atılmasın
    fpr, recalls, _ = roc_curve(y_true, scores, drop_intermediate=False)
    return recalls[fpr <= limit].max()


def _cheapest_by(flagged: np.ufunc, missed: np.ufunc, missed_class: int = 1) -> Function:
    """The search with other comparisons of a score to the threshold, or another class as FN."""

    def search(y_true: np.ndarray, scores: np.ndarray, fp: float, fn: float) -> float:
        def cost(t: float) -> float:
            false_alarms = np.sum(flagged(scores[y_true == 0], t))
            return fp * false_alarms + fn * np.sum(missed(scores[y_true == missed_class], t))

        return min([*np.unique(scores), np.inf], key=cost)

    return search


def _cheapest_without_brackets(
    y_true: np.ndarray, scores: np.ndarray, fp: float, fn: float
) -> float:
    def cost(t: float) -> float:
        return fp * np.sum((scores >= t) & y_true == 0) + fn * np.sum(scores[y_true == 1] < t)

    return min([*np.unique(scores), np.inf], key=cost)


@exercise(
    # No two thresholds tie for the least cost, so each case has one right answer.
    cases=[(*_THREE, 1, 5), (*_THREE, 5, 1), (*_MELONS, 2, 6), (*_TIED, 1, 3), (*_BACKWARDS, 1, 2)],
    hint="FP xalı həddə çatan yetişmiş qarpızdır (`y_true == 0`), FN isə xalı həddə çatmayan kal "
    "qarpızdır. Hər müqayisəni öz mötərizəsinə alın, hər sayı öz qiymətinə vurun.",
    why="Dayının səkkiz qarpızında ən sərfəli hədd 0.3-dür: ziyan cəmi 4 manat olur.",
    slips=[
        Slip(
            lambda y_true, scores, fp, fn: cheapest_threshold(y_true, scores, fn, fp),
            "Qiymətlərin yerini dəyişik salmısınız: `fp_price` nahaq kənara qoyulanlara, "
            "`fn_price` gözdən qaçanlara aiddir.",
        ),
        Slip(
            lambda y_true, scores, fp, fn: cheapest_threshold(y_true, scores, 1, 1),
            "Səhvləri sadəcə saymısınız. Hər birini öz qiymətinə vurun.",
        ),
        Slip(
            _cheapest_without_brackets,
            "`y_true == 0` müqayisəsini mötərizəyə alın, yoxsa `&` ondan əvvəl hesablanır.",
        ),
        Slip(
            lambda y_true, scores, fp, fn: scores < 0.5 & y_true == 1,
            "Mötərizələri yoxlayın: `&` işlədəndə hər müqayisə öz mötərizəsində olmalıdır.",
        ),
        Slip(
            _cheapest_by(np.greater, np.less_equal),
            "Xalı həddə bərabər olan hal da müsbətdir: `>` yox, `>=` yazın.",
        ),
        Slip(
            _cheapest_by(np.greater_equal, np.less_equal),
            "Xalı həddə bərabər olan hal gözdən qaçmır: FN üçün `<=` yox, `<` yazın.",
        ),
        Slip(
            _cheapest_by(np.greater_equal, np.less, missed_class=0),
            "FN əvəzinə TN-i saymısınız. Gözdən qaçan hal həqiqətdə müsbətdir: `y_true == 1`.",
        ),
    ],
)
def cheapest_threshold(
    y_true: np.ndarray, scores: np.ndarray, fp_price: float, fn_price: float
) -> float:
    candidates = np.concatenate([np.unique(scores), [np.inf]])
    costs = []
    for t in candidates:
        fp = ((scores >= t) & (y_true == 0)).sum()
        fn = ((scores < t) & (y_true == 1)).sum()
        costs.append(fp_price * fp + fn_price * fn)
    return candidates[np.argmin(costs)]


def _cut_in_tens(said: list[float], unripe_of_ten: list[int]) -> tuple[np.ndarray, np.ndarray]:
    truth = [int(melon < count) for count in unripe_of_ten for melon in range(10)]
    return np.array(truth), np.repeat(said, 10)


def _flagging_by(rate: Function) -> Function:
    """The choice of scores, with something else in place of a score's observed rate."""
    return lambda y_true, scores, fp, fn: [
        score for score in np.unique(scores) if rate(y_true, scores, score) >= fp / (fp + fn)
    ]


_GRANDSON = _cut_in_tens([0.3, 0.5, 0.8], [1, 2, 5])


@exercise(
    cases=[
        (*_GRANDSON, 2, 6),
        (*_GRANDSON, 3, 17),
        (*_cut_in_tens([0.1, 0.2, 0.4, 0.6], [1, 4, 7, 9]), 1, 2),
        (*_cut_in_tens([0.2, 0.9], [3, 8]), 2, 1),
    ],
    hint="`t` düsturla tapılır. `y_true[scores == score]` həmin xalı alanları seçir; onların "
    "ədədi ortası kalların hissəsidir. Hədlə hansını tutuşdurmalı: nəvənin dediyini, yoxsa bunu?",
    why="Nəvənin yalnız «80%» dediklərini kənara qoymaq sərf edir. Düstur deyilən ehtimala yox, "
    "həqiqi faizə tətbiq olunur.",
    slips=[
        Slip(
            _flagging_by(lambda y_true, scores, score: score),
            "Nəvənin sözünə inanmısınız. Xalı yox, kalların həqiqi hissəsini hədlə tutuşdurun.",
        ),
        Slip(
            _flagging_by(lambda y_true, scores, score: y_true[scores >= score].mean()),
            "Bu, precision-dır. Xalı daha böyük olanları qatmayın: `scores == score` yazın.",
        ),
        Slip(
            _flagging_by(lambda y_true, scores, score: y_true[scores == score].sum()),
            "Kalları saymısınız. İndi onları həmin xalı alanların sayına bölün.",
        ),
        Slip(
            lambda y_true, scores, fp, fn: worth_flagging(y_true, scores, fn, fp),
            "Qiymətlərin yerini dəyişik salmısınız: düsturun surətində FP-nin qiyməti durur.",
        ),
    ],
)
def worth_flagging(
    y_true: np.ndarray, scores: np.ndarray, fp_price: float, fn_price: float
) -> list[float]:
    t = fp_price / (fp_price + fn_price)
    worthy = []
    for score in np.unique(scores):
        rate = y_true[scores == score].mean()
        if rate >= t:
            worthy.append(score)
    return worthy
