"""Lesson 04's exercises."""

from typing import Any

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
            "Precision ilə recall-un yerini dəyişmisiniz: precision-ın məxrəci kənara "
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
    why="Hesabda yalnız müqayisə var. Deməli, AUC balların özündən yox, sırasından asılıdır.",
    slips=[
        Slip(lambda *case: np.mean(_gaps(*case) > 0), "Heç-heçələri yarım qələbə saymamısınız."),
        Slip(
            lambda *case: np.mean(_gaps(*case) >= 0),
            "Heç-heçəni tam qələbə saymısınız. Belə olsa, hamıya eyni bal verən model 1 alar.",
        ),
        Slip(
            lambda y, scores: np.mean(_gaps(y, scores) > 0) + 0.5 / np.sum(y == 0),
            "Yarım qələbəni hər dəfə yazmısınız. Onu yalnız `score == negatives` olanda yazın.",
        ),
        Slip(
            lambda *case: 1 - auc_by_pairs(*case),
            "Müqayisə tərsinədir: qələbə müsbət halın balı böyük olanda yazılır.",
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
    hint="FP: bal həddə çatır və `(y_true == 0)`. FN: `(scores < t)` və `(y_true == 1)`. Hər "
    "müqayisəni öz mötərizəsində saxlayın, hər sayı öz qiymətinə vurun.",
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
            _cheapest_without_brackets,
            "`y_true == 0` müqayisəsini mötərizəyə alın, yoxsa `&` ondan əvvəl hesablanır.",
        ),
        Slip(
            lambda y_true, scores, fp, fn: scores < 0.5 & y_true == 1,
            "Mötərizələri yoxlayın: `&` işlədəndə hər müqayisə öz mötərizəsində olmalıdır.",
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
    candidates, costs = np.concatenate([np.unique(scores), [np.inf]]), []
    for t in candidates:
        fp = ((scores >= t) & (y_true == 0)).sum()
        fn = ((scores < t) & (y_true == 1)).sum()
        costs.append(fp_price * fp + fn_price * fn)
    return candidates[np.argmin(costs)]


def _swept(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, ...]:
    return np.unique(scores), *np.array(threshold_sweep(y_true, scores))


def _promise_cases() -> list[tuple[Any, ...]]:
    return [
        (*_swept(*_THREE), 0.9),
        (*_swept(*_THREE), 0.5),
        (*_swept(*_MELONS), 0.6),
        (*_swept(*_MELONS), 0.9),
        (*_swept(*_LATE_HITS), 0.6),  # the best precision calls in more people
    ]


@exercise(
    cases=_promise_cases,
    hint="«Xəstələrin tapılan hissəsi» hansı metrikadır? Şərti ödəyən hədlərdən hansında müayinəyə "
    "daha az adam çağırılır: aşağıda, yoxsa yuxarıda?",
    why="Əvvəl pozulmaz şərt, sonra qənaət: qiymətlər məlum olmayanda hədd çox vaxt belə seçilir. "
    "Precision-a heç ehtiyac olmadı.",
    slips=[
        Slip(
            lambda t, precisions, recalls, promised: t[recalls >= promised][0],
            "Şərt ödənir, amma bu hədlə hamı çağırılır. Hədd qalxdıqca çağırılanlar azalır.",
        ),
        Slip(
            lambda t, precisions, recalls, promised: t[precisions >= promised][-1],
            "Baş həkim çağırılanlardan yox, xəstələrdən danışır. Bu, precision deyil.",
        ),
        Slip(
            lambda t, precisions, recalls, promised: t[
                np.argmax(precisions * (recalls >= promised))
            ],
            "Precision-ı ən yüksək olan həddi seçmisiniz. Baş həkim isə ən az adam çağırmaq "
            "istəyir, bu da həmişə eyni hədd olmur.",
        ),
        Slip(
            lambda t, precisions, recalls, promised: t[recalls > promised][-1],
            "«Ən azı» bərabərliyə də icazə verir: `>` yox, `>=` yazın.",
        ),
    ],
)
def keep_promise(
    thresholds: np.ndarray, precisions: np.ndarray, recalls: np.ndarray, promised: float
) -> float:
    allowed = recalls >= promised
    options = thresholds[allowed]
    return options[-1]


def _chosen_on_test_rows(
    y_valid: np.ndarray, p_valid: np.ndarray, y_test: np.ndarray, p_test: np.ndarray
) -> float:
    t = arshin.threshold_curve(y_test, p_test).cheapest_threshold(fp=1, fn=5)
    return arshin.threshold_curve(y_test, p_test).at(t).cost(fp=1, fn=5)


def _pooled(*sets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return np.concatenate(sets[::2]), np.concatenate(sets[1::2])


# Validation rows, test rows and the two pooled each have their own cheapest threshold.
_THREE_WAYS = (
    *(np.array([0, 0, 0, 1, 1]), np.array([0.1, 0.2, 0.3, 0.7, 0.9])),
    *(np.array([1, 0, 0, 0, 1, 1]), np.array([0.05, 0.15, 0.25, 0.35, 0.5, 0.8])),
)


@exercise(
    cases=[(*_TIED, *_THREE), (*_THREE, *_MELONS), (*_MELONS, *_BACKWARDS), _THREE_WAYS],
    hint="Funksiyaya dörd arqument verilib. Neçəsindən istifadə olunur? Hədd hansı dəstdə "
    "seçilməli idi?",
    why="Test dəstində seçilən hədd həmin sətirlərin təsadüflərinə uyğunlaşır. Orada başqa heç "
    "bir hədd ondan ucuz ola bilməz, yeni adamlarda isə bu üstünlük itir.",
    planted=_chosen_on_test_rows,
    slips=[
        Slip(
            lambda *sets: reported_cost(*_pooled(*sets), *sets[2:]),
            "İki dəsti birləşdirmisiniz, deməli, test sətirləri yenə seçimdə iştirak edir. Həddi "
            "yalnız validasiya dəstində seçin.",
        ),
        Slip(
            lambda *sets: reported_cost(*_pooled(*sets), *_pooled(*sets)),
            "İki dəsti birləşdirmisiniz: yenə eyni sətirlərdə həm seçir, həm də ölçürsünüz.",
        ),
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
    "yüksəldin, orta qiyməti sonra götürün.",
    why="Əminliklə edilən səhvin cəzası ağırdır: sağlam adama 0.9 demək 0.3 deməkdən doqquz "
    "dəfə baha başa gəlir.",
    slips=[
        Slip(
            lambda y, p: np.mean(abs(p - y)), "Fərqlərin mütləq qiymətini yox, kvadratını götürün."
        ),
        Slip(lambda y, p: np.sum((p - y) ** 2), "Bu, cəmdir. Onu halların sayına bölmək qalıb."),
        Slip(
            lambda y, p: np.mean(p - y) ** 2,
            "Orta qiyməti kvadrata yüksəltmisiniz, belə olanda əks işarəli səhvlər bir-birini yox "
            "edir. Əvvəl kvadrat, sonra orta qiymət gəlməlidir.",
        ),
    ],
)
def brier_score(y_true: np.ndarray, probabilities: np.ndarray) -> float:
    return ((probabilities - y_true) ** 2).mean()
