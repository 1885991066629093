"""The four plots of an Explanation.

In each, `output` is the label of one output, as in `Explanation.output`, and `unit` is written
on the axis in place of the scale's name. Features past `max_features` are summed into one row.
"""

from arshin.plots.explanations.all_rows import bar, beeswarm
from arshin.plots.explanations.one_feature import dependence
from arshin.plots.explanations.one_row import phi_bars, waterfall

__all__ = ["bar", "beeswarm", "dependence", "phi_bars", "waterfall"]
