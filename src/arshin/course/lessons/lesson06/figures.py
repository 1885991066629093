"""Lesson 06's pictures: scatter, resamples, intervals, coin tosses, folds and a leak."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from arshin import Comparison, Interval
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, SKY
from arshin.course.explorer import Explorer, slider, steps, switch
from arshin.course.lessons.lesson06 import explorers
from arshin.metrics.names import TITLES
from arshin.plots.style import styled
from arshin.text import number, percent

_CLINICS = 100


def _recall_bars(recalls: np.ndarray, low: float = 0, high: float = 1) -> Axes:
    """How often each recall came up; those outside `low`…`high` are orange."""
    values, counts = np.unique(recalls, return_counts=True)
    ax = plt.subplots(figsize=(7, 3))[1]
    ax.bar(values, counts, 0.04, color=np.where((low <= values) & (values <= high), BLUE, ORANGE))
    ax.set(xlim=(0.37, 1.04), ylim=(0, 1.25 * counts.max()))
    ax.set(xlabel="ölçülən recall", ylabel="poliklinikaların sayı")
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    return ax


@styled
def plot_clinics(recalls: np.ndarray) -> None:
    """The recalls that many clinics measure, with the story's two named."""
    ax = _recall_bars(recalls)
    for name, recall in [("Gəncə", 0.65), ("həqiqi recall", 0.75), ("Şəki", 0.85)]:
        top = (recall, float(np.isclose(recalls, recall).sum()))
        arrow = {"arrowstyle": "->", "color": INK}
        ax.annotate(name, top, (0, 18), textcoords="offset points", ha="center", arrowprops=arrow)
    ax.set_title("Eyni test, hər poliklinikada 20 xəstə")
    plt.show()


@styled
def plot_two_errors(recalls: np.ndarray) -> None:
    """The same recalls under a band of two standard errors each way."""
    mean, reach = recalls.mean(), 2 * recalls.std()
    ax = _recall_bars(recalls, mean - reach, mean + reach)
    ax.axvspan(mean - reach, mean + reach, color=SKY, alpha=0.2, lw=0, zorder=0)
    height = 0.86 * ax.get_ylim()[1]
    for end in (mean - reach, mean + reach):
        ax.annotate("", (end, height), (mean, height), arrowprops={"arrowstyle": "<->"})
        ax.text((mean + end) / 2, 1.04 * height, "2 standart xəta", ha="center")
    ax.set_title(
        f"Açıq-göy sahəyə düşən poliklinikalar: {percent(np.mean(abs(recalls - mean) <= reach), 0)}"
    )
    plt.show()


@styled
def plot_bootstrap(recalls: np.ndarray) -> None:
    """How often each resampled recall came up, with the middle 95% picked out."""
    low, high = np.quantile(recalls, [0.025, 0.975])
    ax = _recall_bars(recalls, low, high)
    ax.set(xlabel="təkrarda alınan recall", ylabel="təkrarların sayı")
    ax.set_title(f"Bootstrap intervalı: {percent(low, 0)} … {percent(high, 0)}")
    keys = [Patch(color=BLUE, label="intervalın içi"), Patch(color=ORANGE, label="atılan uclar")]
    ax.legend(handles=keys, loc="upper left")
    plt.show()


def _tokens(ax: Axes, row: int, words: Sequence[Any], colours: Sequence[str], note: str) -> None:
    """A row of lettered discs, with a note after it."""
    ax.scatter(range(len(words)), [row] * len(words), 300, colours, lw=0)
    for place, (word, colour) in enumerate(zip(words, colours, strict=True)):
        ink = "white" if colour in (BLUE, RED) else INK
        ax.text(place, row, str(word), ha="center", va="center", color=ink, size=9)
    ax.text(len(words) - 0.2, row, note, va="center")


def _token_axes(title: str, names: Sequence[str], width: float, height: float) -> Axes:
    ax = plt.subplots(figsize=(8.2, height))[1]
    ax.set(title=title, xlim=(-0.7, width), ylim=(len(names) - 0.5, -0.6), xticks=[])
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.axhline(0.5, color=GREY, lw=0.8)
    return ax


@styled
def plot_resamples(bag: np.ndarray, draws: Sequence[Any], imagined: int | None = None) -> None:
    """The bag's numbered slips, and those that each resample drew."""
    names = ["torba", *(f"təkrar {turn + 1}" for turn in range(len(draws)))]
    ax = _token_axes("Bir torba, üç təkrar", names, len(bag) + 4, 2.6)
    keys = {BLUE: "tapılıb", RED: "gözdən qaçıb"}
    colours = [BLUE if is_found else RED for is_found in bag]
    if imagined is not None:
        colours[imagined], keys = ORANGE, {BLUE: "tapılıb", ORANGE: "xəyali xəstə: gözdən qaçıb"}
    for row, drawn in enumerate([np.arange(len(bag)), *map(np.sort, draws)]):
        note = f"{bag[drawn].sum()}/{len(bag)} = {percent(bag[drawn].mean(), 0)}"
        _tokens(ax, row, drawn.tolist(), [colours[slip] for slip in drawn], note)
    handles = [Patch(color=colour, label=name) for colour, name in keys.items()]
    plt.gcf().legend(handles=handles, loc="outside lower center", ncols=2)
    plt.show()


