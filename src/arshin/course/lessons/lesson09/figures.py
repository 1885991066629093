"""Lesson 09's pictures: one row on several backgrounds, the two errors, pairs and intervals."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from arshin import Explanation
from arshin.colours import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED
from arshin.course.explorer import Explorer, choice, slider, steps
from arshin.course.lessons.lesson09 import explorers
from arshin.course.lessons.lesson09.data import FEATURES
from arshin.plots.style import styled
from arshin.shapley.notation import Array
from arshin.text import number

_SHARE = "pay φ, faiz bəndi"


def _share_axes(ax: Axes, title: str, label: str = _SHARE) -> None:
    ax.set(title=title, xlabel=label, ylim=(len(FEATURES) - 0.4, -0.6))
    ax.set_yticks(range(len(FEATURES)), FEATURES)
    ax.axvline(0, color=GREY, lw=1)
    ax.grid(axis="y", color=PALE, lw=0.5)


@styled
def plot_backgrounds(groups: Mapping[str, Array], prediction: float) -> None:
    """One row's shares, a panel for each group of background rows."""
    figure, axes = plt.subplots(1, len(groups), figsize=(8.4, 3.8), sharex=True, sharey=True)
    for ax, (label, each) in zip(axes, groups.items(), strict=True):
        phi = each.mean(axis=0)
        _share_axes(ax, f"Fon: {label}\nbaza dəyəri {number(prediction - phi.sum(), 1)}%")
        explorers.share_bars(ax, phi)
    figure.suptitle(f"Bir proqnoz ({number(prediction, 1)}%), üç izah")
    plt.show()


def background_explorer(groups: Mapping[str, Array]) -> Explorer:
    """Shares against a sample of a group, beside those against all of it."""
    sizes, seeds = [1, 5, 25, 100, 400], range(10)
    whole = {label: each.mean(axis=0) for label, each in groups.items()}
    samples: dict[str, Any] = {}
    for label, each in groups.items():
        shuffled = np.array([np.random.default_rng(seed).permutation(each) for seed in seeds])
        samples[label] = {n: (min(n, len(each)), shuffled[:, :n].mean(axis=1)) for n in sizes}
    shown = np.array([phi for group in samples.values() for _, phi in group.values()])

    def backdrop(figure: Figure) -> Axes:
        ax = figure.subplots()
        _share_axes(ax, "Fon dəyişir, proqnoz dəyişmir")
        ax.set_xlim(min(shown.min(), 0) - 1, max(shown.max(), 0) + 1)
        mark = Line2D([], [], ls="", marker="|", ms=13, mew=2, color=INK)
        figure.legend([mark], ["fonda bütün qrup olanda"], loc="outside lower right")
        return ax

    controls = {
        "group": choice("qrup", list(groups), next(iter(groups))),
        "size": steps("fonun ölçüsü", sizes, 5),
        "seed": slider("seed", 0, len(seeds) - 1, 0),
    }
    draw = partial(explorers.background, samples=samples, whole=whole)
    return Explorer(controls, backdrop, draw, size=(7.8, 3.8))


@styled
def plot_two_errors(background_misses: Array, coalition_misses: Array) -> None:
    """How far each repeat falls from its right answer, on one scale for both kinds of sampling."""
    figure, axes = plt.subplots(1, 2, figsize=(8.4, 3.8), sharex=True, sharey=True)
    figure.suptitle(f"{len(background_misses)} təkrar, iki şəkildə eyni miqyas")
    panels = [
        ("Fon təsadüfidir: 100 nəfər", background_misses, ORANGE),
        ("Koalisiyalar təsadüfidir: 64 dənə", coalition_misses, BLUE),
    ]
    for ax, (title, misses, colour) in zip(axes, panels, strict=True):
        _share_axes(ax, title, "təxmin − düz cavab, faiz bəndi")
        ax.plot(np.transpose(misses), range(len(FEATURES)), "o", ms=5, color=colour, alpha=0.5)
    plt.show()


