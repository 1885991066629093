"""Names for the kinds of thing that the lessons' functions take."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Game = Callable[[set[Any]], float]  # a coalition → what it earns
Predict = Callable[[Array], Array]  # a table → one prediction for each row
