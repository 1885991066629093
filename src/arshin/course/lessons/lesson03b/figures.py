"""Lesson 03b's pictures: a fitted cut, the S-curve, neighbours, and errors on seen and new rows."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch
from matplotlib.ticker import MultipleLocator, PercentFormatter
from sklearn.neighbors import KNeighborsClassifier

from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.course.explorer import Explorer, slider, steps
from arshin.course.lessons.lesson03b import explorers
from arshin.course.lessons.lesson03b.data import SLEEP, STUDY, students, study_needed
from arshin.plots.style import panels, styled
from arshin.text import number, percent

_KS = (199, 99, 45, 15, 5, 3, 1)
_GRID = 80
_TRAIN, _VALID = GREY, GREEN


def _draw_results(ax: Axes, hours: np.ndarray, passed: np.ndarray) -> None:
    ax.plot(hours[passed == 1], passed[passed == 1], "o", color=BLUE, ms=9)
    ax.plot(hours[passed == 0], passed[passed == 0], "x", color=RED, ms=9, mew=2)
    ax.set(xlim=(0, 9), ylim=(-0.12, 1.12), xticks=hours, xlabel="hazırlıq, saat")


@styled
def plot_cuts(hours: np.ndarray, passed: np.ndarray) -> None:
    """The students under the best cut, and the errors of every cut."""
    errors = ((hours >= hours[:, None]) != passed).sum(axis=1)
    best = hours[errors.argmin()]
    results, search = panels(2, 2.8)
    results.step([0, best, 9], [0, 1, 1], where="post", color=INK, lw=1.2)
    _draw_results(results, hours, passed)
    results.set(title=f"Qayda: ən azı {best} saat", ylabel="nəticə")
    results.set_yticks([0, 1], ["kəsilib", "keçib"])
    search.bar(hours, errors, 0.7, color=np.where(hours == best, GREEN, PALE))
    search.set(title="Hər həddin səhvləri", xlabel="hədd, saat", ylabel="səhvlərin sayı")
    search.set(xticks=hours, yticks=range(errors.max() + 1))
    plt.show()


@styled
def plot_s_curve() -> None:
    """The logistic function, with five of its values."""
    z = np.linspace(-6, 6, 200)
    ax = panels(1, 2.9)
    ax.plot(z, explorers.s_curve(z), color=INK)
    for point in range(-4, 5, 2):
        p = float(explorers.s_curve(point))
        ax.plot(point, p, "o", color=BLUE)
        ax.annotate(number(p, 2), (point, p), (-4, 6), textcoords="offset points", ha="right")
    ax.set(title="S əyrisi xalı ehtimala çevirir", xlabel="xal, z", ylabel="ehtimal, p")
    ax.set(ylim=(-0.05, 1.12), yticks=[0, 0.5, 1])
    ax.grid(axis="y")
    plt.show()


def _chance_axes(figure: Figure | None, hours: np.ndarray) -> Axes:
    ax = panels(1, 3.6, figure)
    ax.set(xlim=(0.3, 8.7), ylim=(0, 1.15), xticks=hours, xlabel="hazırlıq, saat")
    ax.set(title="Həqiqi nəticələrə verilən ehtimallar", ylabel="keçmək ehtimalı")
    _legend_below(ax, [Patch(color=BLUE, label="keçib"), Patch(color=RED, label="kəsilib")])
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])
    ax.grid(axis="y")
    return ax


@styled
def plot_curve_fit(hours: np.ndarray, passed: np.ndarray, middle: float, w: float) -> None:
    """One curve, and the chance that it gives to each student's result."""
    explorers.fitted_curve(_chance_axes(None, hours), middle, w, hours=hours, passed=passed)
    plt.show()


def curve_explorer(hours: np.ndarray, passed: np.ndarray) -> Explorer:
    """Fit a logistic regression by hand."""
    controls = {
        "middle": slider("yarıbayarı nöqtəsi", 1, 8, 2.5, step=0.25),
        "w": slider("bir saatın xalı", 0, 5, 0.4, step=0.1),
    }
    draw = partial(explorers.fitted_curve, hours=hours, passed=passed)
    return Explorer(controls, partial(_chance_axes, hours=hours), draw)


