"""`arshin report`: one page about a model on the user's own table."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from arshin.checks import ArshinError
from arshin.cli.base import PATH, Command, force_option

EXAMPLES = """\b
Nümunələr:
  arshin report kredit.xlsx --target gecikmə --positive bəli -o hesabat.html
  arshin report kredit.csv --target gecikmə --score yeni_bal --score köhnə_bal
  arshin report kredit.csv --target gecikmə --model model.joblib --by region
  arshin report evler.csv --target qiymət --drop ünvan --time tarix
"""


def _once(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str:
    """click would keep the last of several values without a word."""
    if len(values) > 1:
        raise ArshinError(f"{option.opts[0]} yalnız bir dəfə verilə bilər.")
    return "".join(values)


def _numbers(context: click.Context, option: click.Parameter, values: Any) -> list[float]:
    if not any(values):
        return []
    from arshin.notebook.parameters import Parameter

    return [Parameter(option.opts[0], 0.0).parse(text) for text in values if text]


def _number(context: click.Context, option: click.Parameter, values: Any) -> float | None:
    return next(iter(_numbers(context, option, [_once(context, option, values)])), None)


def _one(name: str, metavar: str, help: str, read: Any = _once, **more: Any) -> Any:
    return click.option(name, multiple=True, metavar=metavar, help=help, callback=read, **more)


def _columns(name: str, help: str) -> Any:
    return _one(name, "SÜTUN", help, lambda context, option, values: [*filter(None, values)])


@contextmanager
def _quick_imports() -> Iterator[None]:
    """Only for a command that is the whole process: jsonschema stays without its check of IRIs."""
    # Through jsonschema, nbformat would spend most of a second on a grammar that it never uses.
    grammar, thresholds = "rfc3987_syntax", gc.get_threshold()
    sys.modules.setdefault(grammar, None)  # type: ignore[arg-type]
    gc.set_threshold(50_000)  # or the collector searches the libraries' objects over and over
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        if sys.modules[grammar] is None:
            del sys.modules[grammar]


@click.command(cls=Command, epilog=EXAMPLES, short_help="Öz cədvəliniz üçün hesabat hazırla.")
@click.argument("file", type=PATH, metavar="FAYL")
@_one("--target", "SÜTUN", "Proqnozlaşdırılan sütun.", required=True)
@_one("--positive", "SİNİF", "Axtardığınız sinif, məsələn «bəli». 0/1 üçün lazım deyil.")
@_columns("--score", "Hazır modelinizin balı və ya ehtimalı. İkisi müqayisə olunur.")
@click.option("--reverse", is_flag=True, help="Müsbət sinfi yüksək yox, aşağı bal göstərir.")
@_columns("--prediction", "Hazır modelinizin cavabı: sinif və ya ədəd. İkisi müqayisə olunur.")
@_one(
    "--model", "FAYL",
    "joblib ilə saxlanmış modelinizi ölç və izah et. Belə fayl açılanda içindəki kod icra olunur:"
    " yalnız etibar etdiyiniz faylı verin.",
)  # fmt: skip
@_one("--cells", "yazılan|səliqəli", "Model damaları hansı formada tanıyır; hesabat özü soruşur.")
@_one(
    "--background", "FAYL", "Səbəblər bu cədvəllə müqayisədə hesablansın, məsələn təlim dəsti ilə."
)
@_one("--group", "SÜTUN", "Sətrin kimə aid olduğu: model yeni şəxslərdə ölçülür.")
@_one("--time", "SÜTUN", "Tarix və ya il: model ən son sətirlərdə ölçülür.")
@_columns("--by", "Modeli bu sütunun qruplarında ayrıca ölç; təkrarlana bilər.")
@_one("--cost-fp", "ƏDƏD", "Bir boş siqnalın qiyməti.", _number)
@_one("--cost-fn", "ƏDƏD", "Gözdən qaçan bir halın qiyməti.", _number)
@_one("--threshold", "ƏDƏD", "Balı buna çatan sətir müsbət sayılır. Hər bal üçün biri.", _numbers)
@_columns("--drop", "Sütunu çıxar; təkrarlana bilər.")
@_columns("--keep", "Sütunu identifikator və ya sızma sayılsa da saxla; təkrarlana bilər.")
@_one("--kind", "sinif|ədəd", "Tam ədədli hədəf necə oxunsun.")
@_one("--sheet", "AD", "Excel vərəqi, faylda bir neçə cədvəl varsa.")
@_one("--decimal", "nöqtə|vergül", "1.234 kimi ədədlərdə onluq işarə.")
@_one("--date-order", "gün|ay", "01/02/2024 kimi tarixlərdə hansı əvvəl gəlir.")
@_one("--encoding", "AD", "UTF-8 olmayan CSV faylının kodlaşdırması, məsələn cp1254.")
@click.option(
    "--seed", type=click.IntRange(0, 2**31 - 1), default=0, metavar="ƏDƏD",
    help="Təsadüfi bölgünü müəyyən edən ədəd.",
)  # fmt: skip
@click.option(
    "-o", "--output", type=PATH, metavar="YOL",
    help="Nəticə: .html faylı. İcra olunmuş dəftər onun yanına yazılır.",
)  # fmt: skip
@click.option("--json", "figures", type=PATH, metavar="YOL", help="Ədədləri .json faylına da yaz.")
@click.option(
    "--reasons", type=PATH, metavar="YOL", help="Hər sətrin səbəblərini .xlsx faylına yaz."
)
@force_option
def report(
    file: Path,
    output: Path | None,
    figures: Path | None,
    reasons: Path | None,
    force: bool,
    **choices: Any,
) -> None:
    """Cədvəliniz üçün internetsiz açılan HTML hesabat yazır.

    FAYL CSV, TSV və ya Excel faylıdır. --score, --prediction və ya --model versəniz, hazır
    modeliniz ölçülür. Verməsəniz, sadə bir model öyrədilir, ölçülür və SHAP ilə izah olunur.
    """
    from arshin.report.choices import Choices
    from arshin.report.command import write_report

    page = output or Path(f"{file.stem}_hesabat.html")
    asked = Choices(file=str(file), **choices)
    with _quick_imports():
        verdict, paths = write_report(asked, page, figures, reasons, force)
    click.echo(f"{verdict}\nHazırdır: {', '.join(map(str, paths))}")
