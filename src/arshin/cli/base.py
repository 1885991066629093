"""Commands whose help, usage errors and failures all come out in Azerbaijani."""

import errno
import io
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import click

from arshin.checks import ArshinError

HEADINGS = {"Options": "Seçimlər", "Commands": "Əmrlər"}
SYSTEM_ERRORS = {
    errno.ENOENT: "belə fayl və ya qovluq yoxdur",
    errno.EACCES: "icazə yoxdur (fayl başqa proqramda açıqdırsa, bağlayın)",
    errno.EISDIR: "bu, fayl deyil, qovluqdur",
    errno.ENOTDIR: "bu, qovluq deyil",
    errno.ENOSPC: "diskdə yer qalmayıb",
    errno.EDQUOT: "diskdə sizə ayrılan yer dolub",
    errno.EFBIG: "bu ölçüdə fayl yazmaq olmur",
    errno.EPERM: "icazə yoxdur",
    errno.EROFS: "bu diskə yazmaq olmur",
    errno.ENAMETOOLONG: "ad çox uzundur",
}

PATH = click.Path(path_type=Path, readable=False)
force_option = click.option(
    "--force", is_flag=True, help="Üzərində işlənmiş faylın də üstündən yaz."
)


class Failure(click.ClickException):
    """A message for the user, in place of a traceback."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(f"Xəta: {self.message}", file=file, err=True)


def _describe(error: Exception) -> str:
    """An error's cause in a sentence."""
    if isinstance(error, OSError) and error.errno in SYSTEM_ERRORS:
        path = error.filename2 or error.filename
        return f"«{path or 'Fayl'}»: {SYSTEM_ERRORS[error.errno]}."
    return str(error)


def _misuse(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        hint = f" Bəlkə «{error.possibilities[0]}»?" if error.possibilities else ""
        return f"«{error.option_name}» adlı seçim yoxdur.{hint}"
    if isinstance(error, click.BadOptionUsage):
        return f"«{error.option_name}» seçiminə verilən dəyərlərin sayı düz deyil."
    if isinstance(error, click.BadParameter) and error.param:
        is_option = isinstance(error.param, click.Option)
        name = "/".join(error.param.opts) if is_option else error.param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return f"{name} verilməyib."
        if isinstance(kind := error.param.type, click.IntRange):
            return f"{name} {kind.min} ilə {kind.max} arasında tam ədəd olmalıdır."
        if isinstance(kind, click.Choice):
            return f"{name} bunlardan biri olmalıdır: {', '.join(kind.choices)}."
        return f"{name} üçün verilən dəyər yaramır."
    if extra := re.search(r"extra arguments? \((.*)\)", error.message):
        return f"Artıq arqument: «{extra[1]}». İçində boşluq olan dəyəri dırnağa alın."
    return error.message


@contextmanager
def _in_azerbaijani(context: click.Context) -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        command = (error.ctx or context).command_path
        raise Failure(f"{_misuse(error)}\nKömək: {command} --help", 2) from None
    except BrokenPipeError:
        raise
    except (ArshinError, OSError) as error:
        raise Failure(_describe(error)) from None
    except KeyboardInterrupt:
        click.echo("\nDayandırıldı.", err=True)
        context.exit(130)


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args.replace("[OPTIONS]", "[SEÇİMLƏR]"), "İstifadə: ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(HEADINGS.get(heading, heading))

    def write_dl(self, rows: Any, col_max: int = 30, col_spacing: int = 2) -> None:
        rows = [(term, text.replace("required]", "tələb olunur]")) for term, text in rows]
        super().write_dl(rows, col_max, col_spacing)


class _Context(click.Context):
    formatter_class = _Formatter


class Command(click.Command):
    """Use as `@click.command(cls=Command)`. An ArshinError or an OSError becomes exit code 1."""

    context_class = _Context

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        option = super().get_help_option(ctx)
        if option:
            option.help = "Bu köməyi göstər."
        return option

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _in_azerbaijani(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _in_azerbaijani(ctx):
            return super().invoke(ctx)


class Group(Command, click.Group):
    """A command made of commands. Called with none, it shows its help."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # no Windows code page has ə
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # Being told to stop, or losing the terminal, tidies up as Ctrl-C does.
        stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        fatal = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]
        for stop in fatal:
            signal.signal(stop, signal.default_int_handler)
        try:
            return super().main(*args, **kwargs)
        finally:
            for stop in fatal:
                signal.signal(stop, signal.SIG_DFL)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or ["--help"])

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            ctx.fail(f"«{args[0]}» adlı əmr yoxdur. Əmrlər: {', '.join(self.commands)}.")
        return super().resolve_command(ctx, args)
