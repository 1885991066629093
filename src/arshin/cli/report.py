"""`arshin report`: one page about a model on the user's own table."""

from pathlib import Path
from typing import Any

import click

from arshin.cli.base import PATH, Command, force_option

EXAMPLES = """\b
Nümunələr:
  arshin report kredit.xlsx --target gecikmə --positive bəli -o hesabat.html
  arshin report kredit.csv --target gecikmə --positive bəli --score risk_balı
  arshin report evler.csv --target qiymət --drop elan_nömrəsi --drop ünvan
"""
# Mistakes are told before Jupyter loads: from a whole file up to this size, else from its header.
CHECKED_FIRST_BYTES = 5_000_000


def _check(file: Path, sheet: str, decimal: str, date_order: str, seed: int, **roles: Any) -> None:
    from arshin.data.table import read_table
    from arshin.study.audit import audit_table
    from arshin.study.split import split_rows
    from arshin.study.task import define_task

    table = read_table(file, sheet=sheet, decimal=decimal, date_order=date_order)
    split_rows(audit_table(define_task(table, **roles)), seed)


def _check_names(file: Path, choices: dict[str, Any]) -> None:
    from arshin.data.table import peek_names
    from arshin.spelling import find_column

    if names := peek_names(file):
        single = [choices[role] for role in ("target", "score", "prediction")]
        for typed in filter(None, [*single, *choices["drop"], *choices["keep"]]):
            find_column(typed, names)


def _text(name: str, metavar: str, help: str) -> Any:
    return click.option(name, default="", metavar=metavar, help=help)


@click.command(cls=Command, epilog=EXAMPLES, short_help="Öz cədvəliniz üçün hesabat hazırla.")
@click.argument("file", type=PATH, metavar="FAYL")
@click.option("--target", required=True, metavar="SÜTUN", help="Proqnozlaşdırılan sütun.")
@_text("--positive", "SİNİF", "Axtardığınız sinif, məsələn «bəli». 0/1 üçün lazım deyil.")
@_text("--score", "SÜTUN", "Hazır modelinizin balı və ya ehtimalı.")
@_text("--prediction", "SÜTUN", "Hazır modelinizin cavabı: sinif və ya ədəd.")
@click.option("--drop", multiple=True, metavar="SÜTUN", help="Sütunu çıxar; təkrarlana bilər.")
@click.option(
    "--keep", multiple=True, metavar="SÜTUN",
    help="Sütunu identifikator və ya sızma sayılsa da saxla; təkrarlana bilər.",
)  # fmt: skip
@_text("--kind", "sinif|ədəd", "Tam ədədli hədəf necə oxunsun.")
@_text("--sheet", "AD", "Excel vərəqi, faylda bir neçə cədvəl varsa.")
@_text("--decimal", ".|,", "1.234 kimi ədədlərdə onluq işarə.")
@_text("--date-order", "gün|ay", "01/02/2024 kimi tarixlərdə hansı əvvəl gəlir.")
@click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="ƏDƏD",
    help="Təsadüfi bölgünü müəyyən edən ədəd.",
)  # fmt: skip
@click.option(
    "-o", "--output", type=PATH, metavar="YOL",
    help="Nəticə: .html faylı. İcra olunmuş dəftər onun yanına yazılır.",
)  # fmt: skip
@force_option
def report(file: Path, output: Path | None, force: bool, **choices: Any) -> None:
    """Cədvəliniz üçün internetsiz açılan HTML hesabat yazır.

    FAYL CSV, TSV və ya Excel faylıdır. --score və ya --prediction versəniz, hazır modeliniz
    ölçülür. Verməsəniz, sadə bir model öyrədilir, ölçülür və SHAP ilə izah olunur.
    """
    page = output or Path(f"{file.stem}_hesabat.html")
    choices |= {name: list(choices[name]) for name in ("drop", "keep")}
    if file.is_file() and file.stat().st_size > CHECKED_FIRST_BYTES:
        _check_names(file, choices)
    else:
        _check(file, **choices)

    from arshin.runner.report import write_report

    click.echo(write_report(file, page, choices, force))
    click.echo(f"Hazırdır: {page}, {page.with_suffix('.ipynb')}")
