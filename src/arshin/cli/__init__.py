"""The `arshin` command. Each command imports its machinery when run, so that help is instant."""

import click

from arshin.cli.base import Group
from arshin.cli.export import export
from arshin.cli.homework import assign, grade
from arshin.cli.lab import lab
from arshin.cli.report import report
from arshin.cli.run import run
from arshin.cli.status import status


@click.group(
    "arshin",
    cls=Group,
    commands=[lab, status, run, report, assign, grade, export],
    subcommand_metavar="ƏMR ...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="arshin", message="%(version)s", help="Versiyanı göstər.")
def main() -> None:
    """Arşın: modeli ölçmək və izah etmək haqqında kurs. Başlamaq üçün: arshin lab"""
