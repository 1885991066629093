"""`arshin assign` and `arshin grade`: homework for a class, and its marks."""

from pathlib import Path

import click

from arshin.cli.base import PATH, Command
from arshin.text import listed

ASSIGN_EXAMPLE = """\b
Nümunə:
  arshin assign 01 02 03 --roster examples/qrup.csv -o ev1
"""
GRADE_EXAMPLE = """\b
Nümunə:
  arshin grade cavablar.zip --key ev1/acar.json -o qiymetler.xlsx
"""


@click.command(cls=Command, epilog=ASSIGN_EXAMPLE, short_help="Hər tələbəyə öz ev tapşırığını yaz.")
@click.argument("lessons", nargs=-1, required=True, metavar="DƏRS...")
@click.option(
    "--roster", type=PATH, required=True, metavar="FAYL",
    help="Tələbələrin siyahısı: xlsx, CSV və ya hər sətirdə bir ad.",
)  # fmt: skip
@click.option(
    "--name", "columns", multiple=True, metavar="SÜTUN",
    help="Adın yazıldığı sütunun başlığı və ya nömrəsi; təkrarlana bilər.",
)  # fmt: skip
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="QOVLUQ",
    help="Dəftərlərin və açarın yazılacağı qovluq.",
)  # fmt: skip
def assign(lessons: tuple[str, ...], roster: Path, columns: tuple[str, ...], output: Path) -> None:
    """Hər tələbəyə öz ədədləri ilə bir dəftər yazır; cavablar yalnız acar.json faylında qalır.

    DƏRS 01 ilə 15 arasında nömrə və ya 04-06 kimi aralıqdır. Tələbə əlavə etmək üçün əmri yeni
    siyahı ilə təkrarlayın: başqalarının tapşırığı dəyişmir.
    """
    from arshin.homework import assign as setting
    from arshin.homework.key import KEY_FILE
    from arshin.homework.roster import read_roster

    chosen = setting.chosen_lessons(lessons)
    entries, skipped = read_roster(roster, columns)
    done = setting.assign(chosen, entries, output)
    click.echo(f"Siyahıda {len(entries)} tələbə var:")
    for number, entry in enumerate(entries, 1):
        click.echo(f"{number:>4}. {entry.name}  {entry.details}".rstrip())
    captions = done.key.captions()
    for why, names in {
        "Tələbə sayılmayan sətirlər": skipped,
        "Adaşların faylları": [
            f"{each.stem}.ipynb: {captions[each.token].removeprefix(each.name)}"
            for each in done.key.students
            if captions[each.token] != each.name
        ],
        "Faylı yenidən yazılanlar": [captions[each.token] for each in done.restored],
        "Bu siyahıda yoxdur, amma açarda qalır": [captions[each.token] for each in done.unlisted],
        "Əlavə olunanlar": [
            captions[each.token] for each in done.new if done.new != done.key.students
        ],
    }.items():
        if names:
            click.echo(f"{why}: {listed(names, 100)}.")
    click.echo(f"Yeni dəftər: {len(done.new)}. Paylamaq üçün: {output / setting.NOTEBOOKS}")
    click.echo(f"Cavablar: {output / KEY_FILE}. Onu tələbələrə verməyin və itirməyin.")


@click.command(cls=Command, epilog=GRADE_EXAMPLE, short_help="Ev tapşırıqlarını yoxla.")
@click.argument("submissions", type=PATH, metavar="İŞLƏR")
@click.option(
    "--key", type=PATH, required=True, metavar="FAYL",
    help="«arshin assign» əmrinin yazdığı acar.json.",
)  # fmt: skip
@click.option(
    "-o", "--output", type=PATH, default="qiymetler.xlsx", metavar="FAYL",
    help="Qiymət cədvəli; yazılmasa, qiymetler.xlsx.",
)  # fmt: skip
def grade(submissions: Path, key: Path, output: Path) -> None:
    """Qiymət cədvəlini və hər tələbəyə bir rəy səhifəsi yazır. Tələbənin kodu icra olunmur.

    İŞLƏR tələbələrin dəftərləri olan qovluq və ya zip arxividir.
    """
    from arshin.homework import grade as grading

    results, files = grading.grade(submissions, key, output)
    marked = sum(result.total is not None for result in results)
    click.echo(f"Qiymət alan tələbələr: {marked}/{len(results)}.")
    if noted := [result.caption for result in results if result.notes]:
        click.echo(f"«Diqqət» sütununa baxın: {listed(noted, 5)}.")
    if strays := [file.name for file in files if not file.owner]:
        click.echo(f"Yoxlanmayan fayllar («Fayllar» vərəqi): {listed(strays, 5)}.")
    click.echo(f"Qiymətlər: {output}\nRəylər: {grading.pages_folder(output)}")
