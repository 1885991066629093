"""`arshin export`: the lessons for other platforms."""

from pathlib import Path

import click

from arshin.cli.base import PATH, Command, Group, force_option


@click.group(cls=Group, subcommand_metavar="NÖV ...")
def export() -> None:
    """Dərsləri sayt və ya slayd kimi, ya da Kaggle və Colab üçün hazırla."""


@export.command(cls=Command, short_help="Təkbaşına işləyən dəftərlər yaz; Colab üçün də yarayır.")
@click.argument("folder", type=PATH, metavar="QOVLUQ")
@click.option(
    "--user", metavar="AD", envvar="KAGGLE_USERNAME",
    help="Kaggle istifadəçi adınız: kernel-metadata.json və dərslər arasındakı keçidlər üçün.",
)  # fmt: skip
@force_option
def kaggle(folder: Path, user: str | None, force: bool) -> None:
    """Hər dərsi internetsiz və arshin quraşdırılmadan işləyən dəftər kimi QOVLUQ-a yazır.

    Eyni dəftərləri Colab-a da yükləmək olar.
    """
    from arshin.export.kaggle import export_lessons

    notebooks = export_lessons(folder, user, force=force)
    click.echo(f"{len(notebooks)} dərs hazırdır: {folder}")
    click.echo(
        "Dəftəri Kaggle-da File → Import Notebook, Colab-da File → Upload notebook ilə açın."
    )
    if user:
        click.echo(f'Terminaldan: kaggle kernels push -p "{notebooks[0].parent}"')
    else:
        click.echo(
            "Dərslər arasındakı keçidlər fayl adları ilə əvəz olundu. İşlək keçidlər və "
            "«kaggle kernels push» üçün əmri --user AD ilə təkrarlayın."
        )


@export.command(cls=Command, short_help="Kursu brauzerdə işləyən sayt kimi yığ.")
@click.argument("folder", type=PATH, metavar="QOVLUQ")
@force_option
def site(folder: Path, force: bool) -> None:
    """Bütün kursu QOVLUQ-a sayt kimi yazır. Oxucuya yalnız brauzer lazım olacaq.

    Yığmaq üçün Node.js, ilk dəfə isə həm də internet lazımdır.
    """
    from arshin.export.site.build import export_site

    export_site(folder, force=force)
    click.echo(f"Sayt hazırdır: {folder}")
    click.echo(f'Baxmaq üçün: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


@export.command(cls=Command, short_help="Dərsdən proyektor üçün slaydlar düzəlt.")
@click.argument("lesson", metavar="DƏRS")
@click.option(
    "-o", "--output", type=PATH, metavar="FAYL",
    help="Slaydların faylı (.html). Verilməsə, DƏRS_slaydlar.html.",
)  # fmt: skip
@force_option
def slides(lesson: str, output: Path | None, force: bool) -> None:
    """DƏRS-i internetsiz açılan bir HTML faylına slaydlar kimi yazır. Həllər slaydlara düşmür.

    DƏRS dərsin nömrəsi (03, 03a), adı və ya .ipynb faylının yoludur.
    """
    from arshin.export.slides import export_slides

    click.echo(f"Slaydlar hazırdır: {export_slides(lesson, output, force=force)}")
    click.echo("Faylı brauzerdə açın. Oxlar və ya pult: vərəqlə; F: tam ekran; Enter: cavabı aç.")
