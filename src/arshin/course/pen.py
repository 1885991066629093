"""The moving marks of an explorer, as SVG. It needs only numpy, so it runs in a browser too.

A `Pen` takes the same calls as matplotlib's axes, so one `draw` function serves both.
"""

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from arshin.colours import BLUE

POINT = 100 / 72  # pixels, at a figure's 100 dots an inch

_ALIASES = {
    "c": "color",
    "linewidth": "lw",
    "linewidths": "lw",
    "linestyle": "ls",
    "linestyles": "ls",
    "colors": "color",
    "facecolor": "color",
    "edgecolor": "ec",
    "edgecolors": "ec",
    "markersize": "ms",
    "fontsize": "size",
    "fontweight": "weight",
}
_DASHES = {"-": (), "--": (3.7, 1.6), ":": (1, 1.65), "-.": (6.4, 1.6, 1, 1.6)}
# Outlines around the current point, for a marker of radius r and diameter d.
_MARKERS = {
    "o": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z",
    "s": "m-{r} -{r}h{d}v{d}h-{d}z",
    "D": "m0 -{w}l{w} {w}l-{w} {w}l-{w} -{w}z",
    "^": "m0 -{r}l{r} {d}h-{d}z",
    "v": "m0 {r}l{r} -{d}h-{d}z",
    ">": "m{r} 0l-{d} {r}v-{d}z",
    "<": "m-{r} 0l{d} {r}v-{d}z",
    "|": "m0 -{r}v{d}",
    "_": "m-{r} 0h{d}",
    "+": "m0 -{r}v{d}m-{r} -{r}h{d}",
    "x": "m-{r} -{r}l{d} {d}m0 -{d}l-{d} {d}",
}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# Where the first baseline lies below the anchor, in ems: for one line, and for each further one.
_DROPS = {"top": (0.76, 0), "center": (0.28, -0.6), "baseline": (0, -1.2), "bottom": (-0.21, -1.2)}


@dataclass(frozen=True)
class Scale:
    """An axis: its limits, and the pixels at which they lie."""

    limits: tuple[float, float]
    pixels: tuple[float, float]
    is_log: bool = False

    def __call__(self, values: ArrayLike) -> NDArray[Any]:
        place = np.log if self.is_log else np.asarray
        with np.errstate(all="ignore"):
            low, high = place(self.limits)
            part = (place(np.asarray(values, dtype=float)) - low) / (high - low)
        return np.round(self.pixels[0] + part * (self.pixels[1] - self.pixels[0]), 1)


