"""A study as a page, as plain text and as JSON. The sentences are in `templates/`."""

import math
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

import arshin
from arshin.metrics.names import TITLES, span, written
from arshin.report import charts
from arshin.report.columns import is_label
from arshin.report.evaluation import Estimate, Evaluation, rounded
from arshin.report.reasons import explain_sample, sizes
from arshin.report.run import Study, quietly
from arshin.report.splits import WHOLE_ROW
from arshin.text import label, listed, literal_html, percent, quoted

# So few rows, and at most one in a hundred, are named if they make this share of all the error.
MOST_NAMED_ROWS, DOMINANT_SHARE = 5, 0.2

TEMPLATES = Environment(
    loader=PackageLoader("arshin.report"),
    autoescape=True,
    undefined=StrictUndefined,
    optimized=False,  # optimising takes longer than the one rendering that it would speed up
)
TEMPLATES.filters.update(
    count=charts.count, label=label, listed=listed, percent=percent, quoted=quoted
)
TEMPLATES.globals.update(
    TITLES=TITLES | {"gini": "Gini"},
    WHOLE_ROW=WHOLE_ROW,
    MOST_DOTS=charts.MOST_DOTS,
    is_label=is_label,
    isfinite=math.isfinite,
    span=span,
    written=written,
)
_SPOKEN = re.compile(r'<(p|li) data-bullet="(.*?)">(.*?)</\1>', re.DOTALL)


class Report:
    """What the templates are told. In a notebook it shows itself."""

    def __init__(self, study: Study) -> None:
        self.study, self.result = study, study.result

    def page(self) -> str:
        """The whole HTML file."""
        name = Path(self.study.task.choices.file).name
        return TEMPLATES.get_template("page.html").render(name=name, body=Markup(self.body))

    @cached_property
    @quietly()
    def body(self) -> str:
        """The first screen, the sections with charts, and the analyst's notes."""
        return (
            self._render("verdict.html") + self._render("figures.html") + self._render("notes.html")
        )

    def text(self) -> str:
        """The first screen and the advice, for a terminal: each element that has a bullet."""
        lines = _SPOKEN.findall(self._render("verdict.html") + self._render("notes.html"))
        return "\n".join(bullet + Markup(line).striptags() for _, bullet, line in lines)

    def _render(self, template: str) -> str:
        study, task = self.study, self.study.task
        facts = {"study": study, "task": task, "choices": task.choices, "result": self.result}
        html = TEMPLATES.get_template(template).render(report=self, **facts)
        return re.sub(r"(?<=\d) (?=\d{3}\b)| (?=…)", "\u00a0", html)  # a number stays on one line

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": literal_html(self.body), "text/plain": self.text()}

    def figures(self) -> dict[str, Any]:
        """What `--json` writes. The verdict's figure comes first."""
        study, task = self.study, self.study.task
        models = [*study.results, *filter(None, [study.second])]
        return {
            "rows": len(task.whole),
            "rows_used": len(task.y),
            "figures": [figure for result in models for figure in _figures_of(result)],
            "better_than_baseline": self.result.standing > 0,
            "threshold": _own_threshold(self.result),
            "best_column": study.single and study.single.trial.columns[0],
            "left_out": sorted({*task.excluded, *study.leaks}) if task.choices.trains else [],
            "verdict": self.text().splitlines()[0],
        }

    @cached_property
    def explanation(self) -> arshin.Explanation | None:
        """Shapley values of some rows, unless there is no model or it ignores every column."""
        found = explain_sample(self.study)
        return found if found is not None and found.values.any() else None

    def mistake_charts(self) -> list[charts.Chart]:
        """Where the model errs."""
        return charts.mistakes(self.result)

    def influence_charts(self) -> list[charts.Chart]:
        """What the model looks at."""
        return [] if self.explanation is None else charts.influences(self.explanation)

    def main_features(self) -> list[str]:
        """The three that move the predictions most, if there is a choice."""
        if self.explanation is None or len(self.explanation.feature_names) < 2:
            return []
        weight, names = sizes(self.explanation).importance, self.explanation.feature_names
        return [names[at] for at in np.argsort(-weight)[:3] if weight[at] > 0]

    def usual_error(self) -> float:
        """Nine errors in ten are no larger."""
        return np.quantile(abs(self.result.said - self.result.y), 0.9, method="inverted_cdf")

    def dominant_errors(self) -> tuple[list[tuple[int, float, float]], float]:
        """The number, truth and prediction of the few rows that dominate, and their share."""
        y, said = self.result.y, self.result.said
        errors, numbers = abs(said - y), self.study.task.table.index[self.result.trial.rows] + 1
        worst = np.argsort(-errors)[: min(MOST_NAMED_ROWS, len(y) // 100)]
        if errors[worst].sum() <= DOMINANT_SHARE * errors.sum():
            return [], 0
        return [(numbers[at], y[at], said[at]) for at in worst], errors[worst].sum() / errors.sum()

    def hardest_class(self) -> int:
        """The class with the lowest recall."""
        return int(np.nanargmin(self.result.counts.recall))

    def fewest_rows(self) -> int:
        """The measured rows of the smallest class, or all of them for numbers."""
        if not self.study.task.target.classes:
            return len(self.result.y)
        return int(np.unique(self.result.y, return_counts=True)[1].min())

    def best_f1(self) -> tuple[float, float]:
        """The best F1 on these rows, and its threshold."""
        curve = arshin.threshold_curve(self.result.y, self.result.trial.answers)
        threshold = rounded(curve.best_threshold(), self.result.trial.answers)
        return curve.at(threshold).f1, threshold


def _figures_of(result: Evaluation) -> list[dict[str, Any]]:
    found = [(metric, figure, result.baseline(metric)) for metric, figure in result.figures.items()]
    if result.task.choices.costs:
        cost = Estimate(result.cost_on(result), math.nan, math.nan)
        found += [("saving", result.saving, 0), ("cost", cost, min(result.constant_costs))]
    held_out = ", ".join(result.trial.split.names) if result.trial.fits else ""
    return [
        {
            "metric": metric,
            "held_out": held_out or None,
            **{key: _finite(value) for key, value in figure._asdict().items()},
            "baseline": _finite(baseline),
            "model": result.trial.name or None,
            "rows": len(result.y),
            "grouped_by": result.grouped_by or None,
            "threshold": _own_threshold(result),
        }
        for metric, figure, baseline in found
    ]


def _own_threshold(result: Evaluation) -> float | None:
    """The threshold on the score's own scale."""
    return None if result.scores is None else _finite(result.direction * result.threshold)


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
