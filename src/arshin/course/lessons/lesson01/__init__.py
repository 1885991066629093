"""Lesson 01: the confusion matrix, precision, recall and accuracy."""

import math
from collections.abc import Sequence

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function
from arshin.course.parts import parts_of

__getattr__ = parts_of(__name__)


_COUNTS = [(3, 2, 1, 4), (8, 2, 12, 78), (1, 9, 0, 30), (0, 5, 7, 2), (40, 0, 10, 3)]


def _in_order(*positions: int) -> Function:
    return lambda y_true, y_pred: [count_outcomes(y_true, y_pred)[i] for i in positions]


@exercise(
    cases=[
        ([1, 0, 0, 1, 0, 1, 0, 0, 1, 0], [1, 0, 1, 1, 0, 0, 0, 1, 1, 0]),
        ([1, 1, 1, 0], [0, 0, 1, 0]),
        ([0, 0, 0], [1, 1, 0]),
        ([1], [1]),
    ],
    hint="`pairs.count((1, 1))` «yanğın var, siqnal çalıb» cütlərini sayır. Cütdə birinci ədəd "
    "həqiqətdir, ikincisi proqnoz. Yanlış müsbətdə həqiqət 0, proqnoz isə 1-dir.",
    why="Hər hal dörd xanadan yalnız birinə düşür, ona görə sayların cəmi halların sayıdır.",
    slips=[
        Slip(
            _in_order(0, 2, 1, 3),
            "FP ilə FN-in yerini dəyişmisiniz. Addakı «müsbət» və «mənfi» modelin dediyidir: "
            "FP-də siqnal çalıb, amma yanğın yoxdur.",
        ),
        Slip(_in_order(0, 1, 3, 2), "FN ilə TN-in yerini dəyişmisiniz: TN-də hər iki ədəd 0-dır."),
        Slip(_in_order(3, 1, 2, 0), "TP ilə TN-in yerini dəyişmisiniz: müsbət sinif 1-dir."),
    ],
)
def count_outcomes(y_true: Sequence[int], y_pred: Sequence[int]) -> tuple[int, int, int, int]:
    pairs = list(zip(y_true, y_pred, strict=True))
    tp = pairs.count((1, 1))
    fp = pairs.count((0, 1))
    fn = pairs.count((1, 0))
    tn = pairs.count((0, 0))
    return tp, fp, fn, tn


@exercise(
    cases=_COUNTS,
    hint="Hər kəsrdə əvvəlcə məxrəci tapın. Precision üçün: siqnal cəmi neçə dəfə çalıb? "
    "Recall üçün: cəmi neçə yanğın olub? Məxrəci mötərizəyə almağı unutmayın.",
    why="Precision ilə recall-un surəti eynidir; onları yalnız məxrəc fərqləndirir.",
    slips=[
        Slip(
            lambda *counts: [three_metrics(*counts)[i] for i in (1, 0, 2)],
            "Precision ilə recall-un yerini dəyişmisiniz. Precision siqnallara baxır (TP + FP), "
            "recall isə yanğınlara (TP + FN).",
        ),
        Slip(
            lambda tp, fp, fn, tn: [*three_metrics(tp, fp, fn, tn)[:2], tp / (tp + fp + fn + tn)],
            "Accuracy-də TN-i unutmusunuz: yanğın olmayanda susmaq da düz qərardır.",
        ),
        Slip(
            lambda tp, fp, fn, tn: [
                *three_metrics(tp, fp, fn, tn)[:2],
                tp + tn / (tp + fp + fn + tn),
            ],
            "Accuracy-nin surətini mötərizəyə alın: Python bölməni toplamadan əvvəl edir.",
        ),
        Slip(
            lambda tp, fp, fn, tn: [tp / tp + fp, tp / tp + fn, tp + tn / tp + fp + fn + tn],
            "Mötərizələr çatmır: Python `tp / tp + fp` ifadəsində əvvəl bölür, sonra toplayır.",
        ),
        Slip(
            lambda *counts: [100 * share for share in three_metrics(*counts)],
            "Faiz yox, 0 ilə 1 arasında pay qaytarın: 100-ə vurmaq lazım deyil.",
        ),
    ],
)
def three_metrics(tp: int, fp: int, fn: int, tn: int) -> tuple[float, float, float]:
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    accuracy = (tp + tn) / (tp + fp + fn + tn)
    return precision, recall, accuracy


