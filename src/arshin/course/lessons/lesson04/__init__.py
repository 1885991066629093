"""Lesson 04: from scores to decisions; curves, costs and calibration."""

import numpy as np

import arshin
from arshin.course.exercise import Function, Slip, exercise
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


# Each is the truth and the scores.
_THREE = np.array([1, 0, 1]), np.array([0.2, 0.5, 0.8])
_MELONS = np.array([1, 0, 1, 0, 1, 0, 0, 0]), np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1])
_TIED = np.array([0, 1, 0, 1, 0]), np.array([0.5, 0.5, 0.1, 0.7, 0.5])
_BACKWARDS = np.array([0, 1, 0, 0]), np.array([0.9, 0.2, 0.6, 0.4])
_SCORED = [_THREE, _MELONS, _TIED, _BACKWARDS]


def _tp_over_all_rows(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return arshin.threshold_curve(y_true, scores).tp / len(y_true)


@exercise(
    cases=_SCORED,
    hint="TP həm `flagged`, həm də `(y_true == 1)` olan hallardır. Precision-ın məxrəci kənara "
    "qoyulanların, recall-un məxrəci isə kal qarpızların sayıdır. Hər ikisini `np.sum` verir.",
    why="Recall-un məxrəci həddən asılı deyil, precision-ınkı isə hər addımda dəyişir. Buna görə "
    "recall bir istiqamətdə gedir, precision enib-qalxır.",
    slips=[
        Slip(
            lambda y_true, scores: threshold_sweep(y_true, scores)[::-1],
            "Precision ilə recall-un yerini dəyişmisiniz: precision-ın məxrəci kənara "
            "qoyulanların sayıdır.",
        ),
        Slip(
            lambda *case: (_tp_over_all_rows(*case), threshold_sweep(*case)[1]),
            "Precision-da bütün qarpızların sayına bölmüsünüz. `len(flagged)` `False`-ları da "
            "sayır, kənara qoyulanların sayını isə `np.sum(flagged)` verir.",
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
        tp = np.sum(flagged & (y_true == 1))
        precisions.append(tp / np.sum(flagged))
        recalls.append(tp / np.sum(y_true == 1))
    return precisions, recalls


def _gaps(y_true: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.subtract.outer(scores[y_true == 1], scores[y_true == 0])


@exercise(
    cases=_SCORED,
    hint="`np.sum(score > negatives)` qələbələri sayır. Bərabərlikləri də `==` ilə "
    "belə sayıb yarıya bölün. Sonda xalları cütlərin sayına bölmək qalır.",
    why="Hesabda yalnız müqayisə var. Deməli, AUC balların özündən yox, sırasından asılıdır.",
    slips=[
        Slip(lambda *case: np.mean(_gaps(*case) > 0), "Bərabər ballara yarım xal verməmisiniz."),
        Slip(
            lambda *case: np.mean(_gaps(*case) >= 0),
            "Bərabərliyə tam xal vermisiniz. Belə olsa, hamıya eyni bal verən model 1 alar.",
        ),
        Slip(
            lambda y, scores: np.mean(_gaps(y, scores) > 0) + 0.5 / np.sum(y == 0),
            "Yarım xalı hər dəfə yazmısınız. Onu yalnız `score == negatives` olanda yazın.",
        ),
        Slip(
            lambda *case: 1 - auc_by_pairs(*case),
            "Müqayisə tərsinədir: xal müsbət halın balı böyük olanda yazılır.",
        ),
        Slip(
            lambda y, scores: auc_by_pairs(y, scores) * _gaps(y, scores).size / len(y),
            "Halların sayına bölmüsünüz. Cütlərin sayı müsbətlərlə mənfilərin sayının hasilidir.",
        ),
    ],
)
def auc_by_pairs(y_true: np.ndarray, scores: np.ndarray) -> float:
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    points = 0
    for score in positives:
        points += np.sum(score > negatives) + np.sum(score == negatives) / 2
    return points / (len(positives) * len(negatives))


def _cheapest_by(flagged: np.ufunc, missed: np.ufunc, missed_class: int = 1) -> Function:
    """The search with other comparisons of a score to the threshold, or another class as FN."""

    def search(y_true: np.ndarray, scores: np.ndarray, fp: float, fn: float) -> float:
        def cost(t: float) -> float:
            false_alarms = np.sum(flagged(scores[y_true == 0], t))
            return fp * false_alarms + fn * np.sum(missed(scores[y_true == missed_class], t))

        return min([*np.unique(scores), np.inf], key=cost)

    return search


@exercise(
    # No two thresholds tie for the least cost, so each case has one right answer.
    cases=[(*_THREE, 1, 5), (*_THREE, 5, 1), (*_MELONS, 2, 6), (*_TIED, 1, 3), (*_BACKWARDS, 1, 2)],
    hint="FP: bal həddə çatır, amma `y_true == 0`. FN: bal həddən kiçikdir, amma `y_true == 1`. "
    "Hər sayı öz qiymətinə vurun.",
    why="İki qonşu balın arasında matris dəyişmir, ona görə balların özünü və sonsuzluğu "
    "yoxlamaq kifayətdir.",
    slips=[
        Slip(
            lambda y_true, scores, fp, fn: cheapest_threshold(y_true, scores, fn, fp),
            "Qiymətlər çarpaz düşüb: `fp_price` nahaq kənara qoyulanlara, `fn_price` gözdən "
            "qaçanlara aiddir.",
        ),
        Slip(
            lambda y_true, scores, fp, fn: cheapest_threshold(y_true, scores, 1, 1),
            "Səhvləri sadəcə saymısınız. Hər birini öz qiymətinə vurun.",
        ),
        Slip(
            _cheapest_by(np.greater, np.less_equal),
            "Balı həddə bərabər olan hal da müsbətdir: `>` yox, `>=` yazın.",
        ),
        Slip(
            _cheapest_by(np.greater_equal, np.less_equal),
            "Balı həddə bərabər olan hal gözdən qaçmır: FN üçün `<=` yox, `<` yazın.",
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
    candidates, costs = [*np.unique(scores), np.inf], []
    for t in candidates:
        fp = np.sum((scores >= t) & (y_true == 0))
        fn = np.sum((scores < t) & (y_true == 1))
        costs.append(fp_price * fp + fn_price * fn)
    return candidates[np.argmin(costs)]


@exercise(
    cases=[(*_TIED, *_THREE), (*_THREE, *_MELONS), (*_MELONS, *_BACKWARDS)],
    hint="Funksiyaya dörd arqument verilib. Neçəsindən istifadə olunur? Hədd hansı dəstdə "
    "seçilməli idi?",
    why="Test dəstində seçilən hədd həmin sətirlərin təsadüflərinə uyğunlaşır. Orada başqa heç "
    "bir hədd ondan ucuz ola bilməz, yeni adamlarda isə bu üstünlük itir.",
    planted=lambda y_valid, p_valid, *test: reported_cost(*test, *test),
    slips=[
        Slip(
            lambda y_valid, p_valid, *test: reported_cost(y_valid, p_valid, y_valid, p_valid),
            "İndi həm seçim, həm ölçmə validasiya dəstindədir. Səhv sadəcə yerini dəyişdi.",
        ),
        Slip(
            lambda y_valid, p_valid, *test: reported_cost(*test, y_valid, p_valid),
            "Dəstlərin rolu tərs düşüb: validasiya dəstində seçin, test dəstində ölçün.",
        ),
        Slip(
            lambda y, p, *test: arshin.threshold_curve(*test).at(1 / 6).cost(fp=1, fn=5),
            "Düstur yalnız ehtimallara inanmaq olanda yarayır, burada isə buna əmin deyilik. Həddi "
            "validasiya dəstində axtarın.",
        ),
    ],
)
def reported_cost(
    y_valid: np.ndarray, p_valid: np.ndarray, y_test: np.ndarray, p_test: np.ndarray
) -> float:
    t = arshin.threshold_curve(y_valid, p_valid).cheapest_threshold(fp=1, fn=5)
    return arshin.threshold_curve(y_test, p_test).at(t).cost(fp=1, fn=5)


@exercise(
    cases=_SCORED,
    hint="`probabilities - y_true` bütün fərqləri birdən verir. Əvvəl `** 2` ilə kvadrata "
    "yüksəldin, ortanı sonra götürün.",
    why="Əminliklə edilən səhvin cəzası ağırdır: sağlam adama 0.9 demək 0.3 deməkdən doqquz "
    "dəfə baha başa gəlir.",
    slips=[
        Slip(
            lambda y, p: np.mean(abs(p - y)), "Fərqlərin mütləq qiymətini yox, kvadratını götürün."
        ),
        Slip(lambda y, p: np.sum((p - y) ** 2), "Bu, cəmdir. Onu halların sayına bölmək qalıb."),
        Slip(
            lambda y, p: np.mean(p - y) ** 2,
            "Ortanı kvadrata yüksəltmisiniz, belə olanda əks işarəli səhvlər bir-birini silir. "
            "Kvadrat `np.mean(...)` mötərizəsinin içində olmalıdır.",
        ),
    ],
)
def brier_score(y_true: np.ndarray, probabilities: np.ndarray) -> float:
    return np.mean((probabilities - y_true) ** 2)