class Pen:
    """Draws within one axes of the backdrop. `marks` holds each mark's layer and SVG."""

    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        self.marks: list[tuple[float, str]] = []

    def get_xlim(self) -> tuple[float, float]:
        return self.x.limits

    def get_ylim(self) -> tuple[float, float]:
        return self.y.limits

    def plot(self, x: ArrayLike, y: ArrayLike, form: str = "-", **style: Any) -> None:
        """A line, markers or both, as in "--", "o" and "o-". A nan breaks the line."""
        marker = next((sign for sign in form if sign in _MARKERS), "")
        look = {"marker": marker, "ls": form.replace(marker, ""), **_short(style)}
        self._trace(self.x(x).ravel(), self.y(y).ravel(), **look)

    def scatter(self, x: Any, y: Any, s: Any = 36, c: Any = BLUE, **style: Any) -> None:
        """Markers, each with its own area and colour."""
        look = {"marker": "o", "zorder": 1, "color": c, **_short(style)}
        look["mec"], look["mew"] = look.pop("ec", None), look.pop("lw", 1)
        columns = np.broadcast_arrays(self.x(x), self.y(y), s, look.pop("color"))
        xs, ys, areas, colours = (column.ravel() for column in columns)
        for area, colour in dict.fromkeys(zip(areas.tolist(), colours.tolist(), strict=True)):
            alike = (areas == area) & (colours == colour)
            self._trace(xs[alike], ys[alike], ls="", ms=area**0.5, color=colour, **look)

    def axvline(self, x: float, ymin: float = 0, ymax: float = 1, **style: Any) -> None:
        ends = np.interp([ymin, ymax], [0, 1], self.y.pixels)
        self._trace(self.x([x, x]), ends, **_short(style))

    def axhline(self, y: float, xmin: float = 0, xmax: float = 1, **style: Any) -> None:
        ends = np.interp([xmin, xmax], [0, 1], self.x.pixels)
        self._trace(ends, self.y([y, y]), **_short(style))

    def vlines(self, x: Any, ymin: Any, ymax: Any, **style: Any) -> None:
        self._segments(x, ymin, x, ymax, **_short(style))

    def hlines(self, y: Any, xmin: Any, xmax: Any, **style: Any) -> None:
        self._segments(xmin, y, xmax, y, **_short(style))

    def bar(self, x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, **style: Any) -> None:
        left = np.subtract(x, np.divide(width, 2))
        self._boxes(left, bottom, left + width, np.add(bottom, height), **_short(style))

    def barh(self, y: Any, width: Any, height: Any = 0.8, left: Any = 0, **style: Any) -> None:
        bottom = np.subtract(y, np.divide(height, 2))
        self._boxes(left, bottom, np.add(left, width), bottom + height, **_short(style))

    def fill_between(self, x: Any, y1: Any, y2: Any = 0, **style: Any) -> None:
        x, y1, y2 = np.broadcast_arrays(x, y1, y2)
        outline = _line(self.x(np.r_[x, x[::-1]]), self.y(np.r_[y1, y2[::-1]]))
        self._area(f"{outline}z", **_short(style))

    def text(self, x: float, y: float, s: object, **style: Any) -> None:
        self._words(float(self.x(x)), float(self.y(y)), str(s), **_short(style))

    def _segments(self, *ends: Any, color: Any = BLUE, **style: Any) -> None:
        for xs, ys, colour in self._spans(*ends, color):
            self._trace(xs, ys, color=colour, **style)

    def _boxes(self, *corners: Any, color: Any = BLUE, **style: Any) -> None:
        for xs, ys, colour in self._spans(*corners, color):
            if np.isfinite([xs, ys]).all():
                self._area(f"M{xs[0]} {ys[0]}H{xs[1]}V{ys[1]}H{xs[0]}z", color=colour, **style)

    def _spans(self, *columns: Any) -> Any:
        """For columns x0, y0, x1, y1 and colour: each row's two xs, its two ys and its colour."""
        x0, y0, x1, y1, colours = (column.ravel() for column in np.broadcast_arrays(*columns))
        return zip(self.x(np.c_[x0, x1]), self.y(np.c_[y0, y1]), colours, strict=True)

    def _trace(
        self,
        xs: NDArray[Any],
        ys: NDArray[Any],
        *,
        color: str = BLUE,
        lw: float = 2,
        ls: str = "-",
        marker: str = "",
        ms: float = 6,
        mfc: str | None = None,
        mec: str | None = None,
        mew: float = 1,
        zorder: float = 2,
        **common: Any,
    ) -> None:
        if ls in _DASHES:
            dashes = " ".join(f"{dash * lw * POINT:.1f}" for dash in _DASHES[ls]) or "none"
            paint = f'fill="none" {_stroke(color, lw)} stroke-dasharray="{dashes}"'
            self._add(f'<path d="{_line(xs, ys)}" {paint}/>', zorder, **common)
        if marker:
            r = round(ms * POINT / 2, 1)
            shape = _MARKERS[marker].format(r=r, d=2 * r, w=round(r * 2**0.5, 1))
            shown = np.isfinite(xs + ys)
            path = "".join(f"M{x} {y}{shape}" for x, y in np.c_[xs, ys][shown].tolist())
            paint = f'fill="{escape(mfc or color)}" {_stroke(mec or color, mew)}'
            self._add(f'<path d="{path}" {paint}/>', zorder, **common)

    def _area(
        self,
        path: str,
        *,
        color: str = BLUE,
        fill: bool = True,
        ec: str = "none",
        lw: float = 1,
        zorder: float = 1,
        **common: Any,
    ) -> None:
        paint = f'fill="{escape(color) if fill else "none"}" {_stroke(ec, lw)}'
        self._add(f'<path d="{path}" {paint}/>', zorder, **common)

    def _words(
        self,
        x: float,
        y: float,
        text: str,
        *,
        color: str = "black",
        size: float = 11,
        weight: str = "normal",
        ha: str = "left",
        va: str = "baseline",
        zorder: float = 3,
        clip_on: bool = False,
        **common: Any,
    ) -> None:
        lines, em = text.replace(r"\$", "$").split("\n"), size * POINT
        first = y + em * (_DROPS[va][0] + _DROPS[va][1] * (len(lines) - 1))
        look = f'font-size="{em:.1f}" font-weight="{weight}" text-anchor="{_ANCHORS[ha]}"'
        for row, line in enumerate(lines if np.isfinite(x + y) else []):
            place = f'x="{x}" y="{first + 1.2 * em * row:.1f}" fill="{escape(color)}"'
            self._add(f"<text {place} {look}>{escape(line)}</text>", zorder, clip_on, **common)

    def _add(self, svg: str, zorder: float, clip_on: bool = True, alpha: float = 1) -> None:
        if alpha != 1:
            svg = f'<g opacity="{alpha}">{svg}</g>'
        if clip_on:  # an inner svg element cuts off whatever leaves it
            (left, right), (bottom, top) = self.x.pixels, self.y.pixels
            box = [round(side, 1) for side in (left, top, right - left, bottom - top)]
            place = 'x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}"'
            svg = f"<svg {place.format(*box)}>{svg}</svg>"
        self.marks.append((zorder, svg))


def _short(style: dict[str, Any]) -> dict[str, Any]:
    return {_ALIASES.get(name, name): value for name, value in style.items()}


def _stroke(colour: str, width: float) -> str:
    return f'stroke="{escape(colour)}" stroke-width="{width * POINT:.1f}"'


def _line(xs: NDArray[Any], ys: NDArray[Any]) -> str:
    shown = np.isfinite(xs + ys)
    moves = np.where(np.r_[False, shown[:-1]], "L", "M")[shown].tolist()
    points = np.c_[xs, ys][shown].tolist()
    return "".join(f"{move}{x} {y}" for move, (x, y) in zip(moves, points, strict=True))
