"""A table as a matrix of numbers. All that it learns comes from the training rows."""

import numpy as np
import pandas as pd

from arshin.study.roles import is_named_like_code
from arshin.study.targets import is_whole

MAX_CATEGORIES = 100
_YEAR = pd.Timedelta(days=365.2425)


def is_category(column: pd.Series) -> bool:
    """Whether a column holds labels, or whole numbers that its name calls codes."""
    return column.dtype.kind == "O" or (is_named_like_code(str(column.name)) and is_whole(column))


class Encoder:
    """Numbers stay, dates become years with a fraction, and labels become 0, 1, 2 ….

    Rare and unseen labels share one code. A missing cell is nan.
    """

    def __init__(self, train: pd.DataFrame) -> None:
        self.names = list(train.columns)
        self.labels = {
            name: pd.Index(column.value_counts().index[:MAX_CATEGORIES].tolist(), dtype=object)
            for name, column in train.items()
            if is_category(column)
        }

    @property
    def is_category(self) -> np.ndarray:
        """Which columns of the matrix hold codes."""
        return np.array([name in self.labels for name in self.names], bool)

    def __call__(self, table: pd.DataFrame) -> np.ndarray:
        matrix = np.empty((len(table), len(self.names)), order="F")
        for place, name in enumerate(self.names):
            matrix[:, place] = self._encode(table[name])
        return matrix

    def _encode(self, column: pd.Series) -> np.ndarray:
        if column.name in self.labels:
            known = self.labels[column.name]
            codes = known.get_indexer(column.astype(object)) % (len(known) + 1)
            return np.where(column.isna(), np.nan, codes)
        if column.dtype.kind == "M":
            column = 1970 + (column.dt.tz_localize(None) - pd.Timestamp(0)) / _YEAR
        return column.to_numpy(float, na_value=np.nan).clip(-1e30, 1e30)  # or squares overflow