@styled
def plot_pairs(plain: Array, paired: Array) -> None:
    """Eight masks drawn one by one, and four with their complements."""
    drawn, complements = np.split(paired[1:-1], 2)
    side_by_side = np.stack([drawn, complements], axis=1).reshape(-1, paired.shape[1])
    pairs = range(1, len(drawn) + 1)
    panels = [
        ("Sadə seçmə", plain[1:-1], [f"maska {k}" for k in range(1, len(plain) - 1)]),
        (
            "Cütlənmiş seçmə",
            side_by_side,
            [n for k in pairs for n in (f"maska {k}", "tamamlayıcı")],
        ),
    ]
    figure, axes = plt.subplots(1, 2, figsize=(8.4, 3.7), gridspec_kw={"wspace": 0.08})
    figure.suptitle("Səkkiz maska, on əlamət: göy dama «məlumdur» deməkdir")
    for ax, (title, masks, labels) in zip(axes, panels, strict=True):
        ax.pcolormesh(masks, cmap=ListedColormap([PALE, BLUE]), ec="white", lw=1)
        ax.set(title=title, xlabel="əlamət neçə maskada məlumdur", ylim=(len(masks), 0))
        ax.set_xticks(np.arange(masks.shape[1]) + 0.5, masks.sum(axis=0), weight="bold")
        ax.set_yticks(np.arange(len(masks)) + 0.5, labels)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[1].hlines(range(2, len(side_by_side), 2), 0, paired.shape[1], color="white", lw=7)
    plt.show()


@styled
def plot_error_curves(
    counts: Sequence[int], plain: Sequence[float], paired: Sequence[float]
) -> None:
    """The errors of plain and of paired sampling, at the same cost."""
    _, ax = plt.subplots(figsize=(7.4, 3.4))
    ax.plot(counts, plain, "s-", color=ORANGE, label="sadə seçmə")
    ax.plot(counts, paired, "^-", color=GREEN, label="cütlənmiş seçmə")
    ax.set(title="Eyni xərc, iki üsul", xlabel="nsamples", ylabel="koalisiya xətası, faiz bəndi")
    ax.set(xticks=counts, ylim=(0, None))
    ax.grid(axis="y")
    ax.legend()
    plt.show()


def nsamples_explorer(runs: Mapping[int, Sequence[Explanation]], exact: Array) -> Explorer:
    """Step through finished runs, `runs[nsamples][seed]`, with their 95% intervals."""
    found = {n: np.array([[r.values[0], r.stderr[0]] for r in each]) for n, each in runs.items()}
    reach = 1.05 * max((abs(r[:, 0] - exact) + 1.96 * r[:, 1]).max() for r in found.values())

    def backdrop(figure: Figure) -> Any:
        shares, errors = figure.subplots(1, 2, sharey=True)
        _share_axes(shares, "Təxmin olunan paylar")
        _share_axes(errors, "Xəta və 95%-lik interval", "təxmin − dəqiq pay, faiz bəndi")
        shares.set_xlim(min(exact.min(), 0) - reach - 0.3, max(exact.max(), 0) + reach + 0.3)
        errors.set_xlim(-reach, reach)
        errors.locator_params(axis="x", nbins=5)
        keys = [Line2D([], [], color=INK, marker="o"), Line2D([], [], color=ORANGE, marker="D")]
        labels = ["dəqiq pay intervala düşüb", "düşməyib"]
        figure.legend(keys, labels, loc="outside lower right", ncols=2)
        return shares, errors

    controls = {
        "nsamples": steps("nsamples", list(runs), min(runs)),
        "seed": slider("seed", 0, len(runs[min(runs)]) - 1, 0),
    }
    draw = partial(explorers.intervals, runs=found, exact=exact)
    return Explorer(controls, backdrop, draw, size=(7.8, 3.8))


@styled
def plot_libraries(exact: Array, answers: Mapping[str, Array]) -> None:
    """Each library's values for the linear model, against the right ones."""
    _, ax = plt.subplots(figsize=(7.8, 3.6))
    features = np.arange(1, len(exact) + 1)
    ax.plot(features, exact, color=GREY, lw=1, label="düz cavab")
    looks: list[dict[str, Any]] = [
        {"marker": "o", "ms": 4, "color": BLUE},
        {"marker": "o", "ms": 9, "color": GREEN, "mfc": "none"},
        {"marker": "x", "ms": 6, "color": RED, "mew": 2},
    ]
    for (label, phi), look in zip(answers.items(), looks, strict=False):
        ax.plot(features, phi, ls="", label=label, **look)
    ax.set(title="Otuz əlamətli xətti model", xlabel="əlamətin nömrəsi", ylabel="pay φ")
    ax.legend(loc="upper left")
    plt.show()
