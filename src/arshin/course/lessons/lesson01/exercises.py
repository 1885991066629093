"""Lesson 01's exercises."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from arshin.course.exercise import Slip, exercise
from arshin.course.grading import Function

_COUNTS = [(3, 2, 1, 4), (8, 2, 12, 78), (1, 9, 0, 30), (0, 5, 7, 2), (40, 0, 10, 3)]


def _in_order(*positions: int) -> Function:
    return lambda y_true, y_pred: [count_outcomes(y_true, y_pred)[i] for i in positions]


@exercise(
    cases=[
        ([1, 1, 1, 0], [0, 0, 1, 0]),
        ([1, 0, 0, 1, 0, 1, 0, 0, 1, 0], [1, 0, 1, 1, 0, 0, 0, 1, 1, 0]),
        ([0, 0, 0], [1, 1, 0]),
        ([1], [1]),
    ],
    hint="Yanlış müsbətdə siqnal çalıb, amma yanğın yoxdur: `truth` 0-dır, `prediction` isə 1. "
    "Yanlış mənfidə əksinədir.",
    why="Hər hal dörd damadan yalnız birinə düşür, ona görə sayların cəmi halların sayıdır.",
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
    tp, fp, fn, tn = 0, 0, 0, 0
    for truth, prediction in zip(y_true, y_pred, strict=True):
        if truth == 1 and prediction == 1:
            tp += 1
        elif truth == 0 and prediction == 1:
            fp += 1
        elif truth == 1 and prediction == 0:
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn


def _bracketed(kept: Sequence[bool], tp: int, fp: int, fn: int, tn: int) -> list[float]:
    """The three metrics, with only the kept ones of their four pairs of brackets."""
    in_precision, in_recall, above, below = kept
    outside, top = (0, tp + tn) if above else (tp, tn)
    return [
        tp / (tp + fp) if in_precision else tp / tp + fp,
        tp / (tp + fn) if in_recall else tp / tp + fn,
        outside + (top / (tp + fp + fn + tn) if below else top / tp + fp + fn + tn),
    ]


_NO_BRACKETS = [
    Slip(
        partial(_bracketed, kept),
        "Mötərizə çatmır: Python `tp / tp + fp` ifadəsində əvvəl bölür, sonra toplayır. "
        "Surətdəki və məxrəcdəki hər cəmi mötərizəyə alın.",
    )
    for kept in product([True, False], repeat=4)
    if not all(kept)
]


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
        *_NO_BRACKETS,
        Slip(
            lambda *counts: [100 * share for share in three_metrics(*counts)],
            "Faiz yox, 0 ilə 1 arasında ədəd qaytarın: 100-ə vurmaq lazım deyil.",
        ),
    ],
)
def three_metrics(tp: int, fp: int, fn: int, tn: int) -> tuple[float, float, float]:
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    accuracy = (tp + tn) / (tp + fp + fn + tn)
    return precision, recall, accuracy


@exercise(
    cases=[(True, True), (True, False), (False, True), (False, False)],
    hint="Proqram fırıldaq axtarır, deməli, müsbət sinif fırıldaqdır. Ödənişi saxlamaq «hə, "
    "fırıldaqdır» deməkdir, icazə vermək isə «yox».",
    why="«Müsbət» müştəri üçün xoş olan cavab deyil, modelin axtardığı hadisədir. Yeni məsələdə "
    "birinci iş onu müəyyən etməkdir.",
    slips=[
        Slip(
            lambda is_fraud, is_allowed: payment_outcome(is_fraud, not is_allowed),
            "İcazəni siqnal saymısınız. Proqram ödənişi saxlayanda «siqnal çalır».",
        ),
        Slip(
            lambda is_fraud, is_allowed: payment_outcome(not is_fraud, not is_allowed),
            "Adi ödənişi müsbət sinif saymısınız. Proqramın axtardığı isə fırıldaqdır.",
        ),
        Slip(
            lambda is_fraud, is_allowed: payment_outcome(not is_allowed, not is_fraud),
            "FP ilə FN-in yerini dəyişmisiniz. İkinci hərf proqramın cavabıdır: icazə vermək "
            "mənfi (N) cavabdır.",
        ),
    ],
)
def payment_outcome(is_fraud: bool, is_allowed: bool) -> str:
    if is_fraud and is_allowed:
        return "FN"
    if is_fraud:  # fırıldaqdır, proqram onu saxlayıb
        return "TP"
    if is_allowed:  # fırıldaq deyil, proqram icazə verib
        return "TN"
    return "FP"


def _from_the_top_row(matrix: Sequence[Sequence[int]]) -> float:
    tp = matrix[0][0]
    fn = matrix[0][1]
    return tp / (tp + fn)


@exercise(
    cases=[([[4, 2], [1, 3]],), ([[78, 2], [12, 8]],), ([[0, 5], [5, 10]],)],
    hint="Dərsdəki matrisə baxın: `matrix[0][0]` sol yuxarı damadır. scikit-learn oraya TP-ni "
    "yazır, yoxsa TN-i?",
    why="Müsbət halların hamısı alt sətirdədir: solda gözdən qaçanlar (FN), sağda tutulanlar (TP).",
    planted=_from_the_top_row,
    slips=[
        Slip(
            lambda matrix: matrix[1][1] / (matrix[1][1] + matrix[0][1]),
            "TP-ni düz tapdınız, amma sütun üzrə topladınız, bu isə precision-dır. Həqiqət "
            "sətirlərdədir.",
        ),
        Slip(
            lambda matrix: matrix[1][0] / (matrix[1][0] + matrix[1][1]),
            "Sətir düzdür, amma bu, müsbət halların gözdən qaçan hissəsidir. TP sağ aşağıdadır.",
        ),
    ],
)
def recall_from_matrix(matrix: Sequence[Sequence[int]]) -> float:
    tp = matrix[1][1]
    fn = matrix[1][0]
    return tp / (tp + fn)


def _verdict(is_safe: bool, is_trusted: bool) -> str:
    return ("yararlı" if is_trusted else "zəhlətökən") if is_safe else "təhlükəli"


@exercise(
    cases=[(3, 2, 1, 4), (19, 60, 1, 920), (19, 6, 1, 74), (2, 8, 8, 982), (9, 9, 1, 2)],
    hint="Birinci şərt yanğınların, ikincisi siqnalların bir hissəsinə aiddir. Hansı metrikanın "
    "məxrəcində yanğınlar durur? Əvvəlcə ağır qüsuru yoxlayın.",
    why="Birinci şərti recall, ikincini precision yoxlayır. TN heç lazım olmadı: sakit günlər "
    "komendantın heç bir şərtinə təsir etmir.",
    slips=[
        Slip(
            lambda tp, fp, fn, tn: alarm_verdict(tp, fn, fp, tn),
            "Precision ilə recall-un yerini dəyişmisiniz: tutulan yanğınları recall ölçür.",
        ),
        Slip(
            lambda tp, fp, fn, tn: "zəhlətökən" if tp < fp else alarm_verdict(tp, fp, fn, tn),
            "Hər iki şərt pozulanda ağır qüsuru deyin: yanğında susmaq boş siqnaldan pisdir.",
        ),
        *(
            Slip(strict, "«Ən azı» deyiləndə bərabərlik də sayılır: 9/10 və 1/2 şərti ödəyir.")
            for strict in (
                lambda tp, fp, fn, tn: _verdict(tp > 9 * fn, tp >= fp),
                lambda tp, fp, fn, tn: _verdict(tp >= 9 * fn, tp > fp),
            )
        ),
        Slip(
            lambda tp, fp, fn, tn: _verdict(tp + tn >= 9 * (fp + fn), tp >= fp),
            "Birinci şərti accuracy ilə yoxlamısınız. O isə yanğınsız günləri də sayır.",
        ),
    ],
)
def alarm_verdict(tp: int, fp: int, fn: int, tn: int) -> str:
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    if recall < 0.9:
        return "təhlükəli"
    if precision < 0.5:
        return "zəhlətökən"
    return "yararlı"
