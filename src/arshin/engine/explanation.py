"""What every explainer returns."""

from dataclasses import dataclass, replace
from numbers import Real
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import DTypeLike

from arshin.checks import ArshinError, one_of, whole_number
from arshin.engine.arrays import Array, Floats, Frame, Ints
from arshin.text import Table, Tabular, cell_text, listed, number_writer, shortened

if TYPE_CHECKING:
    import pandas as pd
    import shap

Scale = Literal["output", "probability", "log_odds", "margin"]
Method = Literal["tree", "linear", "kernel"]
Sampled = Literal["coalitions", "whole_table", "background"]
Selection = int | slice | list[int] | Array
Direction = Literal["up", "down", "both"]

SCALE_NAMES: dict[Scale, str] = {
    "output": "modelin çıxışı",
    "probability": "ehtimal",
    "log_odds": "log-odds",
    "margin": "xam bal (margin)",
}
STDERR_COVERS: dict[Sampled | None, str] = {
    "coalitions": "yalnız koalisiyaların seçməsini əhatə edir, fon sətirlərinin seçimini yox",
    "whole_table": "koalisiyaların seçməsini əhatə edir; fon bütöv cədvəldir",
    "background": "həm koalisiyaların, həm də fon sətirlərinin seçməsini əhatə edir",
    None: "yalnız hesablamadakı seçməni əhatə edir",
}

