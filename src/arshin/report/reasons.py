"""Shapley values of the verdict's model, on the scale where it adds up."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import arshin
from arshin.checks import ArshinError
from arshin.engine.any_model import additive_scale
from arshin.report import saved
from arshin.report.choices import Choices
from arshin.report.run import Study
from arshin.report.targets import Target, read_target
from arshin.tables.identifiers import has_identifier_heading, is_identifier
from arshin.text import cell_text

EXPLAINED_ROWS, EXPLAINED_SAVED_ROWS = 300, 100  # a saved model may need Kernel SHAP
# The units of a predicted number, the likeliest last: for large y the two logarithms agree.
UNITS: dict[str, Any] = {"ln(1 + y)": np.log1p, "ln(y)": np.log, "y": np.asarray}
WHICH_REASONS = {
    "binary": "balı ən çox artıranlar; artıran əlamət yoxdursa, damalar boş qalır",
    "multiclass": "proqnozdakı sinfin balını ən çox artıranlar",
    "numeric": "proqnozu ən çox artıran və ya azaldanlar",
}

Sheets = dict[str, list[list[Any]]]


def explain_sample(study: Study) -> arshin.Explanation | None:
    """Some rows, at random. None if there is no model to look into."""
    task = study.task
    if task.choices.given:
        return None
    try:
        if task.model:
            return _of_saved(task.model, task.table.head(EXPLAINED_SAVED_ROWS), task.target)
        return _of_trained(study, np.arange(len(task.y))[:EXPLAINED_ROWS], fold=0)
    except ArshinError as error:  # the figures stand without it
        task.notes.append(f"Model izah olunmadı: {error}")
        return None


def sheets_of_study(study: Study) -> Sheets:
    """The workbook. A row is explained by the fold that did not train on it, where there is one."""
    task, trial = study.task, study.result.trial
    if task.model:
        return _saved_sheets(task.model, task.whole, task.target, task.choices)
    fold = np.zeros(len(task.whole), int)
    for k, fit in enumerate(trial.fits):
        fold[fit.test] = k
    parts = []
    for k in np.unique(fold):
        rows = np.flatnonzero(fold == k)
        said = study.trainer.answers(trial.fits[k].model, study.trainer.matrix(trial.columns, rows))
        found = _of_trained(study, rows, k)
        parts.append(_top_reasons(found, said, task.target))
    population = "hesabatın qurduğu modelin təlim sətirləri"
    about = _about(found, said, task.target, population, len(trial.fits[0].train))
    return {"Səbəblər": _rows(task.whole, task.choices, pd.concat(parts)), "Haqqında": about}


def sheets_without_outcomes(table: pd.DataFrame, choices: Choices) -> Sheets:
    """The workbook for rows whose outcomes are still to come. The model names the classes."""
    model = saved.load(table, choices)
    target = Target(choices.target, "numeric", [], {})
    if model.classes:
        target = read_target(pd.Series(model.classes, name=choices.target), choices, None, True, [])
    return _saved_sheets(model, table, target, choices)


def _saved_sheets(
    model: saved.Saved, table: pd.DataFrame, target: Target, choices: Choices
) -> Sheets:
    found, said = _of_saved(model, table, target), model.answers(table.index, target)
    population = Path(choices.background).name or (
        f"{Path(choices.file).name} faylının özü. Bu siyahı bütün kütləni təmsil etmirsə (məsələn,"
        " yalnız riskli müştərilərdir), təlim cədvəlini --background ilə verin"
    )
    about = _about(found, said, target, population, len(model.background))
    return {"Səbəblər": _rows(table, choices, _top_reasons(found, said, target)), "Haqqında": about}


def _rows(table: pd.DataFrame, choices: Choices, reasons: pd.DataFrame) -> list[list[Any]]:
    """A header, then each row's number, identifiers, truth, prediction and reasons."""
    names = [n for n in table if is_identifier(table[n]) or has_identifier_heading(table[n])]
    names += filter(None, [choices.group, *choices.by, choices.target])
    sheet = pd.concat([table[list(dict.fromkeys(names))], reasons], axis=1).sort_index()
    sheet.insert(0, "sətir", sheet.index + 1, allow_duplicates=True)
    cells = sheet.astype(object).where(sheet.notna(), None).to_numpy().tolist()
    return [list(sheet), *([_plain(cell) for cell in row] for row in cells)]