def interval_explorer() -> Explorer:
    """A hundred clinics measure one test; the size of their samples sets the intervals' length."""
    # Evenly spread luck, shuffled: the count of misses is then the method's, not one draw's.
    luck = np.random.default_rng(0).permutation(_CLINICS) / _CLINICS + 0.5 / _CLINICS

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        ax.set(xlim=(0, _CLINICS + 1), ylim=(-0.03, 1.03), xlabel="poliklinika", ylabel="recall")
        ax.set_title("Eyni test, yüz poliklinika, yüz interval")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        keys = [
            Line2D([], [], color=INK, lw=1.2, label="həqiqi recall"),
            Line2D([], [], color=BLUE, marker="o", ms=3, lw=1.2, label="onun düşdüyü interval"),
            Line2D([], [], color=RED, marker="x", lw=2, label="yan keçən interval"),
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=3)
        return ax

    controls = {
        "ill": steps("test dəstində xəstə", [5, 10, 20, 40, 80, 160, 320], 20),
        "recall": slider("həqiqi recall", 0.5, 0.99, 0.75, step=0.01),
        "is_plain": switch("sadə bootstrap", False),
    }
    return Explorer(controls, backdrop, partial(explorers.clinics, luck=luck), size=(8.2, 3.5))


@styled
def plot_margins() -> None:
    """The margin of a 75% recall against the number of positives."""
    ill, marked = np.geomspace(15, 1400, 200), np.array([20, 80, 320, 1280])

    def margin(n: Any) -> Any:
        return 200 * np.sqrt(0.75 * 0.25 / n)

    ax = plt.subplots(figsize=(7, 3))[1]
    ax.plot(ill, margin(ill), color=BLUE)
    ax.plot(marked, margin(marked), "o", color=BLUE)
    for n in marked:
        text = f"{n} xəstə: ±{number(margin(n), 1)}"
        ax.annotate(text, (n, margin(n)), (7, 6), textcoords="offset points")
    ax.set(xlim=(0, 1700), ylim=(0, 24), xlabel="test dəstindəki xəstələr")
    ax.set(title="Dörd dəfə çox xəstə, iki dəfə dar interval", ylabel="yarımen, faiz bəndi")
    plt.show()


@styled
def plot_tosses(won_by_a: int, won_by_b: int) -> None:
    """Who won each disputed row, above five runs of a fair coin."""
    rng, tosses = np.random.default_rng(0), won_by_a + won_by_b
    runs = [rng.permutation(tosses) < won_by_b, *(rng.random((5, tosses)) < 0.5)]
    names = ["modellər", *(f"qəpik, oyun {game}" for game in range(1, len(runs)))]
    ax = _token_axes(f"{tosses} mübahisəni kim udub?", names, tosses + 3, 2.9)
    for row, b_wins in enumerate(runs):
        words, colours = np.where(b_wins, "B", "A"), np.where(b_wins, BLUE, PALE)
        score = f"B : A = {b_wins.sum()} : {(~b_wins).sum()}"
        _tokens(ax, row, words.tolist(), colours.tolist(), score)
    plt.show()


@styled
def plot_coin_chances(tosses: int, fewest: int) -> None:
    """The ways in which A can win each number of tosses, with both lopsided ends picked out."""
    wins = np.arange(tosses + 1)
    ways = np.rint(explorers.binomial_chances(tosses, 0.5) * 2**tosses)
    is_lopsided = np.minimum(wins, tosses - wins) <= fewest
    ax = plt.subplots(figsize=(7.8, 3))[1]
    ax.bar_label(ax.bar(wins, ways, color=np.where(is_lopsided, ORANGE, PALE)), size=8, padding=2)
    ax.set(xlabel="A-nın udduğu atışlar", ylabel="nəticələrin sayı", xticks=wins)
    ax.set(title="Birtərəfli hesablar azdır", ylim=(0, 1.12 * ways.max()))
    plt.show()


