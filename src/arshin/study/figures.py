"""The report's figures. Each function draws one and returns a sentence on what to see in it."""

from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from arshin import Explanation, ThresholdCurve, calibration_curve, plots
from arshin.colours import BLUE, GREEN, GREY, INK, RED
from arshin.plots.style import axes_or_new, plain, styled
from arshin.study.result import Evaluation
from arshin.study.task import Task
from arshin.text import Sentence, label, percent, quoted

MAX_DOTS = 2000
MAX_LINE_POINTS = 400


def _shown(caption: str) -> Sentence:
    plt.show()
    return Sentence(caption)


@styled
def target(task: Task) -> Sentence:
    """The class balance, or a numeric target's histogram."""
    name = plain(task.target)
    if task.kind == "numeric":
        ax = axes_or_new(None, (7, 2.8))
        ax.hist(task.y, bins=min(40, len(np.unique(task.y))), color=BLUE, rwidth=0.92)
        ax.set(title="Hədəfin paylanması", xlabel=name, ylabel="sətirlərin sayı")
        low, median, high = map(task.amount, np.quantile(task.y, [0.05, 0.5, 0.95]))
        return _shown(f"Median: {median}. Hər on dəyərdən doqquzu {low} ilə {high} arasındadır.")
    order = np.argsort(-task.counts, kind="stable")
    counts, places = task.counts[order], range(len(order))
    ax = axes_or_new(None, (7, 1.1 + 0.33 * len(order)))
    colours = [RED if task.kind == "binary" and at == 1 else BLUE for at in order]
    bars = ax.barh(places, counts, 0.65, color=colours)
    ax.bar_label(bars, [f"{n} ({percent(n / len(task.y))})" for n in counts], padding=4)
    ax.set_yticks(places, [plain(task.classes[at], 28) for at in order])
    ax.set(title=f"Siniflərin balansı: {name}", xlabel="sətirlərin sayı")
    ax.set(xlim=(0, 1.3 * counts[0]), ylim=(len(order) - 0.5, -0.5))
    return _shown(
        f"Hər sətrə {quoted(task.classes[order[0]])} deyən baza modeli heç nə öyrənmədən"
        f" {percent(counts[0] / len(task.y))} halda düz çıxır."
    )


@styled
def draw_trade_off(ax: Axes, curve: ThresholdCurve) -> None:
    """Precision, recall and F1 against the threshold."""
    at = np.unique(np.linspace(0, len(curve.thresholds) - 1, MAX_LINE_POINTS).astype(int))
    lines = {"precision": (curve.precision, BLUE), "recall": (curve.recall, RED)}
    for name, (values, colour) in (lines | {"F1": (curve.f1, GREEN)}).items():
        ax.plot(curve.thresholds[at], values[at], color=colour, label=name, drawstyle="steps-pre")
    ax.set(title="Hədd qalxdıqca nə dəyişir (təlim sətirləri)", xlabel="qərar həddi")
    ax.set(ylabel="dəyər", ylim=(0, 1.03))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


@styled
def trade_off(curve: ThresholdCurve, threshold: float) -> Sentence:
    """Where the chosen threshold stands among all the others."""
    ax = axes_or_new(None, (7.4, 3.2))
    ax.axvline(threshold, color=INK, lw=1, ls="--", label="seçilən hədd")
    draw_trade_off(ax, curve)
    return _shown(
        f"Seçilən hədd: {label(threshold)}. Model hər sətrə bal verir; balı bu həddən az olmayan"
        " sətir müsbət sayılır. Bu hədd təlim sətirlərində ən yüksək F1 verir; test sətirləri"
        " seçimdə iştirak etməyib. Buraxılan hal boş siqnaldan xeyli bahadırsa, daha aşağı hədd"
        " sərfəlidir; əksinədirsə, daha yuxarı."
    )


@styled
def mistakes(result: Evaluation) -> Sentence:
    """The confusion matrix, or a numeric target's predictions against the truth."""
    task = result.task
    if task.kind != "numeric":
        plots.confusion_matrix(result.counts, names=task.classes)
        return _shown("Sətirlər həqiqət, sütunlar proqnozdur. Diaqonaldan kənardakılar səhvlərdir.")
    at = np.random.default_rng(0).permutation(len(result.y))[:MAX_DOTS]
    ax = axes_or_new(None, (5.6, 4.6))
    ax.plot(result.predicted[at], result.y[at], "o", color=BLUE, ms=4, alpha=0.45, mew=0)
    centre = float(np.median(result.y))
    ax.axline((centre, centre), slope=1, color=GREY, lw=1.2, ls="--", label="xətasız proqnoz")
    ax.set(title="Proqnoz və həqiqət", xlabel="proqnoz", ylabel=plain(task.target))
    ax.legend(loc="upper left")
    sample = f" Təsadüfi seçilmiş {len(at)} sətir göstərilib." if len(at) < len(result.y) else ""
    return _shown(f"Nöqtə qırıq xəttə nə qədər yaxındırsa, xəta o qədər kiçikdir.{sample}")


