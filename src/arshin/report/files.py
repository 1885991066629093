"""The report's files. None is written until all of them are ready."""

import json
from dataclasses import asdict
from pathlib import Path
from pprint import pformat
from typing import Any

import pandas as pd
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from arshin.course.cells import PARAMETERS
from arshin.notebook.files import check_output, trust, write_results
from arshin.notebook.outputs import METADATA
from arshin.notebook.workbook import workbook
from arshin.report.choices import Choices
from arshin.report.page import Report
from arshin.report.reasons import sheets_of_study, sheets_without_outcomes
from arshin.report.run import quietly, study_table

NO_OUTCOMES = "Hədəf sütununda iki fərqli nəticə yoxdur: model ölçülmədi, yalnız səbəblər yazıldı."
CODE = """\
from arshin.report.choices import Choices
from arshin.report.page import Report
from arshin.report.run import study_table

choices = Choices(**options)
study = study_table(choices.read_table(), choices)
Report(study)"""


@quietly()
def write_files(
    table: pd.DataFrame,
    choices: Choices,
    page: Path,
    figures: Path | None,
    reasons: Path | None,
    force: bool,
) -> tuple[str, list[Path]]:
    """The work of `write_report`, once the table has been read."""
    beside, inputs = page.with_suffix(".ipynb"), _input_paths(choices)
    for path in filter(None, (page, beside, figures, reasons)):
        check_output(path, inputs.values(), force=force)
    if reasons and choices.model and table[choices.target].nunique() < 2:
        write_results({reasons: workbook(sheets_without_outcomes(table, choices))}, force=force)
        return NO_OUTCOMES, [reasons]
    report = Report(study_table(table, choices))
    contents: dict[Path, Any] = {page: report.page(), beside: _notebook(report, choices)}
    if figures:
        contents[figures] = json.dumps(report.figures(), ensure_ascii=False, indent=1)
    if reasons:
        contents[reasons] = workbook(sheets_of_study(report.study))
    write_results(contents, force=force)
    trust(contents[beside])
    return report.text(), list(contents)


def _input_paths(choices: Choices) -> dict[str, Path]:
    files = {"file": choices.file, "model": choices.model, "background": choices.background}
    return {option: Path(file).expanduser().resolve() for option, file in files.items() if file}


def _notebook(report: Report, choices: Choices) -> NotebookNode:
    """The code that has just run, with its output, for an analyst to change and run again."""
    options = {name: value for name, value in asdict(choices).items() if value}
    options |= {option: str(path) for option, path in _input_paths(choices).items()}
    shown = new_output("execute_result", report._repr_mimebundle_(), execution_count=2)
    cells = [
        new_markdown_cell("# Model hesabatı"),
        new_code_cell(
            f"options = {pformat(options, sort_dicts=False)}",
            execution_count=1,
            metadata={"tags": [PARAMETERS]},
        ),
        new_code_cell(CODE, execution_count=2, outputs=[shown]),
    ]
    return new_notebook(cells=cells, metadata=METADATA)
