"""The report's notebook, run on a user's table, and the files that are made of its outputs."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from arshin.checks import ArshinError
from arshin.notebook.execute import execute
from arshin.notebook.files import check_output, trust, write_results
from arshin.notebook.lessons import PACKAGE, read_notebook
from arshin.notebook.workbook import workbook
from arshin.report import FIGURES_KEY, REASONS_KEY

NOTEBOOK, PAGE = PACKAGE / "report" / "report.ipynb", PACKAGE / "report" / "report.html"


def write_report(
    file: Path,
    reading: Mapping[str, str],
    choices: Mapping[str, Any],
    page: Path,
    figures: Path | None = None,
    reasons: Path | None = None,
    force: bool = False,
) -> tuple[str, list[Path]]:
    """Write the page, the executed notebook beside it, and the JSON and workbook if asked for.

    `reading` goes to `read_table` and `choices` to `Choices`. Returns the verdict and the paths.
    """
    for path, endings in (page, (".html", ".htm")), (figures, (".json",)), (reasons, (".xlsx",)):
        if path and path.suffix.lower() not in endings:
            raise ArshinError(f"«{path}» faylının adı {endings[0]} ilə bitməlidir.")
    file, beside = file.expanduser(), page.with_suffix(".ipynb")
    model = choices["model"] and Path(choices["model"]).expanduser().resolve()
    for path in filter(None, (page, beside, figures, reasons)):
        check_output(path, [file, NOTEBOOK, *filter(None, [model])], force=force)
    given = {name: value for name, value in choices.items() if value not in (None, "", [])}
    given |= {"target": choices["target"]} | ({"model": str(model)} if model else {})
    values = {
        "file": str(file.resolve()),
        **reading,
        "choices": given,
        "with_reasons": bool(reasons),
    }
    done = execute(read_notebook(NOTEBOOK), values, progress="Hesabat")

    # Libraries' warnings, such as a letter that the font lacks, stay in the notebook.
    shown = [out for cell in done.cells for out in cell.get("outputs", []) if "data" in out]
    shown = [out for out in shown if out.output_type == "execute_result"]
    body = "\n".join(out.data["text/html"] for out in shown)
    html = Template(PAGE.read_text(encoding="utf-8")).substitute(name=escape(file.name), body=body)
    contents: dict[Path, Any] = {page: html, beside: done}
    for out in shown:
        found, sheet = (out.metadata.pop(key, None) for key in (FIGURES_KEY, REASONS_KEY))
        if figures and found:
            contents[figures] = json.dumps(found, ensure_ascii=False, indent=1)
        if reasons and sheet:
            contents[reasons] = workbook({"Səbəblər": sheet})
    write_results(contents, force=force)
    trust(done)
    return "\n".join(filter(None, (out.data["text/plain"] for out in shown))), list(contents)
