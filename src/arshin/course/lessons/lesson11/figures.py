"""Lesson 11's pictures: two scales of one explanation, and features that move together."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, RED
from arshin.course.explorer import Explorer, slider
from arshin.engine.explanation import Explanation
from arshin.plots.style import styled
from arshin.text import number, percent

_RIDGE_PENALTY = 0.1


def person_explorer(log_odds: Explanation, probability: Explanation) -> Explorer:
    """The same people's waterfalls on both scales, from the lowest prediction to the highest."""
    scales = [log_odds, probability.output()]
    features, people = np.argsort(-log_odds.importance), np.argsort(log_odds.predictions)
    levels = np.arange(len(features))
    stops = [np.c_[e.base_values, e.values[:, features]].cumsum(axis=1) for e in scales]

    def backdrop(figure: Figure) -> Any:
        axes = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.1})
        for ax, path, name in zip(axes, stops, ["log-odds", "ehtimal"], strict=True):
            reach = np.ptp(path)
            ax.set(xlim=(path.min() - 0.05 * reach, path.max() + 0.35 * reach))
            ax.set_title(f"Şkala: {name}")
            ax.set(xlabel=f"{name} (qırıq-qırıq xətt: baza)", ylim=(len(levels) + 0.6, -0.6))
            ax.axvline(path[0, 0], color=GREY, ls="--", lw=1)
        names = [log_odds.feature_names[i] for i in features]
        axes[0].set_yticks(range(len(names) + 1), [*names, "proqnoz"])
        axes[0].set_ylabel("əlamət")
        return axes

    def draw(axes: Any, rank: int) -> list[str]:
        row = people[rank - 1]
        for ax, path, digits in zip(axes, (s[row] for s in stops), (2, 3), strict=True):
            phi = np.diff(path)
            ax.barh(levels, phi, 0.6, left=path[:-1], color=np.where(phi > 0, RED, BLUE))
            ax.plot(path[-1], len(levels), "D", color=INK)
            for level, share in enumerate(phi):
                text = number(share, digits, sign=True)
                ax.text(ax.get_xlim()[1], level, text, ha="right", va="center")
        (base, *_, end), (base_share, *_, share) = (path[row] for path in stops)
        return [
            ", ".join(f"{log_odds.feature_names[i]} = {log_odds.data[row, i]:g}" for i in features),
            f"log-odds: baza dəyəri {number(base, 2)}, proqnoz {number(end, 2)}",
            f"ehtimal: baza dəyəri {percent(base_share)}, proqnoz {percent(share)}",
        ]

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


def twins(correlation: float) -> tuple[NDArray[Any], NDArray[Any]]:
    """Two features with exactly this correlation, and φ of a ridge regression that learns A."""
    noise = np.random.default_rng(0).normal(size=(300, 2))
    a, other = np.linalg.qr(noise - noise.mean(axis=0))[0].T * np.sqrt(len(noise))
    X = np.c_[a, correlation * a + np.sqrt(1 - correlation**2) * other]
    weights = np.linalg.solve(X.T @ X / len(X) + _RIDGE_PENALTY * np.eye(2), X.T @ a / len(X))
    return X, X * weights  # the features are centred, so φ is weight × value


def correlation_explorer() -> Explorer:
    """The target depends on A alone; the closer B follows A, the more of the credit it takes."""

    def backdrop(figure: Figure) -> Any:
        cloud, bars = figure.subplots(1, 2)
        cloud.set(xlim=(-4, 4), ylim=(-4, 5.2), title="Sətirlər", xlabel="A", ylabel="B")
        marks = [Line2D([], [], color=colour, marker="o", ls="") for colour in (BLUE, ORANGE)]
        cloud.legend(marks, ["əsl", "A başqa sətirdən"], loc="upper center", ncols=2)
        bars.set(xlim=(-0.6, 2.6), ylim=(0, 1), title="Hədəf yalnız A-dan asılıdır")
        bars.set(xlabel="əlamət", ylabel="orta |φ|")
        bars.set_xticks(range(3), ["A", "B", "A və B birlikdə"])
        return cloud, bars

    def draw(axes: Any, correlation: float) -> list[str]:
        X, phi = twins(correlation)
        axes[0].plot(np.roll(X[:, 0], 1), X[:, 1], "o", color=ORANGE, ms=3, mew=0, alpha=0.7)
        axes[0].plot(*X.T, "o", color=BLUE, ms=3.5, mew=0)
        heights = np.abs(np.c_[phi, phi.sum(axis=1)]).mean(axis=0)
        axes[1].bar(range(3), heights, 0.6, color=[BLUE, BLUE, GREEN])
        a, b, both = texts = [number(height, 2) for height in heights]
        for place, text in enumerate(texts):
            axes[1].text(place, heights[place] + 0.02, text, ha="center")
        return [f"Orta |φ|: A üçün {a}, B üçün {b}, ikisi birlikdə {both}."]

    return Explorer({"correlation": slider("korrelyasiya", 0, 1, 0.9, 0.02)}, backdrop, draw)


@styled
def plot_two_importances(explanation: Explanation, drops: NDArray[Any]) -> None:
    """Mean |φ| beside the loss of ROC AUC; `drops` is (features, repeats), a dot a repeat."""
    order = np.argsort(explanation.importance)
    names = [explanation.feature_names[i] for i in order]
    _, (left, right) = plt.subplots(1, 2, figsize=(7.8, 3.0), sharey=True)
    left.barh(names, explanation.importance[order], 0.66, color=BLUE)
    left.set(title="Proqnoz nə qədər tərpənir?", xlabel="orta |φ|, log-odds", ylabel="əlamət")
    right.barh(names, drops[order].mean(axis=1), 0.66, color=GREEN)
    right.plot(drops[order], range(len(names)), "o", color=INK, ms=2.5)
    right.axvline(0, color=GREY, lw=0.8)
    right.set(title="Keyfiyyət nə qədər düşür?", xlabel="qarışdıranda ROC AUC itkisi")
    plt.show()
