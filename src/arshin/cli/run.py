"""`arshin run`: one rerun, a table of variants, or the list of parameters."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arshin.cli.base import PATH, Command, Failure, force_option
from arshin.text import UNDEFINED, listed

if TYPE_CHECKING:
    from arshin.notebook.summary import Outcome

EXAMPLES = """\b
Nümunələr:
  arshin run 03 --list
  arshin run 03 -p tp 15 -p fn 5 -o out.ipynb
  arshin run 03 --table examples/covid_variantlari.csv -o sinif --html
"""


@click.command(cls=Command, epilog=EXAMPLES, short_help="Dərsi başqa parametrlərlə icra et.")
@click.argument("lesson", metavar="DƏRS")
@click.option(
    "-p", "--parameter", "typed", nargs=2, multiple=True, metavar="AD DƏYƏR",
    help="Parametrin dəyəri; təkrarlana bilər. 0,3 və 0.3 eynidir.",
)  # fmt: skip
@click.option(
    "-o", "--output", type=PATH, metavar="YOL",
    help="Nəticə: .ipynb və ya .html faylı; --table ilə qovluq.",
)  # fmt: skip
@click.option("-l", "--list", "only_list", is_flag=True, help="Parametrləri göstər, icra etmə.")
@click.option("--html", is_flag=True, help="Dəftərin yanına HTML səhifə də yaz.")
@click.option(
    "-t", "--table", type=PATH, metavar="FAYL",
    help="Variantlar cədvəli (CSV, TSV, xlsx): sütunlar parametrlər, sətirlər variantlardır.",
)  # fmt: skip
@click.option(
    "--name", "names", multiple=True, metavar="SÜTUN",
    help="Başlığı parametrə oxşasa da, variantı adlandıran sütun.",
)  # fmt: skip
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 64), metavar="SAY",
    help="Eyni anda neçə variant icra olunsun.",
)  # fmt: skip
@force_option
def run(
    lesson: str,
    typed: tuple[tuple[str, str], ...],
    output: Path | None,
    only_list: bool,
    html: bool,
    table: Path | None,
    names: tuple[str, ...],
    jobs: int | None,
    force: bool,
) -> None:
    """Dərsi verdiyiniz parametrlərlə yenidən icra edir və nəticəni ayrıca fayla yazır.

    DƏRS dərsin nömrəsi (03, 03a), adı (f1_ve_accuracy) və ya öz .ipynb faylınızdır.
    """
    from arshin.notebook.lessons import find_lesson, read_notebook
    from arshin.notebook.parameters import parameters_of, parse_values

    source = find_lesson(lesson)
    notebook = read_notebook(source)
    parameters = parameters_of(notebook)
    values = parse_values(typed, parameters)
    if only_list:
        _show({f"{p.name} = {p.default!r}": p.description for p in parameters.values()})
        if not parameters:
            click.echo("Bu dəftərin parametri yoxdur.")
    elif table:
        from arshin.cli import report_rows
        from arshin.notebook.classroom import SUMMARY, Classroom
        from arshin.notebook.variants import read_variants

        folder = output or Path(f"{table.stem}_netice")
        if folder.suffix.lower() in (".ipynb", ".html", ".xlsx", ".csv"):
            raise click.UsageError(f"--table ilə -o qovluq adı olmalıdır, «{folder}» fayl adıdır.")
        retired = report_rows.retired_parameters(source, parameters)
        variants, notes = read_variants(table, retired | parameters, names)
        reports = [variant for variant in variants if variant.typed.keys() & retired.keys()]
        lessons = [variant for variant in variants if variant not in reports]
        classroom = Classroom(notebook, values, lessons, folder, _render, html, force)
        classroom.check([source, table])
        for note in notes:
            click.echo(note)
        if reports:
            click.echo(f"{listed(retired)} verən sətirlər «arshin report» ilə icra olunur.")
        reported = [
            report_rows.run_row(row, retired | parameters, values, folder, force) for row in reports
        ]
        outcomes, kept = classroom.run(jobs, reported)
        if kept:
            click.echo(f"Üzərində işlənmiş əvvəlki xülasə bu adla saxlanıldı: {kept}")
        _report_class(outcomes, folder / SUMMARY)
    elif names or jobs:
        raise click.UsageError("--name və --jobs yalnız --table ilə işlənir.")
    else:
        _run_once(source, values, output or Path(f"{source.stem}_netice.ipynb"), html, force)


def _run_once(source: Path, values: dict[str, Any], output: Path, html: bool, force: bool) -> None:
    from arshin.notebook.rerun import rerun

    beside = html and output.suffix.lower() == ".ipynb"
    paths = [output, output.with_suffix(".html")] if beside else [output]
    results = rerun(source, values, paths, _render, force=force)
    rounded = {k: round(v, 4) if isinstance(v, float) else v for k, v in results.items()}
    _show({name: UNDEFINED if value is None else value for name, value in rounded.items()})
    click.echo(f"Hazırdır: {', '.join(map(str, paths))}")


def _render(notebook: Any, title: str) -> str:
    from arshin.export.page import render_page  # slow to import, and most runs write no page

    return render_page(notebook, title=title)


def _show(rows: dict[str, Any]) -> None:
    width = max(map(len, rows), default=0)
    for name, text in rows.items():
        click.echo(f"{name:{width}}  {text}".rstrip())


def _report_class(outcomes: list["Outcome"], summary: Path) -> None:
    failed = [outcome for outcome in outcomes if outcome.error]
    click.echo(
        f"Hazır variantlar: {len(outcomes) - len(failed)}/{len(outcomes)}. Xülasə: {summary}"
    )
    if failed:
        causes = "".join(f"\n  {outcome.name}: {outcome.error}" for outcome in failed[:10])
        raise Failure(f"{len(failed)} variant alınmadı; hamısının səbəbi xülasədədir.{causes}")