def _plain(cell: Any) -> Any:
    cell = cell.item() if isinstance(cell, np.generic) else cell
    return cell if isinstance(cell, int | float | str | None) else cell_text(cell)


def _about(
    found: arshin.Explanation, said: np.ndarray, target: Target, population: str, rows: int
) -> list[list[Any]]:
    """What a row is compared with, and in what unit."""
    unit = found.scale_name
    for name, link in UNITS.items() if target.kind == "numeric" else ():
        with np.errstate(all="ignore"):
            if np.allclose(link(said), found.predictions, rtol=1e-6):
                unit = f"{name} (y: proqnozlaşdırılan «{target.name}»)"
    return [
        ["Sual", "Cavab"],
        ["Sətir kimlərlə müqayisə olunur (fon)?", population],
        ["Fonda neçə sətir var?", rows],
        ["Paylar hansı vahiddədir?", unit],
        ["Paylar dəqiqdirmi?", "seçmə ilə təxmin edilib" if found.stderr.any() else "dəqiqdir"],
        ["Hansı paylar yazılıb?", WHICH_REASONS[target.kind]],
    ]


def _top_reasons(found: arshin.Explanation, said: np.ndarray, target: Target) -> pd.DataFrame:
    """What raised each row's score, or spoke for its predicted class, or moved its number most."""
    if target.classes and said.dtype.kind != "f":
        said = np.array(target.classes, object)[said]
    if found.values.ndim == 3:
        own = pd.Index(found.output_names).get_indexer(said)
        found = _one_output(found, found.values[np.arange(len(said)), :, own])
    top = found.top_reasons(3, direction="both" if target.kind == "numeric" else "up")
    top.insert(0, "proqnoz", said)
    return top


def _of_saved(model: saved.Saved, rows: pd.DataFrame, target: Target) -> arshin.Explanation:
    # Raw scores of several classes do not add up to the score of one against the rest.
    is_merged = target.kind == "binary" and len(model.classes) > 2
    scale = None if is_merged else additive_scale(model.estimator)
    X = model.inputs.loc[rows.index]
    found = arshin.explain(model.estimator, X, model.background, scale=scale)
    codes = model.codes(target) if target.classes else None
    return _in_own_words(found, X.set_axis(model.columns, axis=1), target, codes)


def _of_trained(study: Study, rows: np.ndarray, fold: int) -> arshin.Explanation:
    trial = study.result.trial
    model, train = trial.fits[fold].model, trial.fits[fold].train
    X, data = (study.trainer.matrix(trial.columns, at) for at in (rows, train))
    found = arshin.explain(model, X, data, scale=additive_scale(model))
    cells = study.task.whole[list(trial.columns)].iloc[rows]
    return _in_own_words(found, cells, study.task.target, getattr(model, "classes_", None))


def _in_own_words(
    found: arshin.Explanation, cells: pd.DataFrame, target: Target, codes: np.ndarray | None
) -> arshin.Explanation:
    """With the table's names, cells and classes. `codes` are the model's classes as `y`."""
    all_numbers = all(dtype.kind in "iuf" for dtype in cells.dtypes)
    data = cells.to_numpy(float, na_value=np.nan) if all_numbers else cells.to_numpy(object)
    found = replace(found, data=data, feature_names=list(cells), index=cells.index, classes=None)
    if codes is None:
        return found
    if target.kind == "multiclass":
        return replace(found, output_names=[target.classes[code] for code in codes])

    # The positive class's output, of several; or the only output, turned towards that class.
    def positive(a: np.ndarray) -> np.ndarray:
        return a @ codes if found.values.ndim == 3 else a * (1 if codes[-1] else -1)

    return replace(
        found,
        values=positive(found.values),
        base_values=positive(found.base_values),
        stderr=abs(positive(found.stderr)),
        output_names=target.classes[1:],
    )


def _one_output(found: arshin.Explanation, values: np.ndarray) -> arshin.Explanation:
    return replace(
        found, values=values, stderr=0 * values, base_values=0 * values[:, 0], output_names=None
    )


def sizes(found: arshin.Explanation) -> arshin.Explanation:
    """With many classes, |φ| averaged over them."""
    is_one = found.values.ndim == 2
    return found if is_one else _one_output(found, abs(found.values).mean(axis=2))
