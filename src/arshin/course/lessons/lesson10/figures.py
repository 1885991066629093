"""Lesson 10's pictures and tables about ensembles."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from arshin import Explanation
from arshin.colours import BLUE, GREEN, GREY, ORANGE, PALE, PURPLE, SKY
from arshin.data.nhanes import load_diabetes
from arshin.plots.style import styled
from arshin.text import Table, number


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
def plot_ensembles() -> None:
    """One tree, a forest and boosting, each fitted to blood pressure against age."""
    people = load_diabetes()[0].sample(300, random_state=0)
    age, pressure = people[["yaş"]].to_numpy(), people["yuxarı_təzyiq"]
    grid = np.linspace(20, 80, 241)[:, None]
    tree = DecisionTreeRegressor(max_depth=2, random_state=0).fit(age, pressure)
    forest = RandomForestRegressor(20, max_depth=2, min_samples_leaf=10, random_state=0).fit(
        age, pressure
    )
    boosting = GradientBoostingRegressor(n_estimators=40, max_depth=1, random_state=0)
    stages = list(boosting.fit(age, pressure).staged_predict(grid))

    figure, axes = plt.subplots(1, 3, figsize=(8.6, 3.2), sharey=True)
    figure.suptitle("Yaşa görə qan təzyiqi: eyni 300 nəfər, üç model")
    for ax, title in zip(axes, ["Bir ağac", "Meşə: orta", "Boosting: cəm"], strict=True):
        ax.plot(age, pressure, ".", color=PALE, ms=4)
        ax.set(title=title, xlabel="yaş", ylim=(95, 170))
    axes[0].set_ylabel("yuxarı təzyiq, mm c. s.")
    axes[0].plot(grid, tree.predict(grid), color=BLUE, label="4 yarpaq")
    each = np.transpose([member.predict(grid) for member in forest.estimators_])
    axes[1].plot(grid, each, color=SKY, lw=0.6, alpha=0.5)[0].set_label("ayrı-ayrı ağaclar")
    axes[1].plot(grid, forest.predict(grid), color=BLUE, label="20 ağacın ortası")
    for count, colour in [(1, GREY), (8, ORANGE), (40, BLUE)]:
        axes[2].plot(grid, stages[count - 1], color=colour, label=f"{count} ağac")
    for ax in axes:
        ax.legend(loc="upper left", fontsize=9)
    plt.show()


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