@exercise(
    cases=[(3, 2), (0, 4), (0, 0), (5, 0)],
    hint="Bölməzdən əvvəl `if` ilə məxrəci yoxlayın. Diqqət: `tp` sıfır olanda da məxrəc sıfırdan "
    "fərqli ola bilər.",
    why="Sıfır «hər dəfə yanılıb» deməkdir, `nan` isə «heç çalmayıb, qiymət vermək olmur».",
    slips=[
        Slip(
            lambda tp, fp: tp / (tp + fp) if tp + fp else 0,
            "Heç çalmayan siqnala 0 vermisiniz. Bu, «hər dəfə yanılıb» kimi oxunur, halbuki "
            "sualın cavabı yoxdur.",
        ),
        Slip(
            lambda tp, fp: tp / (tp + fp) if tp else math.nan,
            "Yalnız `tp`-ni yoxlamısınız. Siqnal çalıb və hər dəfə yanılıbsa, precision məlumdur.",
        ),
        Slip(
            lambda tp, fp: tp / (tp + fp) if tp and fp else math.nan,
            "Saylardan biri sıfır olanda da bölmək olar. Yalnız onların cəmini yoxlayın.",
        ),
        Slip(lambda tp, fp: tp / (tp + fp), "Siqnalın heç çalmadığı halı ayrıca yoxlayın."),
    ],
)
def safe_precision(tp: int, fp: int) -> float:
    if tp + fp == 0:
        return math.nan
    return tp / (tp + fp)


def _from_the_top_row(matrix: Sequence[Sequence[int]]) -> float:
    tp = matrix[0][0]
    fn = matrix[0][1]
    return tp / (tp + fn)


@exercise(
    cases=[([[4, 2], [1, 3]],), ([[78, 2], [12, 8]],), ([[0, 5], [5, 10]],)],
    hint="Dərsdəki matrisə baxın: `matrix[0][0]` sol yuxarı xanadır. scikit-learn oraya hansı "
    "sayı qoyur?",
    why="Yanğınların hamısı alt sətirdədir: solda buraxılanlar (FN), sağda tutulanlar (TP).",
    planted=_from_the_top_row,
    slips=[
        Slip(
            lambda matrix: matrix[1][1] / (matrix[1][1] + matrix[0][1]),
            "TP-ni düz tapdınız, amma sütun üzrə topladınız, bu isə precision-dır. Həqiqət "
            "sətirlərdədir.",
        ),
        Slip(
            lambda matrix: matrix[1][0] / (matrix[1][0] + matrix[1][1]),
            "Sətir düzdür, amma bu, buraxılmış yanğınların payıdır. TP sağ aşağı xanadadır.",
        ),
    ],
)
def recall_from_matrix(matrix: Sequence[Sequence[int]]) -> float:
    tp = matrix[1][1]
    fn = matrix[1][0]
    return tp / (tp + fn)


@exercise(
    cases=[(40, 0.25, 0.9), (20, 0.6, 0.75), (10, 1.0, 0.5), (200, 0.8, 0.4)],
    hint="Üç addım: recall-dan TP-ni tapın; precision-dan siqnalların ümumi sayını tapın; "
    "sonra bu saydan TP-ni çıxın.",
    why="Faizi saya çevirmək onun nə demək olduğunu göstərir: ildə 40 yanğın olursa, "
    "25% precision və 90% recall 108 boş çağırış deməkdir.",
    slips=[
        Slip(
            lambda fires, precision, recall: fires * recall / precision,
            "Bu, siqnalların hamısıdır. Düz çalınanları (TP) çıxmaq qalıb.",
        ),
        Slip(
            lambda fires, precision, recall: fires * (1 - precision),
            "Precision yanğınların yox, siqnalların payıdır: əvvəlcə siqnalların sayını tapın.",
        ),
        Slip(
            lambda fires, precision, recall: fires * recall * (1 - precision),
            "TP düzdür, amma `1 - precision` boş siqnalların TP-dəki yox, bütün siqnallardakı "
            "payıdır. Siqnalların sayı `tp / precision` qədərdir.",
        ),
        Slip(
            lambda fires, precision, recall: fires * (1 - recall),
            "Bu, buraxılan yanğınların sayıdır (FN). Bizə boş siqnallar (FP) lazımdır.",
        ),
        Slip(
            lambda fires, precision, recall: fires * precision / recall - fires * precision,
            "Precision ilə recall-un yerini dəyişmisiniz: tutulan yanğınları recall verir.",
        ),
    ],
)
def false_alarms(fires: int, precision: float, recall: float) -> float:
    tp = fires * recall
    alarms = tp / precision
    return alarms - tp