@styled
def plot_goal(model: Any, hours: np.ndarray, passed: np.ndarray, goal: float) -> None:
    """The fitted curve, and the whole hours on either side of the chance that is asked for."""
    ax = panels(1, 3.1)
    x = np.linspace(0, 9, 100)
    ax.plot(x, model.predict_proba(x[:, None])[:, 1], color=INK)
    _draw_results(ax, hours, passed)
    ax.axhline(goal, color=GREEN, ls="--")
    ax.text(0.2, goal + 0.03, f"tələb: {goal:g}")
    chances = model.predict_proba(hours[:, None])[:, 1]
    first = int(np.argmax(chances >= goal))
    for place, offset in [(first - 1, (6, -14)), (first, (-26, 5))]:
        point = hours[place], chances[place]
        ax.plot(*point, "o", color=INK)
        ax.annotate(number(chances[place], 2), point, offset, textcoords="offset points")
    ax.set(title="Modelin öyrəndiyi əyri", ylabel="keçmək ehtimalı", yticks=[0, 0.5, 1])
    plt.show()


def _student_axes(ax: Axes, title: str) -> None:
    ax.set(xlim=SLEEP, ylim=STUDY, title=title, xlabel="yuxu, saat", ylabel="hazırlıq, saat")


def _student_keys() -> list[Any]:
    return [
        Line2D([], [], color=BLUE, marker="o", ms=5, ls="", label="keçib"),
        Line2D([], [], color=RED, marker="x", ms=5, ls="", label="kəsilib"),
    ]


def _legend_below(ax: Axes, keys: Sequence[Any]) -> None:
    ax.legend(
        handles=keys,
        loc="upper center",
        bbox_to_anchor=(0.5, -0.17),
        ncols=3,
        handletextpad=0.3,
        columnspacing=1,
    )


@styled
def plot_neighbours() -> None:
    """A new student and the five nearest of the old ones."""
    X, y = students("təlim")
    new = np.array([8.55, 3.75])
    distances = np.linalg.norm(X - new, axis=1)
    order = np.argsort(distances)
    whole, near = panels(2, 4)
    for ax in (whole, near):
        ax.add_patch(Circle((new[0], new[1]), distances[order[4:6]].mean(), fc="#f1f1f1", ec=GREY))
        (star,) = ax.plot(*new, "*", color=INK, ms=13, label="yeni şagird", zorder=3)
        _legend_below(ax, [*_student_keys(), star])
    for neighbour in X[order[:5]]:
        near.plot(*np.c_[new, neighbour], color=GREY, lw=0.8)
    explorers.draw_students(whole, X, y)
    explorers.draw_students(near, X, y, size=9)
    _student_axes(whole, "İki yüz şagird və bir yeni şagird")
    _student_axes(near, "Yaxından baxış: beş qonşu")
    near.set(xlim=new[0] + np.array([-1.3, 1.3]), ylim=new[1] + np.array([-0.9, 0.9]), aspect=1)
    plt.show()


@cache
def _fit(k: int) -> tuple[np.ndarray, float, float]:
    """Where k neighbours say "passes" on a grid, and their errors on seen and on new students."""
    train, valid = students("təlim"), students("validasiya")
    model = KNeighborsClassifier(k).fit(*train)
    centres = [np.linspace(*ends, 2 * _GRID + 1)[1::2] for ends in (SLEEP, STUDY)]
    grid = np.stack(np.meshgrid(*centres), axis=-1).reshape(-1, 2)
    passes = model.predict(grid).reshape(_GRID, _GRID) == 1
    return passes, 1 - float(model.score(*train)), 1 - float(model.score(*valid))


@styled
def plot_two_fits() -> None:
    """The answers of the model that memorises and of the one that learns, under the true rule."""
    sleep = np.linspace(*SLEEP, 100)
    for ax, (k, name) in zip(panels(2, 4), [(1, "əzbərləyir"), (15, "öyrənir")], strict=True):
        _student_axes(ax, f"{k} qonşu: model {name}")
        ax.set_facecolor(explorers.FAILING)
        explorers.draw_answers(ax, _fit(k)[0], *students("təlim"))
        (rule,) = ax.plot(sleep, study_needed(sleep), "--", color=INK, label="əsl qayda")
        _legend_below(ax, [*_student_keys(), rule])
    plt.show()


