"""`arshin status`: how far a learner or a class has come."""

from pathlib import Path

import click

from arshin.checks import ArshinError
from arshin.cli.base import PATH, Command, force_option
from arshin.text import listed

WORKBOOK = "veziyyet.xlsx"


@click.command(cls=Command, short_help="Hansı tapşırıqların həll olunduğunu göstər.")
@click.argument("folder", type=PATH, required=False, metavar="[QOVLUQ]")
@click.option(
    "-o", "--output", type=PATH, metavar="FAYL",
    help=f"Qrupun cədvəli (.xlsx). Verilməsə, {WORKBOOK}.",
)  # fmt: skip
@force_option
def status(folder: Path | None, output: Path | None, force: bool) -> None:
    """Yadda saxlanmış dəftərlərdən oxuyur: nə həll olunub, nə səhvdir, haradan davam etməli.

    QOVLUQ verilməsə, «arshin lab» əmrinin qovluğu götürülür. Tələbələrin dəftərləri olan qovluq
    və ya zip verilsə, tələbə × tapşırıq cədvəli yazılır və ən çox edilən səhvlər göstərilir.
    Heç kimin kodu icra olunmur.
    """
    from arshin.lab.status import Class, learner_text
    from arshin.lab.students import is_own_folder, read_work
    from arshin.lab.update import HOME_FOLDER
    from arshin.notebook.files import write_results

    if not folder:
        folder = Path() if is_own_folder(Path()) else Path.home() / HOME_FOLDER
        if not folder.exists():
            raise ArshinError(f"«{folder}» yoxdur. «arshin lab» ilə başlayın və ya qovluğu yazın.")
    if output and output.suffix.lower() != ".xlsx":
        raise ArshinError(f"«{output}»: cədvəlin adı .xlsx ilə bitməlidir.")
    target = output or Path(WORKBOOK)
    works = [work for work in read_work(folder) if not _is_at(folder / work.file, target)]
    students = {work.student for work in works if work.lesson}
    if not students:
        unread = listed((f"{work.file}: {work.trouble}" for work in works), 5)
        raise ArshinError(f"«{folder}» içində kursun dərsi tapılmadı. {unread}".strip())
    if len(students) == 1 and not output:
        click.echo(f"{folder.resolve()}\n\n{learner_text(works)}")
        return
    group = Class(works)
    click.echo(group)
    write_results({target: group.workbook()}, force=force)
    click.echo(f"Cədvəl hazırdır: {target}")


def _is_at(path: Path, target: Path) -> bool:
    return path.name == target.name and path.resolve() == target.resolve()
