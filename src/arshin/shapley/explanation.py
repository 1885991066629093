"""What every explainer returns."""

from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

Scale = Literal["output", "probability", "log_odds", "margin"]

SCALE_NAMES: dict[Scale, str] = {
    "output": "modelin çıxışı",
    "probability": "ehtimal",
    "log_odds": "log-odds",
    "margin": "xam bal (margin)",
}


@dataclass(frozen=True, eq=False)
class Explanation:
    """Shapley values of some rows.

    `values` and `stderr` are (rows, features) and `base_values` is (rows,); each has one more
    axis where the model has several outputs. `data` holds the rows, as objects unless every
    column is a number.
    """

    values: NDArray[Any]
    base_values: NDArray[Any]
    stderr: NDArray[Any]
    data: NDArray[Any]
    feature_names: list[str]
    output_names: list[str] | None = None
    scale: Scale = "output"

    @property
    def predictions(self) -> NDArray[Any]:
        """The model's output for each row: the base value plus the row's Shapley values."""
        return self.base_values + self.values.sum(axis=1)