def complexity_explorer() -> Explorer:
    """The number of neighbours, against the errors on training and on new students."""
    fits = {k: _fit(k) for k in _KS}
    X, y = students("təlim")

    def backdrop(figure: Figure) -> Any:
        answers, errors = panels(2, 3.2, figure)
        _student_axes(answers, "Təlim dəsti və modelin cavabı")
        answers.set_facecolor(explorers.FAILING)
        _, on_train, on_valid = zip(*fits.values(), strict=True)
        errors.plot(on_valid, "o-", ms=4, color=_VALID, label="validasiya dəstində")
        errors.plot(on_train, "s--", ms=4, color=_TRAIN, label="təlim dəstində")
        errors.set(title="İki səhv faizi", ylabel="səhv faizi", ylim=(-0.02, 0.6))
        errors.set_xlabel("sadə  ←  qonşuların sayı  →  mürəkkəb")
        errors.set_xticks(range(len(_KS)), map(str, _KS))
        errors.yaxis.set_major_formatter(PercentFormatter(1, 0))
        errors.legend(loc="upper right")
        return answers, errors

    draw = partial(explorers.complexity, fits=fits, X=X, y=y)
    return Explorer({"k": steps("qonşuların sayı, k", _KS, 99)}, backdrop, draw)


@styled
def plot_errors(errors: Mapping[str, Sequence[float]], baseline: float) -> None:
    """Each model's error on the training and on the validation rows."""
    ax = panels(1, 3.8)
    places = np.arange(len(errors))
    sets = [(-0.19, _TRAIN, "təlim dəstində"), (0.19, _VALID, "validasiya dəstində")]
    for shares, (shift, colour, name) in zip(np.transpose([*errors.values()]), sets, strict=True):
        ax.barh(places + shift, shares, 0.36, color=colour, alpha=0.55, label=name)
        for place, share in zip(places, shares, strict=True):
            ax.text(0.003, place + shift, percent(share), va="center")
    ax.axvline(baseline, color=ORANGE, ls="--", label=f"baza modeli: {percent(baseline)}")
    ax.set(title="Üç modelin səhv faizi", xlabel="səhv faizi")
    ax.set_yticks(places, errors)
    ax.invert_yaxis()
    ax.xaxis.set_major_locator(MultipleLocator(0.05))
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    ax.legend(loc="upper left", bbox_to_anchor=(0, -0.25))
    plt.show()


@styled
def plot_chances(ill: pd.Series, chances: np.ndarray) -> None:
    """A dot for each person at the chance that the model gives them, the ill and the well apart."""
    ax = panels(1, 3.2)
    heights = np.random.default_rng(0).uniform(-0.36, 0.36, len(chances))
    colours = np.where(chances > 0.5, np.where(ill, BLUE, ORANGE), np.where(ill, RED, GREY))
    ax.scatter(chances, ill + heights, s=13, color=colours, alpha=0.7, lw=0)
    ax.axvline(0.5, color=INK, ls="--", lw=1)
    ax.text(0.48, 1.55, "← «sağlam»", ha="right")
    ax.text(0.52, 1.55, "«xəstə» →")
    ax.set(xlim=(0, 1), ylim=(-0.5, 1.8), xlabel="modelin verdiyi ehtimal")
    ax.set_title("Hər nöqtə siyahıdakı bir adamdır")
    ax.set_yticks([0, 1], ["sağlamlar", "xəstələr"])
    ax.xaxis.set_major_formatter(PercentFormatter(1, 0))
    plt.show()


@styled
def plot_called(found: Mapping[str, int]) -> None:
    """The hundred people whom each of two methods calls, the ill among them first."""
    row, column = np.divmod(np.arange(100), 20)
    for ax, (method, count) in zip(panels(2, 2.2), found.items(), strict=True):
        ax.plot(column[:count], row[:count], "o", ms=10, color=BLUE, label="tapılan xəstə")
        ax.plot(column[count:], row[count:], "o", ms=10, color=ORANGE, label="boş siqnal")
        ax.set(xlim=(-1, 20), ylim=(4.6, -0.8), title=f"{method}: yüz nəfərdə {count} xəstə")
        ax.set_axis_off()
        ax.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, handletextpad=0.1)
    plt.show()
