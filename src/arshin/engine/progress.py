"""A progress bar that appears only once a run has turned out to be long."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from types import SimpleNamespace
from typing import Any

SILENT_SECONDS = 5.0
LAYOUT = "{desc}: {percentage:3.0f}% |{bar}| qalır {remaining}"


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Any]:
    """Use it in a `with` block and call `.update(count)`. A short run does not even load tqdm."""
    start, done, bar = monotonic(), 0, None

    def update(count: int) -> None:
        nonlocal done, bar
        done += count
        if bar is not None:
            bar.update(count)
        elif monotonic() - start >= SILENT_SECONDS:
            from tqdm import tqdm

            bar = on_exit.enter_context(
                tqdm(total=total, initial=done, desc=label, leave=False, bar_format=LAYOUT)
            )

    with ExitStack() as on_exit:
        yield SimpleNamespace(update=update)
