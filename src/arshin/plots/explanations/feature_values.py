"""A feature's values, of whatever type, as positions and colours."""

from typing import Any

import matplotlib.dates as mdates
import numpy as np
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray

from arshin.colours import BLUE, GREY, PURPLE, RED
from arshin.text import MISSING, cell_text

LOW_TO_HIGH = LinearSegmentedColormap.from_list("low_to_high", [BLUE, PURPLE, RED]).with_extremes(
    bad=GREY
)
OTHERS = "(digərləri)"

_DATES = {"date", "datetime", "datetime64"}
_NUMBERS = {"boolean", "decimal", "floating", "integer", "mixed-integer-float"}


class Column:
    """One feature's values. `numbers` is NaN where a value is missing, and throughout for text."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = values
        self.known = ~pd.isna(values)
        present = values[self.known]
        kind = pd.api.types.infer_dtype(present)
        self.is_date = kind in _DATES
        self.is_text = kind not in _DATES | _NUMBERS
        self.numbers = np.full(len(values), np.nan)
        if self.is_date:
            clock_times = [pd.Timestamp(moment).tz_localize(None) for moment in present]
            self.numbers[self.known] = mdates.date2num(pd.DatetimeIndex(clock_times))
        elif not self.is_text:
            self.numbers[self.known] = present

    @property
    def is_continuous(self) -> bool:
        """Whether it suits a number line better than a list of categories."""
        return len(np.unique(self.numbers[np.isfinite(self.numbers)])) > 2

    def categories(self, limit: int) -> pd.Categorical:
        """The values as text, in order, with all but the `limit` commonest put together."""
        texts = pd.Series([cell_text(value) for value in self.values])
        common = texts[self.known].value_counts(sort=False).nlargest(limit).index
        texts = texts.where(texts.isin(common) | ~self.known, OTHERS)
        number_of = dict(zip(texts, np.nan_to_num(self.numbers), strict=True))
        names = sorted(common, key=lambda name: (number_of[name], name))
        return pd.Categorical(
            texts, [*dict.fromkeys([*names, OTHERS, MISSING])]
        ).remove_unused_categories()

    def mark_ticks(self, axis: Axis) -> None:
        """Make an axis that carries `numbers` read as the values do."""
        if self.is_date:
            axis.set_major_locator(mdates.AutoDateLocator(minticks=3, maxticks=7))
            long_span = np.nanmax(self.numbers) - np.nanmin(self.numbers) >= 3
            # Digits only: matplotlib's month names are English.
            axis.set_major_formatter(
                mdates.DateFormatter("%Y-%m-%d" + ("" if long_span else "\n%H:%M:%S"))
            )