@styled
def plot_comparison(gap: Comparison, names: Sequence[str]) -> None:
    """Each model's own interval, and beside them the interval of their difference."""
    title, is_share = TITLES[gap.first.metric], gap.first.metric != "roc_auc"
    scale, digits = (100, 1) if is_share else (1, 3)
    grid = {"width_ratios": [3, 2], "wspace": 0.12}
    apart, paired = plt.subplots(1, 2, figsize=(8.2, 2.4), gridspec_kw=grid)[1]
    lines: list[tuple[Axes, float, float, Interval | Comparison, str]] = [
        (apart, 1, gap.a, gap.first, GREY),
        (apart, 0, gap.b, gap.second, BLUE),
        (paired, 0.5, gap.difference, gap, GREEN),
    ]
    for ax, height, value, ends, colour in lines:
        reach = scale * np.array([[value - ends.low], [ends.high - value]])
        point = (scale * value, height)
        ax.errorbar(*point, xerr=reach, fmt="o", color=colour, capsize=5)
        label = number(point[0], digits, sign=ax is paired)
        ax.annotate(label, point, (0, 8), textcoords="offset points", ha="center")
        ax.set_ylim(-0.6, 1.7)
    apart.set_yticks([1, 0], names)
    apart.set(title="Ayrı-ayrılıqda", xlabel=f"{title}, %" if is_share else title, ylabel="model")
    paired.axvline(0, color=INK, lw=1, ls="--")
    unit = "faiz bəndi" if is_share else title
    paired.set(title="Eyni sətirlərdə fərq", xlabel=f"B − A, {unit}", yticks=[])
    paired.spines["left"].set_visible(False)
    paired.margins(x=0.2)
    plt.show()


def _draw_roles(ax: Axes, is_test: np.ndarray) -> None:
    """One line for each round, in which each column is for training or for the test."""
    edges = [np.arange(size + 1) - 0.5 for size in is_test.shape]
    shades = ListedColormap([PALE, BLUE])
    ax.pcolormesh(edges[1], edges[0], is_test, cmap=shades, edgecolors="white", lw=2)
    for (turn, column), is_held_out in np.ndenumerate(is_test):
        word, colour = ("test", "white") if is_held_out else ("təlim", INK)
        ax.text(column, turn, word, ha="center", va="center", color=colour, size=9)
    ax.set(xticks=range(is_test.shape[1]), yticks=range(len(is_test)), ylabel="mərhələ")
    ax.set_ylim(len(is_test) - 0.5, -0.5)
    ax.spines[:].set_visible(False)


@styled
def plot_dealing(n: int, k: int) -> None:
    """Rows dealt into k folds, and each row's role in each round."""
    ax = plt.subplots(figsize=(7, 2.5))[1]
    _draw_roles(ax, np.arange(n) % k == np.arange(k)[:, None])
    ax.set_xticks(range(n), [f"sətir {row}\nhissə {row % k}" for row in range(n)])
    ax.set(title="Hər sətir bir dəfə test olur", xlabel="cədvəlin sətirləri")
    plt.show()


@styled
def plot_folds(scores: Sequence[float]) -> None:
    """Which part is the test set in each round, and the ROC AUC measured on it."""
    size, mean = (8.2, 1.4 + 0.3 * len(scores)), float(np.mean(scores))
    parts, results = plt.subplots(1, 2, figsize=size, sharey=True, width_ratios=[3, 2])[1]
    _draw_roles(parts, np.eye(len(scores), dtype=bool))
    parts.set(title="Hər hissə bir dəfə test olur", xlabel="məlumatın hissəsi")
    results.plot(scores, range(len(scores)), "o", color=BLUE)
    results.axvline(mean, color=INK, lw=1, ls="--")
    results.set(title=f"Orta qiymət: {number(mean)}", xlabel="ROC AUC")
    results.margins(x=0.3)
    results.locator_params(axis="x", nbins=4)
    results.grid(axis="y")
    plt.show()


@styled
def plot_timeline() -> None:
    """What is known before a prediction, and what only after the diagnosis."""
    events = [
        (0.8, "yaş, bel və\ntəzyiq ölçülür", BLUE),
        (3.2, "həkim diaqnoz\nqoyur (hədəf)", INK),
        (4.8, "dərman\nyazılır", RED),
        (6.3, "cədvəl\nyığılır", GREY),
    ]
    ax = plt.subplots(figsize=(7.4, 2))[1]
    ax.annotate("", (7, 0), (0, 0), arrowprops={"arrowstyle": "->", "color": GREY})
    for time, event, colour in events:
        ax.plot(time, 0, "o", ms=11, color=colour)
        ax.text(time, 0.25, event, ha="center")
    ax.axvline(2, color=INK, lw=1.2, ls="--")
    ax.axvspan(2, 7, color=RED, alpha=0.07, lw=0)
    ax.text(1.9, -0.55, "proqnoz anında məlumdur", ha="right", size=9)
    ax.text(2.1, -0.55, "hələ baş verməyib", size=9)
    ax.set(title="Dərman cavabdan sonra gəlir", xlabel="vaxt", xlim=(-0.2, 7), ylim=(-0.8, 1))
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    plt.show()
