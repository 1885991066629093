"""Lesson 02's pictures of the three means."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from arshin import Confusion, arithmetic_mean, geometric_mean, harmonic_mean
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE
from arshin.course.explorer import Explorer, slider
from arshin.course.lessons.lesson02 import explorers
from arshin.plots.style import styled

_MEANS = {
    "ədədi orta": (arithmetic_mean, ORANGE, "--"),
    "həndəsi orta": (geometric_mean, GREEN, "-."),
    "harmonik orta": (harmonic_mean, BLUE, "-"),
}
_MEASURES = {"bel": "bel çevrəsi, sm", "bki": "bədən kütləsi indeksi, kq/m²", "yaş": "yaş, il"}


@styled
def plot_means(fixed: float) -> None:
    """Show each mean of `fixed` and a second number that runs from 0 to 1."""
    seconds = np.linspace(0, 1, 101) ** 2
    _, ax = plt.subplots()
    for name, (mean, colour, line) in _MEANS.items():
        ax.plot(seconds, [mean([fixed, b]) for b in seconds], line, color=colour, label=name)
    ax.plot(fixed, fixed, "o", color=INK)
    ax.annotate("a = b", (fixed, fixed), (0, -18), textcoords="offset points", ha="center")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="ikinci ədəd, b", ylabel="orta qiymət")
    ax.set_title(f"Birinci ədəd sabitdir (a = {fixed:g}), ikincisi dəyişir")
    ax.legend(loc="lower right")
    plt.show()


def winners(rules: Mapping[float, Confusion]) -> tuple[float, float]:
    """The best limit by the arithmetic mean of precision and recall, and the best by F1."""
    by_average = max(rules, key=lambda limit: rules[limit].precision + rules[limit].recall)
    return by_average, max(rules, key=lambda limit: rules[limit].f1)


@styled
def plot_rules(rules: Mapping[float, Confusion], measure: str) -> None:
    """Show both metrics and two of their means for each limit, marking each mean's best."""
    limits = list(rules)
    precision = np.array([counts.precision for counts in rules.values()])
    recall = np.array([counts.recall for counts in rules.values()])
    f1 = np.array([counts.f1 for counts in rules.values()])
    _, ax = plt.subplots(figsize=(7.6, 3.8))
    ax.plot(limits, recall, ":", color=INK, lw=1.3, label="recall")
    ax.plot(limits, precision, color=GREY, lw=1.3, label="precision")
    for name, label, means in [
        ("ədədi orta", "ədədi orta", (precision + recall) / 2),
        ("harmonik orta", "F1", f1),
    ]:
        _, colour, line = _MEANS[name]
        ax.plot(limits, means, line, color=colour, label=label)
        ax.plot(limits[means.argmax()], means.max(), "*", color=colour, ms=16, mec=INK)
    ax.set(ylim=(0, 1.03), xlabel=f"hədd: {_MEASURES[measure]}", ylabel="dəyər")
    ax.set_title("İki orta, iki qalib: ulduz hər ortanın seçdiyi həddir")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def means_explorer(a: float, b: float) -> Explorer:
    """Two numbers move a point over the three means' surfaces."""

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplots(1, 3, sharey=True)
        x, y = np.meshgrid(*[np.linspace(1e-9, 1, 60)] * 2)
        surfaces = [(x + y) / 2, np.sqrt(x * y), 2 * x * y / (x + y)]
        for ax, name, surface in zip(axes, _MEANS, surfaces, strict=True):
            bands = ax.contourf(x, y, surface, levels=np.linspace(0, 1, 11))
            ax.set(title=name, xlabel="a", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], aspect=1)
        axes[0].set_ylabel("b")
        figure.colorbar(bands, ax=axes, label="orta qiymət", shrink=0.8)
        return axes

    controls = {
        "a": slider("birinci ədəd, a", 0, 1, a, 0.01),
        "b": slider("ikinci ədəd, b", 0, 1, b, 0.01),
    }
    return Explorer(controls, backdrop, explorers.means, size=(7.8, 2.8))
