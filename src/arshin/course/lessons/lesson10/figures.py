"""Lesson 10's pictures and tables: a leaf's game, a tree's leaves, and explanations compared."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from arshin import Explanation
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, PURPLE
from arshin.course.explorer import Explorer, slider, switch
from arshin.course.lessons.lesson09a.tree import draw_tree, splits_of
from arshin.course.lessons.lesson09a.tree import plot_tree as plot_tree
from arshin.course.lessons.lesson10 import explorers
from arshin.course.lessons.lesson10.explorers import FEATURES, labelled_bars
from arshin.plots.style import styled
from arshin.shapley.leaf import leaf_shap, meets, read_leaves
from arshin.shapley.notation import Array
from arshin.text import Table, number

_ANSWERS = [("kiçik", "böyük"), ("yaxın", "uzaq"), ("təmirsiz", "təmirli")]
_KNOWN = {"heç nə": (), "sahə": (0,), "təmir": (1,), "ikisi də": (0, 1)}


@styled
def plot_leaf_game(q: int, conditions: Sequence[str], a: Sequence[int]) -> None:
    """Eight flats go through a leaf's two gates, once for each coalition."""
    figure, axes = plt.subplots(1, 4, figsize=(8.6, 3.5), sharey=True)
    figure.suptitle(f"{q} minlik yarpaq: səkkiz mənzildən neçəsi ona çatır?")
    for ax, (label, known) in zip(axes, _KNOWN.items(), strict=True):
        counts = [8]
        for j, met in enumerate(a):
            counts.append(counts[-1] * met if j in known else counts[-1] // 2)
            gate = ["bilirik: bağlı", "bilirik: açıq"][met] if j in known else "yarısı keçir"
            box: dict[str, Any] = {
                "boxstyle": "round,pad=0.35",
                "fc": "white",
                "ec": GREY,
                "ls": "--",
            }
            if j in known:
                box |= {"ec": ORANGE, "ls": "-", "lw": 2}
            ax.text(3.5, 2 * j + 1, gate, ha="center", va="center", bbox=box)
        for level, count in enumerate(counts):
            ax.scatter(range(8), [2 * level] * 8, 110, [BLUE] * count + [PALE] * (8 - count), "s")
        gain = f"{q} · {counts[-1]}/8 = {q * counts[-1] // 8}"
        ax.text(3.5, 5, gain, ha="center", va="center", weight="bold")
        ax.set(xlim=(-1, 8), ylim=(5.5, -0.6), xticks=[])
        ax.set_title(f"Məlum: {label}", loc="center", size=10)
        ax.spines[:].set_visible(False)
        ax.tick_params(left=False)
    first, second = (f"{n} qapı: {c}" for n, c in zip(["1-ci", "2-ci"], conditions, strict=True))
    axes[0].set_yticks(range(6), ["yola çıxanlar", first, "keçənlər", second, "çatanlar", "qazanc"])
    plt.show()


def leaf_values(model: Any, row: Array) -> dict[str, Array]:
    """Each leaf's shares for every feature, nan for one that is not on its path."""
    table = {}
    for leaf in read_leaves(model):
        phi = np.full(len(row), np.nan)
        phi[leaf["features"]] = leaf_shap(leaf["q"], meets(leaf, row), leaf["p"])
        sides = zip(leaf["features"], leaf["low"], strict=True)
        table[f"{', '.join(_ANSWERS[j][low > 0] for j, low in sides)}: {leaf['q']:g}"] = phi
    return table


def _phi_axes(ax: Axes, names: Sequence[str], title: str, limits: tuple[float, float]) -> None:
    ax.set(title=title, xlabel="pay φ, min manat", xlim=limits, ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), names)
    ax.axvline(0, color=GREY, lw=0.8)


@styled
def plot_leaves(model: Any, row: Array) -> None:
    """What each leaf gives each feature, and the sums."""
    table = leaf_values(model, row)
    table["bütün ağac"] = np.nansum(list(table.values()), axis=0)
    figure, axes = plt.subplots(1, len(row), figsize=(8, 2.9), sharex=True, sharey=True)
    figure.suptitle("Əlamətin payı yarpaqlardan aldığı payların cəmidir")
    for ax, name, phi in zip(axes, FEATURES, np.transpose([*table.values()]), strict=True):
        _phi_axes(ax, list(table), name, (-110, 140))
        labelled_bars(ax, phi)
        ax.axhline(len(table) - 1.5, color=INK, lw=0.8)
    axes[0].set_ylabel("yarpaq")
    plt.show()


def flat_explorer(model: Any) -> Explorer:
    """The flat moves down the tree, and its shares move with it."""

    def backdrop(figure: Figure) -> Any:
        tree, bars = figure.subplots(1, 2, width_ratios=[5, 2])
        draw_tree(tree, model, "Mənzilin yolu")
        _phi_axes(bars, FEATURES, "Əlamətlərin payı", (-115, 115))
        return tree, bars

    controls = {
        "area": slider("sahə, m²", 30, 120, 90),
        "minutes": slider("metroya yol, dəq", 1, 30, 5),
        "renovated": switch("təmirli", True),
    }
    draw = partial(explorers.flat, splits=splits_of(model), leaves=read_leaves(model))
    return Explorer(controls, backdrop, draw, size=(8.2, 3.0))


def shares_table(names: Sequence[str], answers: Mapping[str, Array]) -> Table:
    """One row's shares, a line for each way of finding them."""
    rows = [[by, *(number(s, 4, sign=True) for s in phi)] for by, phi in answers.items()]
    return Table(["hesablayan", *names], rows)


def compare(explanations: Mapping[str, Explanation], digits: int = 3) -> Table:
    """Several explanations of one row, a line each, with their features matched by name."""
    names = next(iter(explanations.values())).feature_names
    rows = []
    for label, explanation in explanations.items():
        phi = dict(zip(explanation.feature_names, explanation.values[0], strict=True))
        shares = [number(phi[name], digits, sign=True) for name in names]
        base, prediction = explanation.base_values[0], explanation.predictions[0]
        rows.append([label, number(base, digits), *shares, number(prediction, digits)])
    return Table(["izah", "baza", *names, "proqnoz"], rows)


@styled
def plot_libraries(explanations: Mapping[str, Explanation]) -> None:
    """One person's Shapley values under each library's model."""
    names = next(iter(explanations.values())).feature_names
    _, ax = plt.subplots(figsize=(8.4, 3.3))
    width = 0.8 / len(explanations)
    for position, (library, explanation) in enumerate(explanations.items()):
        places = np.arange(len(names)) + (position + 0.5) * width - 0.4
        colour = [BLUE, ORANGE, GREEN, PURPLE][position]
        ax.bar(places, explanation.values[0], 0.9 * width, color=colour, label=library)
    ax.axhline(0, color=GREY, lw=0.8)
    ax.set_xticks(range(len(names)), names)
    ax.set(title="Eyni adam, hər modelin öz izahı", xlabel="əlamət", ylabel="pay φ, log-odds")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()
