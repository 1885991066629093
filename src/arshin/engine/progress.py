"""A progress bar that appears only once a run has turned out to be long, and only to a person."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

SILENT_SECONDS = 5.0
LAYOUT = "{desc}: {percentage:3.0f}% |{bar}| qalır {remaining}"

Advance = Callable[[float], object]


def unwatched(count: float) -> None:
    """Progress that no bar shows, as in a worker."""


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Advance]:
    """Use it in a `with` block and call what it gives with each count of work done.

    `tqdm(delay=)` would do the same, but loading tqdm takes longer than many a whole run.
    """
    start, done, bar = monotonic(), 0.0, None

    def update(count: float) -> None:
        nonlocal done, bar
        count = min(count, total - done)  # fractions may add up to a hair more
        done += count
        if bar is not None:
            bar.update(count)
        elif monotonic() - start >= SILENT_SECONDS and _is_watched():
            from tqdm import tqdm

            bar = on_exit.enter_context(
                tqdm(total=total, initial=done, desc=label, leave=False, bar_format=LAYOUT)
            )

    with ExitStack() as on_exit:
        yield update


def _is_watched() -> bool:
    """A terminal, or a notebook that could answer `input()`, as papermill and nbval cannot."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is not None and hasattr(shell, "get_parent"):
        return bool(shell.get_parent().get("content", {}).get("allow_stdin"))
    return sys.stderr is not None and sys.stderr.isatty()
