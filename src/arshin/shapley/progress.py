"""A progress bar that appears only once a run has turned out to be long."""

from typing import Any

SILENT_SECONDS = 5.0


def progress_bar(total: int, label: str) -> Any:
    """A tqdm bar on stderr: use it in a `with` block and call `.update(done)`."""
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}% |{bar}| keçdi {elapsed}, qalır {remaining}"
    return tqdm(total=total, desc=label, delay=SILENT_SECONDS, leave=False, bar_format=layout)
