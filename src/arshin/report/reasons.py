"""Shapley values of the report's model or the user's, on the table's own columns and cells.

The report's model is that of the random split, which has every feature.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import arshin
from arshin.checks import ArshinError
from arshin.report.columns import IDENTIFIER
from arshin.report.run import Study
from arshin.text import cell_text

EXPLAINED_ROWS, EXPLAINED_SAVED_ROWS = 300, 100  # a saved model may need Kernel SHAP
MOST_REASONED_ROWS = 100_000


def explain_sample(study: Study) -> arshin.Explanation | None:
    """Some rows, at random. None if there is no model to look into."""
    if study.task.choices.given:
        return None
    most = EXPLAINED_SAVED_ROWS if study.task.model else EXPLAINED_ROWS
    try:
        return _explain(study, np.arange(len(study.task.y))[:most], 0)
    except ArshinError as error:  # the figures stand without it
        study.task.notes.append(f"Model izah olunmadı: {error}")
        return None


def check_rows(rows: int) -> None:
    """Refuse, before the work, more reasons than a workbook is good for."""
    if rows > MOST_REASONED_ROWS:
        raise ArshinError(
            f"Səbəblər ən çoxu {MOST_REASONED_ROWS} sətir üçün yazılır; cədvəldə {rows} sətir var."
        )


def reasons_sheet(study: Study) -> list[list[Any]]:
    """A header, then each row's number, identifiers, truth, prediction and top three reasons.

    A row is explained by the fold that did not train on it, where there is one.
    """
    task, fits = study.task, study.results[-1].trial.fits
    fold = np.zeros(len(task.y), int)
    for k, (_, _, tested) in enumerate(fits):
        fold[tested] = k
    parts = [_reasons(study, np.flatnonzero(fold == k), k) for k in np.unique(fold)]
    names = [name for name, why in task.excluded.items() if why == IDENTIFIER]
    known = task.table[
        [
            *dict.fromkeys([*names, *filter(None, [task.choices.group]), *task.choices.by]),
            task.choices.target,
        ]
    ]
    sheet = pd.concat([known, pd.concat(parts)], axis=1).sort_index()
    sheet.insert(0, "sətir", sheet.index + 1, allow_duplicates=True)
    cells = sheet.astype(object).where(sheet.notna(), None).to_numpy().tolist()
    return [list(sheet), *([_plain(cell) for cell in row] for row in cells)]


def _plain(cell: Any) -> Any:
    cell = cell.item() if isinstance(cell, np.generic) else cell
    return cell if isinstance(cell, int | float | str | None) else cell_text(cell)


def _reasons(study: Study, rows: np.ndarray, fold: int) -> pd.DataFrame:
    """What raised each row's score, or spoke for its predicted class, or moved its number most."""
    task, trial = study.task, study.results[-1].trial
    found = _explain(study, rows, fold)
    if trial.fits:
        X = study.trainer.matrix(trial.columns, rows)
        said = study.trainer.answers(trial.fits[fold][0], X)
    else:
        said = trial.answers[rows]
    if found.values.ndim == 3:
        names = np.array(task.target.classes, object)[said]
        own = pd.Index(found.output_names).get_indexer(names)
        found, said = _one_output(found, found.values[np.arange(len(rows)), :, own]), names
    elif task.kind == "binary" and said.dtype.kind != "f":
        said = np.array(task.target.classes, object)[said]
    top = found.top_reasons(3, direction="both" if task.kind == "numeric" else "up")
    top.insert(0, "proqnoz", said)
    return top.set_axis(task.table.index[rows])


def _explain(study: Study, rows: np.ndarray, fold: int) -> arshin.Explanation:
    """Against all the training rows, or for a saved model the whole table."""
    task, trial = study.task, study.results[-1].trial
    with threadpool_limits(1):
        if saved := task.model:
            names, inputs = saved.columns, saved.inputs.loc[task.table.index]
            found = arshin.explain(saved.estimator, inputs.iloc[rows], inputs)
            codes = saved.codes(task.target) if task.target.classes else None
        else:
            (model, train, _), names = trial.fits[fold], list(trial.columns)
            X, data = (study.trainer.matrix(trial.columns, at) for at in (rows, train))
            scale: Any = "log_odds" if task.kind == "binary" else "margin"
            scale = scale if hasattr(model, "decision_function") else None
            found = arshin.explain(model, X, data, scale=scale)
            codes = getattr(model, "classes_", None)
    cells = task.table[names].iloc[rows]
    all_numbers = all(dtype.kind in "iuf" for dtype in cells.dtypes)
    data = cells.to_numpy(float if all_numbers else object, na_value=np.nan)
    found = replace(found, data=data, feature_names=names)
    if codes is None:
        return found
    if task.kind == "multiclass":
        return replace(found, output_names=[task.target.classes[code] for code in codes])

    # The positive class's output, of several; or the only output, turned towards that class.
    def positive(a: np.ndarray) -> np.ndarray:
        return a @ codes if found.values.ndim == 3 else a * (1 if codes[-1] else -1)

    return replace(
        found,
        values=positive(found.values),
        base_values=positive(found.base_values),
        stderr=abs(positive(found.stderr)),
        output_names=task.target.classes[1:],
    )


def _one_output(found: arshin.Explanation, values: np.ndarray) -> arshin.Explanation:
    return replace(
        found, values=values, stderr=0 * values, base_values=0 * values[:, 0], output_names=None
    )


def sizes(found: arshin.Explanation) -> arshin.Explanation:
    """With many classes, |φ| averaged over them."""
    is_one = found.values.ndim == 2
    return found if is_one else _one_output(found, abs(found.values).mean(axis=2))
