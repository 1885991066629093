"""From the user's choices to the files on disk."""

from pathlib import Path

from arshin.checks import ArshinError
from arshin.report.choices import Choices
from arshin.text import quoted

MOST_REASONED_ROWS = 100_000


def write_report(
    choices: Choices,
    page: Path,
    figures: Path | None = None,
    reasons: Path | None = None,
    force: bool = False,
) -> tuple[str, list[Path]]:
    """Write the page, the notebook beside it, and the JSON and the workbook if asked for.

    Returns the verdict as plain text, and the paths.
    """
    for path, endings in (page, (".html", ".htm")), (figures, (".json",)), (reasons, (".xlsx",)):
        if path and path.suffix.lower() not in endings:
            raise ArshinError(f"«{path}» faylının adı {endings[0]} ilə bitməlidir.")
    if reasons and choices.given:
        raise ArshinError("Səbəblər (--reasons) üçün modelin özü lazımdır: onu --model ilə verin.")
    for file in filter(None, (choices.file, choices.model, choices.background)):
        if not Path(file).expanduser().exists():
            raise ArshinError(f"{quoted(file, 200)} tapılmadı. Faylın yolunu yoxlayın.")
    table = choices.read_table()
    choices = choices.spelled_as(list(table))
    if reasons and len(table) > MOST_REASONED_ROWS:
        raise ArshinError(
            f"Səbəblər ən çoxu {MOST_REASONED_ROWS} sətir üçün yazılır; cədvəldə {len(table)}"
            " sətir var."
        )

    # Its libraries take seconds to load, which a mistyped name has not had to wait for.
    from arshin.report.files import write_files

    return write_files(table, choices, page, figures, reasons, force)
