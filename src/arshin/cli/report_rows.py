"""Rows of a stored table for lesson 12 that ask for what `arshin report` does now."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from arshin.checks import ArshinError
from arshin.notebook.files import set_aside
from arshin.notebook.fingerprint import holds_work
from arshin.notebook.lessons import PACKAGE
from arshin.notebook.names import on_disk
from arshin.notebook.parameters import Parameter, parse_values
from arshin.notebook.summary import Outcome
from arshin.notebook.variants import Variant

LESSON = "12_oz_melumatiniz"
RETIRED = ("score", "prediction", "kind")
DEFAULT_TABLE = PACKAGE / "data" / "nhanes.csv"


def retired_parameters(lesson: Path, today: Mapping[str, Parameter]) -> dict[str, Parameter]:
    """What the first release's lesson took, and this one does not."""
    names = RETIRED if lesson.stem == LESSON else ()
    return {name: Parameter(name, "") for name in names if name not in today}


def run_row(
    row: Variant,
    parameters: dict[str, Parameter],
    shared: Mapping[str, Any],
    folder: Path,
    force: bool,
) -> Outcome:
    """Write the row's report. If that fails, an earlier one is not left to pass for it."""
    from arshin.report.choices import Choices
    from arshin.report.command import write_report

    page = folder / on_disk(f"{row.stem}.html")
    values = {name: parameter.default for name, parameter in parameters.items()} | dict(shared)
    try:
        values |= parse_values(row.typed.items(), parameters)
        options = {each.name: values[each.name] for each in fields(Choices) if each.name in values}
        options["file"] = values["file"] or str(DEFAULT_TABLE)
        for name in "score", "prediction":
            options[name] = [values[name]] if values[name] else []
        verdict, _ = write_report(Choices(**options), page=page, force=force)
    except ArshinError as error:
        for path in page, page.with_suffix(".ipynb"):
            if path.exists() and not holds_work(path):
                set_aside(path)
        return Outcome(row.name, values, error=str(error))
    return Outcome(row.name, values, {"hesabat": verdict}, f"{row.stem}.html")
