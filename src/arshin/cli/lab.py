"""`arshin lab`: open the course."""

from pathlib import Path

import click

from arshin.cli.base import PATH, Command


@click.command(cls=Command, short_help="Kursu JupyterLab-da aç.")
@click.argument("folder", type=PATH, required=False, metavar="[QOVLUQ]")
@click.option("--no-browser", is_flag=True, help="Brauzeri açma, yalnız ünvanı göstər.")
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="PORT",
    help="Serverin portu. Verilməsə, 8888 və ya başqa boş port.",
)  # fmt: skip
def lab(folder: Path | None, no_browser: bool, port: int | None) -> None:
    """Dərsləri sizin qovluğunuza köçürür və JupyterLab-ı ilk dərsdə açır.

    QOVLUQ verilməsə, ev qovluğunuzdakı arshin-dersleri götürülür. Kurs yenilənibsə, dərslər də
    yenilənir: cavablarınız və qeydləriniz qalır, köhnə fayllar isə «ehtiyat» qovluğuna yığılır.
    Dərsin təmiz nüsxəsi lazımdırsa, köhnəsinin adını dəyişib əmri təkrarlayın.
    """
    from arshin.lab.launch import serve
    from arshin.lab.update import HOME_FOLDER, update_folder

    folder = folder or Path.home() / HOME_FOLDER
    click.echo(update_folder(folder))
    click.echo(f"Dərslər buradadır: {folder.resolve()}")

    def announce(address: str) -> None:
        click.echo(f"Kursun ünvanı (brauzer özü açılmasa, onu brauzerə köçürün):\n\n  {address}\n")
        click.echo("Bitirəndə işinizi yadda saxlayın və burada Ctrl+C basın.")

    serve(folder, port, not no_browser, announce)
