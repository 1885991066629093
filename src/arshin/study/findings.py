"""The findings under a report's verdict, as sentences."""

import numpy as np

from arshin import Explanation
from arshin.study.audit import Audit
from arshin.study.result import Evaluation
from arshin.text import label, listed, percent, quoted


def in_practice(result: Evaluation) -> list[str]:
    """The figures as counts of rows, or in the target's units."""
    task, counts = result.task, result.counts
    if task.kind == "numeric":
        misses = np.abs(result.predicted - result.y)
        usual = task.amount(np.quantile(misses, 0.9))
        return [
            f"Proqnoz həqiqi dəyərdən orta hesabla {task.amount(misses.mean())} qədər fərqlənir"
            f" (MAE; baza modelində {task.amount(result.idle['mae'])});"
            f" hər on sətirdən doqquzunda fərq ən çoxu {usual} olur."
            f" R²: {result.written('r2', result.figures['r2'].value)}."
        ]
    if task.kind == "multiclass":
        return _about_classes(result)
    rule = "" if result.threshold is None else f"Qərar həddi {label(result.threshold)} olanda "
    flagged = counts.tp + counts.fp
    wrong = f"bunlardan {counts.fp} sətir boş siqnal çıxır" if counts.fp else "heç birində yanılmır"
    cost = (
        f"Bunun üçün {flagged} sətri müsbət sayır, {wrong} (precision:"
        f" {percent(counts.precision)}; təsadüfi seçimdə {percent(counts.prevalence)} olardı)."
    )
    lines = [
        f"{rule}{'m' if rule else 'M'}odel {counts.tp + counts.fn} müsbət hal içindən {counts.tp}"
        f" hal tapır (recall: {percent(counts.recall)})."
        f" {cost if flagged else 'O, heç bir sətri müsbət saymır.'}"
    ]
    if result.gain.low > 0 and result.figures["accuracy"].low <= result.idle["accuracy"]:
        lines.append(
            f"Accuracy ({percent(counts.accuracy)}) burada aldadıcıdır: həmişə {result.idle_answer}"
            f" demək {percent(result.idle['accuracy'])} verir, amma o biri sinfi heç tapmır."
        )
    return lines


def _about_classes(result: Evaluation) -> list[str]:
    names, counts = result.task.classes, result.counts
    hardest = int(np.nanargmin(counts.recall))
    lines = [
        f"Siniflərə bərabər çəki verən makro F1: {percent(counts.macro.f1)} (baza modelində"
        f" {percent(result.idle['macro_f1'])})."
    ]
    mistakes = counts.matrix * (1 - np.eye(len(names), dtype=int))
    if mistakes.any():
        truth, said = np.unravel_index(mistakes.argmax(), mistakes.shape)
        lines.append(
            f"Ən çətin tapılan sinif: {quoted(names[hardest])} (recall:"
            f" {percent(counts.recall[hardest])}). Ən çox edilən səhv: {quoted(names[truth])}"
            f" əvəzinə {quoted(names[said])} ({mistakes.max()} sətir)."
        )
    return lines


def drivers(result: Evaluation, explanation: Explanation | None) -> list[str]:
    """The features that move the predictions most, if the model has learned anything."""
    if explanation is None or not result.gain.low > 0:
        return []
    weight = explanation.importance.reshape(len(explanation.feature_names), -1).sum(axis=1)
    top = [at for at in np.argsort(-weight, kind="stable")[:3] if weight[at] > 0]
    shares = ", ".join(
        f"{quoted(explanation.feature_names[at])} ({percent(weight[at] / weight.sum(), 0)})"
        for at in top
    )
    return [
        f"Proqnozlara ən çox təsir edən əlamətlər və ümumi təsirdəki payları: {shares}. Bu, modelin"
        " nəyə baxdığını göstərir, səbəbi yox."
    ]


def about_data(audit: Audit, result: Evaluation) -> list[str]:
    """Which rows and columns the figures rest on."""
    task = audit.task
    used, lost = len(task.y), sum(task.left_out.values())
    reasons = "; ".join(f"{why}: {count}" for why, count in task.left_out.items())
    lines = [
        f"Cədvəldə {used + lost} sətir var, {lost} sətir kənarda qaldı ({reasons})."
        if lost
        else f"Cədvəldəki {used} sətrin hamısı yararlıdır."
    ]
    if task.mode == "train":
        lines[0] += f" Ədədlər modelin görmədiyi {len(result.y)} test sətrində ölçülüb."
    else:
        if task.mode == "score":
            lines[0] += f" Hədd bir yarıda seçilib, o biri {len(result.y)} sətirdə sınanıb."
        lines.append(
            "Ədədlər yalnız modeliniz bu sətirlərdə öyrədilməyibsə, etibarlıdır. SHAP izahı"
            " yoxdur: bunun üçün modelin cavabları yox, özü lazımdır."
        )
    lines += task.target_notes
    if audit.excluded:
        reasons = "; ".join(f"{quoted(n)} {why}" for n, why in list(audit.excluded.items())[:5])
        more = " və s" if len(audit.excluded) > 5 else ""
        lines.append(f"Əlamət sayılmayan sütunlar: {reasons}{more}. Lazımdırsa, --keep yazın.")
    dates = [name for name, column in task.features.items() if column.dtype.kind == "M"]
    if dates and task.mode == "train":
        lines.append(
            f"Cədvəldə tarix var ({listed(dates, 3)}), bölgü isə təsadüfidir. Gələcək dövrün"
            " sətirlərində nəticə bundan zəif ola bilər."
        )
    return lines
