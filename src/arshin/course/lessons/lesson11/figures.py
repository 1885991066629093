"""Lesson 11's pictures: two scales of one explanation, and features that move together."""

from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE
from arshin.course.explorer import Explorer, choice, slider
from arshin.course.lessons.lesson11 import explorers
from arshin.engine.explanation import Explanation
from arshin.plots.style import styled
from arshin.text import number


def person_explorer(log_odds: Explanation, probability: Explanation) -> Explorer:
    """The same people's waterfalls on both scales, from the lowest prediction to the highest."""
    scales = [log_odds, probability.output()]
    features, people = np.argsort(-log_odds.importance), np.argsort(log_odds.predictions)
    names = [log_odds.feature_names[i] for i in features]
    stops = [np.c_[e.base_values, e.values[:, features]].cumsum(axis=1) for e in scales]

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.1})
        for ax, path, name in zip(axes, stops, ["log-odds", "ehtimal"], strict=True):
            reach = np.ptp(path)
            ax.set(xlim=(path.min() - 0.05 * reach, path.max() + 0.35 * reach))
            ax.set_title(f"Şkala: {name}")
            ax.set(xlabel=f"{name} (qırıq-qırıq xətt: baza)", ylim=(len(names) + 0.6, -0.6))
            ax.axvline(path[0, 0], color=GREY, ls="--", lw=1)
        axes[0].set_yticks(range(len(names) + 1), [*names, "proqnoz"])
        axes[0].set_ylabel("əlamət")
        return axes

    data = log_odds.data[people][:, features].astype(float)
    draw = partial(explorers.person, stops=np.stack(stops, axis=1)[people], data=data, names=names)
    rank = slider("proqnoza görə sıra", 1, len(people), len(people) * 3 // 4)
    return Explorer({"rank": rank}, backdrop, draw)


@styled
def plot_impossible_people(people: pd.DataFrame) -> None:
    """Waist against BMI, as measured and with the waist taken from somebody else."""
    borrowed = np.random.default_rng(0).permutation(people["bel"])
    _, (real, mixed) = plt.subplots(1, 2, figsize=(7.8, 3.3), sharex=True, sharey=True)
    real.scatter(people["bel"], people["bki"], 8, BLUE, alpha=0.5, lw=0)
    mixed.scatter(borrowed, people["bki"], 8, ORANGE, alpha=0.7, lw=0)
    correlation = number(people["bel"].corr(people["bki"]), 2)
    real.set(title=f"Real adamlar (korrelyasiya {correlation})", xlabel="bel, sm", ylabel="bki")
    mixed.set(title="Bel başqa adamdan götürülüb", xlabel="bel, sm")
    plt.show()


def correlation_explorer() -> Explorer:
    """The target depends on A alone; the closer B follows A, the more of the credit it takes."""

    def backdrop(figure: Figure) -> Any:
        cloud, bars = figure.subplots(1, 2)
        cloud.set(xlim=(-4, 4), ylim=(-4, 5.2), title="Sətirlər", xlabel="A", ylabel="B")
        dots = [Line2D([], [], color=colour, marker="o", ls="") for colour in (BLUE, ORANGE)]
        cloud.legend(dots, ["əsl", "A başqa sətirdən"], loc="upper center", ncols=2)
        bars.set(xlim=(-0.6, 2.6), ylim=(0, 1), title="Hədəf yalnız A-dan asılıdır")
        bars.set(xlabel="əlamət", ylabel="orta |φ|")
        bars.set_xticks(range(3), ["A", "B", "A və B birlikdə"])
        return cloud, bars

    controls = {"correlation": slider("korrelyasiya", 0, 1, 0.9, 0.02)}
    return Explorer(controls, backdrop, explorers.twin_shares)


def suspect_explorer(explanation: Explanation, first: str) -> Explorer:
    """Every feature's dependence plot on one scale of φ."""
    names = list(explanation.feature_names)
    data, values = explanation.data.astype(np.float32), explanation.values.astype(np.float32)

    def backdrop(figure: Figure) -> Any:
        ax = figure.subplots()
        ax.set(xlim=(-0.04, 1.04), ylim=(values.min() - 0.7, values.max() + 0.3), xticks=[])
        ax.set(title="Asılılıq qrafiki", xlabel="seçilən əlamətin dəyəri", ylabel="φ, log-odds")
        ax.axhline(0, color=GREY, lw=0.8)
        return ax

    column = choice("əlamət", {name: at for at, name in enumerate(names)}, names.index(first))
    return Explorer(
        {"column": column}, backdrop, partial(explorers.suspect, data=data, values=values)
    )


@styled
def plot_two_importances(explanation: Explanation, drops: NDArray[Any]) -> None:
    """Mean |φ| beside the loss of ROC AUC; `drops` is (features, repeats), a dot a repeat."""
    order = np.argsort(explanation.importance)
    names = [explanation.feature_names[i] for i in order]
    _, (left, right) = plt.subplots(1, 2, figsize=(7.8, 3.6), sharey=True)
    left.barh(names, explanation.importance[order], 0.66, color=BLUE)
    left.set(title="Proqnoz nə qədər tərpənir?", xlabel="orta |φ|, log-odds", ylabel="əlamət")
    right.barh(names, drops[order].mean(axis=1), 0.66, color=GREEN)
    right.plot(drops[order], range(len(names)), "o", color=INK, ms=2.5)
    right.axvline(0, color=GREY, lw=0.8)
    right.set(title="Keyfiyyət nə qədər düşür?", xlabel="qarışdıranda ROC AUC itkisi")
    plt.show()
