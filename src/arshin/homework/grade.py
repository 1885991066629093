"""Marking a class: from the submissions and the key to the workbook and the pages."""

from pathlib import Path

# It builds a parser as it loads, which takes twice as long at the depth of the imports below.
import nbformat  # noqa: F401

from arshin.checks import ArshinError
from arshin.homework.feedback import feedback_page
from arshin.homework.key import read_key
from arshin.homework.marking import File, Result, mark_class
from arshin.homework.sheet import marks_workbook
from arshin.homework.submissions import read_submissions
from arshin.notebook.files import check_output, write_results
from arshin.notebook.fingerprint import Content, holds_work
from arshin.notebook.names import on_disk


def pages_folder(sheet: Path) -> Path:
    """Where the pages of feedback go."""
    return sheet.with_name(f"{sheet.stem}_reyler")


def grade(submissions: Path, key_file: Path, sheet: Path) -> tuple[list[Result], list[File]]:
    """Write the marks and the feedback, all or none, and over nothing that has been edited."""
    if sheet.suffix.lower() != ".xlsx":
        raise ArshinError(f"Qiymətlər Excel faylına yazılır: «{sheet}» əvəzinə .xlsx adı seçin.")
    key = read_key(key_file)
    pages = [pages_folder(sheet) / on_disk(f"{each.stem}.html") for each in key.students]
    for path in sheet, *pages:
        check_output(path, [key_file], force=True)
        if holds_work(path):
            raise ArshinError(
                f"«{path}» artıq var və üzərində işlənib; ona toxunulmadı. -o ilə başqa ad seçin."
            )
    folder = submissions.resolve()
    outputs = (path.resolve() for path in (key_file, sheet, *pages))
    ours = {path.relative_to(folder).as_posix() for path in outputs if path.is_relative_to(folder)}
    received = (each for each in read_submissions(submissions) if each.name not in ours)
    results, files = mark_class(key, received)
    if not files:
        raise ArshinError(f"«{submissions}» boşdur: içində yoxlanacaq fayl yoxdur.")
    contents: dict[Path, Content] = {sheet: marks_workbook(results, files)}
    for page, result in zip(pages, results, strict=True):
        contents[page] = feedback_page(result, key.lessons)
    write_results(contents)
    return results, files