@styled
def curves(result: Evaluation) -> Sentence:
    """The PR curve, and the calibration of scores that can be probabilities."""
    task = result.task
    y, scores = (result.y, result.scores) if task.mode == "train" else (task.y, task.given)
    scores = np.asarray(scores)
    _, (left, right) = plt.subplots(1, 2, figsize=(8.8, 4))
    plots.pr_curve(result.curve, left, threshold=result.threshold)
    caption = (
        "Soldakı əyri recall artdıqca precision-ın necə dəyişdiyini göstərir; AP onun orta"
        " hündürlüyüdür."
    )
    if scores.min() < 0 or scores.max() > 1:
        plots.roc_curve(result.curve, right, threshold=result.threshold)
        return _shown(
            f"{caption} Sağda: həmin bal üçün ROC əyrisi. Ballar 0 ilə 1 arasında olmadığından"
            " ehtimal kimi yoxlanmadı; yalnız onların sırası ölçülüb."
        )
    bins = int(np.clip(len(y) // 30, 2, 10))
    plots.calibration(calibration_curve(y, scores, bins=bins), right)
    return _shown(
        f"{caption} Sağdakı nöqtələr diaqonala yaxındırsa, balı ehtimal kimi oxumaq olar. Brier"
        " balı ehtimalların xətasıdır, kiçik olması yaxşıdır."
    )


def focus(explanation: Explanation) -> Explanation:
    """The only output, or the class whose score the features move most."""
    if explanation.values.ndim == 2:
        return explanation
    return explanation.output(position=int(explanation.importance.sum(axis=0).argmax()))


@styled
def importance(explanation: Explanation, tested: int) -> Sentence:
    """Mean |φ|, over all classes where there are many. `tested` is the number of test rows."""
    rows = f"Bütün {tested} test sətri izah olunub."
    if len(explanation) < tested:
        rows = f"{tested} test sətrindən təsadüfi seçilmiş {len(explanation)} sətir izah olunub."
    if explanation.values.ndim == 3:
        sizes = np.abs(explanation.values).mean(axis=2)
        flat = {"values": sizes, "stderr": 0 * sizes, "base_values": sizes[:, 0] * 0}
        plots.bar(replace(explanation, **flat, output_names=None), unit="siniflər üzrə orta")
    else:
        plots.bar(explanation)
    return _shown(f"Zolaq nə qədər uzundursa, əlamətin təsiri o qədər böyükdür. {rows}")


@styled
def directions(explanation: Explanation) -> Sentence:
    """Which values push the prediction up."""
    chosen = focus(explanation)
    plots.beeswarm(chosen)
    pushed = f"{quoted(chosen.output_names[0])} sinfinə" if chosen.output_names else "yuxarı"
    return _shown(
        f"Hər nöqtə bir sətirdir. Sıfırdan sağdakı nöqtədə əlamət proqnozu {pushed} itələyib;"
        " rəng əlamətin dəyərinin kiçik, yoxsa böyük olduğunu göstərir."
    )


@styled
def leading_feature(explanation: Explanation) -> Sentence:
    """The most important feature's values against their effect."""
    chosen = focus(explanation)
    plots.dependence(chosen)
    name = chosen.feature_names[int(chosen.importance.argmax())]
    return _shown(
        f"Üfüqi oxda ən təsirli əlamətin ({quoted(name)}) dəyəri, şaquli oxda onun proqnozdakı"
        " payı göstərilib."
    )


@styled
def example_row(explanation: Explanation) -> Sentence:
    """One prediction, feature by feature: the highest among the explained rows."""
    chosen = focus(explanation)
    plots.waterfall(chosen[int(chosen.predictions.argmax())])
    return _shown(
        "Nümunə: izah olunan sətirlərdən proqnozu ən yüksək olanı. Baza dəyərinə əlamətlərin"
        " paylarını əlavə etsək, bu sətrin proqnozu alınır."
    )
