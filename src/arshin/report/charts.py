"""The report's charts, each narrow enough for a phone, with a sentence on what to see in it."""

import base64
import io
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, ScalarFormatter

import arshin
from arshin import plots
from arshin.colours import BLUE, GREY
from arshin.plots.style import plain, styled
from arshin.report.evaluation import Evaluation
from arshin.report.reasons import sizes
from arshin.report.verdict import count
from arshin.text import quoted

WIDTH = 4.6  # inches
MOST_DOTS, MOST_FEATURES = 2000, 8


@contextmanager
def _chart(
    shown: list[str], caption: str, height: float = 3.9, width: float = WIDTH
) -> Iterator[Axes]:
    """Axes to draw on. The picture then joins `shown` as HTML."""
    figure, png = Figure(figsize=(width, height)), io.BytesIO()
    yield (ax := figure.subplots())
    title, size = ax.get_title("left"), "large" if width > 6 else "small"
    ax.set_title("", loc="left")  # as text it can wrap
    figure.savefig(png, format="png", dpi=150)
    shown.append(
        f'<figure class="{size}"><h3>{escape(title)}</h3>'
        f'<img alt="{escape(title)}" width="{width * 96:.0f}"'
        f' src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
        f"<figcaption>{escape(caption)}</figcaption></figure>"
    )


def _in_thousands(*axes: Axis, ticks: int = 3) -> None:
    """Few ticks, written in full, on each axis of plain numbers."""
    for axis in axes:
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(
                lambda x, _: count(round(x)) if abs(x) >= 10_000 else f"{round(x, 12):zg}"
            )


@styled
def mistakes(result: Evaluation) -> list[str]:
    """Predictions against the truth, and the curves of any scores."""
    task, y, scores = result.task, result.y, result.scores
    shown: list[str] = []
    if task.kind == "numeric":
        dots, centre = slice(MOST_DOTS), float(np.median(y))
        sample = f" Təsadüfi {count(MOST_DOTS)} sətir göstərilib." * (len(y) > MOST_DOTS)
        with _chart(shown, f"Nöqtə qırıq xəttə yaxındırsa, xəta kiçikdir.{sample}") as ax:
            ax.plot(result.said[dots], y[dots], "o", color=BLUE, ms=4, alpha=0.45, mew=0)
            ax.axline((centre, centre), slope=1, color=GREY, lw=1.2, ls="--")
            ax.set(title="Proqnoz və həqiqət", xlabel="proqnoz", ylabel=plain(task.target.name))
            _in_thousands(ax.xaxis, ax.yaxis)
        return shown
    names = task.target.classes
    counts = arshin.multiclass_confusion(y, result.said, classes=list(range(len(names))))
    side = float(np.clip(2.8 + 0.3 * len(names), WIDTH, 9))
    with _chart(shown, "Diaqonaldan kənardakı xanalar səhvlərdir.", side - 0.7, side) as ax:
        plots.confusion_matrix(counts.of(1) if task.kind == "binary" else counts, ax, names=names)
    if scores is None or not np.ptp(y):
        return shown
    with _chart(shown, "Daha çox hal tapdıqca (recall) boş siqnal artır, precision düşür.") as ax:
        marked = None if task.choices.reverse else result.threshold
        plots.pr_curve(arshin.threshold_curve(y, scores), ax, threshold=marked)
    if scores.min() >= 0 and scores.max() <= 1:
        bins = int(np.clip(len(y) // 30, 2, 10))
        with _chart(shown, "Nöqtələr diaqonala yaxındırsa, balı ehtimal kimi oxumaq olar.") as ax:
            plots.calibration(arshin.calibration_curve(y, scores, bins=bins), ax)
    return shown


@styled
def influences(found: arshin.Explanation) -> list[str]:
    """Which features matter, which way they push, and one prediction taken apart."""
    shown: list[str] = []
    many = found.values.ndim == 3
    one = found.output(position=int(found.importance.sum(axis=0).argmax())) if many else found
    height = 1.5 + 0.33 * min(len(found.feature_names), MOST_FEATURES + 1)
    pushed = f"{quoted(one.output_names[0])} sinfinə" if one.output_names else "yuxarı"
    with _chart(shown, "Zolaq uzundursa, əlamət proqnozu çox tərpədir.", height) as ax:
        unit = "siniflər üzrə" if many else None
        plots.bar(sizes(found), max_features=MOST_FEATURES, unit=unit, ax=ax)
        _narrowed(ax)
    caption = f"Hər nöqtə bir sətirdir. Sıfırdan sağda əlamət proqnozu {pushed} itələyir."
    with _chart(shown, caption, height + 0.4) as ax:
        _narrowed(plots.beeswarm(one, max_features=MOST_FEATURES, ax=ax))
    with _chart(shown, "Ən təsirli əlamətin dəyəri və onun proqnozdakı payı.") as ax:
        plots.dependence(one, ax=ax)
        _in_thousands(ax.xaxis, ax.yaxis)
    caption = "Bu sətirlərdən proqnozu ən yüksək olanı: baza dəyəri + paylar = proqnoz."
    with _chart(shown, caption, height + 0.6) as ax:
        highest = one[int(one.predictions.argmax())]
        _narrowed(plots.waterfall(highest, max_features=MOST_FEATURES, ax=ax))
    return shown


def _narrowed(ax: Axes) -> None:
    """Leave the marks most of the width."""
    for_rows = [name.get_text().splitlines() for name in ax.get_yticklabels()]
    wrapped = ["\n".join(textwrap.fill(line, 24) for line in lines) for lines in for_rows]
    ax.set_yticks(ax.get_yticks(), wrapped, size=9)
    ax.set_ylabel("")
    ax.xaxis.label.set(wrap=True)
    _in_thousands(ax.xaxis, ticks=2)
