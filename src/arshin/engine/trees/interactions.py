"""What pairs of features do together."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from arshin.checks import ArshinError, whole_number
from arshin.engine.arrays import Array
from arshin.engine.explanation import Explanation, Selection
from arshin.spelling import find_column
from arshin.text import Table, Tabular, number_writer, shortened


@dataclass(frozen=True, eq=False, repr=False)
class Interactions(Tabular):
    """Shapley interaction values of some rows, beside their `explanation`.

    `values` is (rows, features, features), with one more axis for several outputs. As in `shap`, a
    pair's effect is halved between [i, j] and [j, i], and [i, i] is what feature i does alone. So
    line i adds up to the feature's Shapley value.
    """

    values: Array
    explanation: Explanation

    @classmethod
    def of(cls, explanation: Explanation, pairs: Array | None) -> Self:
        """From `TreeValues.pairs`, which always have an axis of outputs."""
        assert pairs is not None
        return cls(pairs if explanation.values.ndim == 3 else pairs[..., 0], explanation)

    @property
    def feature_names(self) -> list[str]:
        return self.explanation.feature_names

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: Selection) -> Self:
        """The rows at a position, a slice, a list of positions or a mask. The row axis stays."""
        explanation = self.explanation[rows]
        return type(self)(self.values[np.arange(len(self))[rows].reshape(-1)], explanation)

    def output(self, name: object = None, *, position: int | None = None) -> Self:
        """One output, chosen as in `Explanation.output`."""
        chosen = self.explanation.output(name, position=position)
        if self.values.ndim == 3:
            is_turned = chosen.output_names != self.explanation.output_names
            return type(self)(0 - self.values if is_turned else self.values, chosen)
        names = self.explanation.output_names or map(str, range(self.values.shape[3]))
        at = [str(each) for each in names].index((chosen.output_names or [])[0])
        return type(self)(self.values[..., at], chosen)

    def pair(self, first: str, second: str) -> Array:
        """The whole effect of two features together, in each row."""
        i, j = (
            self.feature_names.index(find_column(str(name), self.feature_names))
            for name in (first, second)
        )
        if i == j:
            raise ArshinError("Cüt üçün iki fərqli əlamət verin.")
        self.explanation.positive_output()  # the sign depends on the class
        return 2 * self.output().values[:, i, j]

    def ranking(self, most: int = 10) -> list[tuple[str, str, float]]:
        """The strongest pairs, each with the mean size of its effect over the rows."""
        values, names = self.output().values, self.feature_names
        strength = np.array([2 * np.abs(line).mean(axis=0) for line in values.swapaxes(0, 1)])
        first, second = np.triu_indices(len(names), 1)
        top = np.argsort(-strength[first, second], kind="stable")[: whole_number("most", most, 1)]
        return [
            (names[i], names[j], float(strength[i, j]))
            for i, j in zip(first[top], second[top], strict=True)
        ]

    def table(self, most: int = 10) -> Table:
        """The strongest pairs: one row's effects, or their mean size over many rows."""
        try:
            shown = self.output()
        except ArshinError as several_outputs:
            return Table([f"{len(self)} sətrin qarşılıqlı təsirləri"], [], str(several_outputs))
        ranking, one_row = shown.ranking(most), len(self) == 1
        effects = np.array([shown.pair(a, b)[0] if one_row else size for a, b, size in ranking])
        write = number_writer(effects)
        rows = [
            [f"{shortened(a)} × {shortened(b)}", write(effect, sign=one_row)]
            for (a, b, _), effect in zip(ranking, effects, strict=True)
        ]
        header = ["cüt", "qarşılıqlı təsir" if one_row else "orta |qarşılıqlı təsir|"]
        return Table(header, rows, f"Şkala: {shown.explanation.scale_name}.")