_ColumnsAndNotes = tuple[list[list[str]], list[str]]
_SHOWN_OUTPUTS = 5
_NO_AND_YES = [["0", "1"], ["-1", "1"], ["False", "True"]]


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Tabular):
    """Shapley values of some rows.

    `values` and `stderr` are (rows, features) and `base_values` is (rows,); each has one more
    axis where the model has several outputs. `data` holds the rows, as objects unless every
    column is a number. With no output axis, `output_names` may hold the one output's name.
    `index` holds the rows' labels, if they had any. `sampled` says what `stderr` covers: the choice
    of "coalitions" on a given background or on the "whole_table", or of "background" rows as well.
    `classes` names both classes where the one output is the score of the second against the first.

    >>> phi, row = np.array([[2.0, 3, 5]]), np.array([[30, 900, 82.5]])
    >>> Explanation(phi, np.array([170.0]), 0 * phi, row, ["yaş", "gəlir", "kilo"])
    əlamət  dəyəri      φ
    kilo      82.5  +5.00
    gəlir      900  +3.00
    yaş         30  +2.00
    Baza dəyəri: 170.00; φ-lərin cəmi: +10.00; proqnoz: 180.00.
    Şkala: modelin çıxışı.
    """

    values: Floats
    base_values: Floats
    stderr: Floats
    data: Array
    feature_names: list[str]
    output_names: list[str] | None = None
    scale: Scale = "output"
    method: Method | None = None
    index: "pd.Index | Ints | None" = None
    sampled: Sampled | None = None
    classes: list[str] | None = None

    @classmethod
    def of(
        cls,
        values: Floats,
        base: Floats,
        classes: list[str] | None,
        scale: Scale,
        stderr: Floats | None = None,
        **fields: Any,
    ) -> Self:
        """From (rows, features, outputs). Only classes' probabilities always keep the last axis."""
        stderr = np.zeros(values.shape) if stderr is None else stderr
        names = classes if len(base) == len(classes or ()) else None
        if len(base) == 1 and not (names and scale == "probability"):
            values, base, stderr = values[..., 0], base[0], stderr[..., 0]
            names = classes and classes[-1:]
            fields["classes"] = classes if len(classes or ()) == 2 else None
        bases = np.repeat([base], len(values), axis=0)
        found = cls(values, bases, stderr, output_names=names, scale=scale, **fields)
        return found._with_both_classes() if found.classes and scale == "probability" else found

    @property
    def predictions(self) -> Floats:
        """The model's output for each row: the base value plus the row's Shapley values."""
        return self.base_values + self.values.sum(axis=1)

    @property
    def importance(self) -> Floats:
        """Global importance, the mean |φ| over the rows: (features,) or (features, outputs)."""
        return np.abs(self.values).mean(axis=0)

    @property
    def scale_name(self) -> str:
        """What φ is measured in, with the output's name where one has been chosen."""
        name = SCALE_NAMES[self.scale]
        if self.values.ndim == 3 or not self.output_names:
            return name
        chosen = self.output_names[0]
        return f"{name} «{chosen}»" if self.scale == "output" else f"«{chosen}» üçün {name}"

    @property
    def stderr_covers(self) -> str:
        """The words that go with every standard error and whisker."""
        return STDERR_COVERS[self.sampled]

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __getitem__(self, rows: Selection) -> Self:
        """The rows at a position, a slice, a list of positions or a mask. The row axis stays."""
        if isinstance(rows, tuple | str | bool):
            raise ArshinError(
                f"Kvadrat mötərizə yalnız sətir seçir, məsələn [0] və ya [:100]; verilən: {rows!r}."
                " Çıxışı .output(ad) ilə seçin, ədədlər isə .values massivindədir."
            )
        try:
            at = np.arange(len(self))[rows].reshape(-1)
        except IndexError:
            raise IndexError(
                f"İzahda {len(self)} sətir var; 0 ilə {len(self) - 1} arasında tam nömrə və ya "
                f"həmin uzunluqda maska verin. Verilən: {np.asarray(rows)}."
            ) from None
        if not len(at):
            raise ArshinError("Heç bir sətir seçilmədi: seçim şərtini yoxlayın.")
        index = at if self.index is None else self.index[at]
        return self._pick(at, data=self.data[at], index=index)

    def output(self, name: object = None, *, position: int | None = None) -> Self:
        """One output. `name` is always a class's label, also when it is an integer.

        With no argument: the only output, or the second of two complementary probabilities.
        """
        if name is not None and position is not None:
            raise ArshinError("Çıxışın ya adını, ya da mövqeyini (position) verin, ikisini yox.")
        if self._two_classes and self.values.ndim == 2 and name is not None:
            return self._with_both_classes().output(name)
        names = self._outputs
        if name is None and position is None and (len(names) == 1 or self._is_two_class):
            position = -1
        if name is not None and names.count(str(name)) == 1:
            position = names.index(str(name))
        if position is None or position not in range(-len(names), len(names)):
            asked = position if name is None else name
            cause = "Bir çıxış seçin" if asked is None else f"«{asked}» çıxışı tapılmadı"
            raise ArshinError(
                f"{cause}. İzahdakı çıxışlar: {listed(names)}. Adı ilə: .output({names[-1]!r}), "
                f"mövqeyi ilə: .output(position={len(names) - 1})."
            )
        if self.values.ndim == 2:
            return replace(self, classes=None) if self.classes else self
        return self._pick((..., position), output_names=[names[position]])

    def positive_output(self) -> Self:
        """As `output()`, but of two classes it takes the second only if that is 1 or True."""
        names = self._two_classes
        if names and [name.removesuffix(".0") for name in names] not in _NO_AND_YES:
            raise ArshinError(
                f"Hansı sinfin müsbət olduğu bilinmir: {listed(names)}. Əvvəlcə axtardığınız sinfi "
                f"seçin: .output({names[0]!r}) və ya .output({names[1]!r})."
            )
        return self.output()

    def to_frame(self) -> Frame:
        """φ as a DataFrame with the rows' index. Several outputs give columns (output, feature)."""
        import pandas as pd

        if self.values.ndim == 3 and not self._is_two_class:
            each = [self.output(position=k).to_frame() for k in range(len(self._outputs))]
            return pd.concat(each, axis=1, keys=self._outputs)
        one = self.positive_output()
        columns = pd.Index(self.feature_names, name=one.scale_name if one.output_names else None)
        return pd.DataFrame(one.values, self.index, columns, copy=True)

    def top_reasons(self, count: int = 3, direction: Direction = "up") -> Frame:
        """A DataFrame of each row's largest φ: the feature, its value and φ, `count` times over.

        "up" lists what raised the prediction, "down" what lowered it, and "both" goes by |φ|. A
        row with fewer such features has empty cells. `attrs["scale"]` says what φ is measured in.

        >>> phi, rows = np.array([[2.0, -3], [1, 4]]), np.array([[30, 900], [45, 700]])
        >>> Explanation(phi, np.zeros(2), 0 * phi, rows, ["yaş", "gəlir"]).top_reasons(1)
          səbəb_1  dəyər_1  pay_1
        0     yaş       30    2.0
        1   gəlir      700    4.0
        """
        import pandas as pd

        one = self.positive_output()
        phi = one.values
        sign: dict[str, int | Floats] = {"up": 1, "down": -1, "both": np.sign(phi)}
        push = phi * sign[one_of("direction", direction, sign)]
        order = np.argsort(-push, axis=1, kind="stable")[:, : whole_number("count", count, 1)]
        rows, names = np.arange(len(self)), np.array(self.feature_names, dtype=object)
        rounding = 1e-12 * np.abs(phi).max(axis=1)
        table = {}
        for rank, at in enumerate(order.T, start=1):
            cells = {"səbəb": names[at], "dəyər": self.data[rows, at], "pay": phi[rows, at]}
            for title, column in cells.items():
                table[f"{title}_{rank}"] = pd.Series(column).where(push[rows, at] > rounding)
        frame = pd.DataFrame(table).set_axis(rows if self.index is None else self.index)
        frame.attrs["scale"] = one.scale_name
        return frame

    def to_shap(self) -> "shap.Explanation":
        """A copy as a `shap.Explanation`, for that library's plots."""
        try:
            import shap
        except ImportError as error:
            raise ImportError(
                "to_shap() üçün shap kitabxanası lazımdır. Xanada %pip install shap icra edin və "
                "ya onsuz işləyən arshin.plots qrafiklərindən istifadə edin."
            ) from error
        # shap's plots can print numbers and text, but neither dates nor None.
        printable = np.frompyfunc(lambda v: v if isinstance(v, Real) else cell_text(v), 1, 1)
        return shap.Explanation(
            self.values.copy(),
            self.base_values.copy(),
            self.data.copy(),
            display_data=printable(self.data) if self.data.dtype == object else None,
            feature_names=list(self.feature_names),
            output_names=self._outputs if self.values.ndim == 3 else None,
            error_std=self.stderr.copy(),
        )

    def table(self, max_features: int = 12) -> Table:
        """One row's values, or the mean |φ| of many rows or outputs, largest first."""
        shown = self.output() if self._is_two_class or len(self._outputs) == 1 else self
        overall = shown.importance.reshape(len(self.feature_names), -1).sum(axis=1)
        top, rest = np.split(np.argsort(-overall, kind="stable"), [max_features])
        one_row = len(shown) == 1 and shown.values.ndim == 2
        columns, notes = (shown._row_columns if one_row else shown._overall_columns)(top, rest)
        columns = [["əlamət", *(shortened(self.feature_names[i]) for i in top)], *columns]
        header, *rows = map(list, zip(*columns, strict=True))
        return Table(header, rows, "\n".join([*notes, f"Şkala: {shown.scale_name}."]))

    @property
    def _two_classes(self) -> list[str] | None:
        """Both classes' names, while neither has been chosen."""
        if self.classes and self.output_names == self.classes[1:]:
            return self.classes
        return self._outputs if self._is_two_class else None

    @property
    def _outputs(self) -> list[str]:
        count = self.values.shape[2] if self.values.ndim == 3 else 1
        return [str(name) for name in self.output_names or range(count)]

    @property
    def _is_two_class(self) -> bool:
        """Whether the outputs are p and 1 − p, so that one tells all."""
        if self.values.shape[2:] != (2,):
            return False
        totals = self.base_values.sum(axis=1), self.predictions.sum(axis=1)
        return np.allclose(totals, 1, atol=1e-5)

    def _with_both_classes(self) -> Self:
        """The first class gets what the second leaves of 1 in probability, and of 0 in a score."""
        phi, base, total = self.values, self.base_values, int(self.scale == "probability")
        return replace(
            self,
            values=np.stack([0 - phi, phi], axis=-1),
            base_values=np.stack([total - base, base], axis=-1),
            stderr=np.stack([self.stderr] * 2, axis=-1),
            output_names=self.classes,
            classes=None,
        )

    def _pick(self, at: Ints | tuple[EllipsisType, int], **changes: Any) -> Self:
        arrays = {name: getattr(self, name)[at] for name in ("values", "base_values", "stderr")}
        return replace(self, **arrays, **changes)

    def _row_columns(self, top: Ints, rest: Ints) -> _ColumnsAndNotes:
        phi, stderr, write = self.values[0], self.stderr[0], number_writer(self.values)
        columns = [
            ["dəyəri", *(shortened(cell_text(value)) for value in self.data[0, top])],
            ["φ", *(write(value, sign=True) for value in phi[top])],
        ]
        if stderr.any():
            columns.append(["standart xəta", *map(number_writer(stderr, 2), stderr[top])])
        folded = f"Qalan {len(rest)} əlamətin cəmi: {write(phi[rest].sum(), sign=True)}."
        total = (
            f"Baza dəyəri: {write(self.base_values[0])}; φ-lərin cəmi: "
            f"{write(phi.sum(), sign=True)}; proqnoz: {write(self.predictions[0])}."
        )
        return columns, [folded, total] if len(rest) else [total]

    def _overall_columns(self, top: Ints, rest: Ints) -> _ColumnsAndNotes:
        importance = self.importance[top]
        write = number_writer(importance)
        size = f"{len(self)} sətir, {len(self.feature_names)} əlamət"
        if self.values.ndim == 2:
            columns = [["orta |φ|", *map(write, importance)]]
            total = f"{size}; baza dəyəri: {write(self.base_values.mean())}."
        else:
            columns = [
                [f"orta |φ|: {shortened(name, 16)}", *map(write, importance[:, k])]
                for k, name in enumerate(self._outputs[:_SHOWN_OUTPUTS])
            ]
            total = f"{size}, {len(self._outputs)} çıxış; birini .output(ad) ilə seçin."
        hidden = f"Qalan {len(rest)} əlamət göstərilməyib."
        return columns, [hidden, total] if len(rest) else [total]
