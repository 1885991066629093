"""The review's history as a file beside the reader's lessons. Updates leave it alone."""

import json
from datetime import date
from pathlib import Path

from arshin.checks import ArshinError
from arshin.course.review.schedule import History

FILE = "tekrar.json"


def read_history(folder: Path) -> History:
    """The history, which is empty before the first round."""
    path = folder / FILE
    try:
        history = json.loads(path.read_bytes())["cards"] if path.exists() else {}
        for entry in history.values():
            entry.update(
                streak=abs(int(entry["streak"])), due=str(date.fromisoformat(entry["due"]))
            )
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ArshinError(
            f"«{FILE}» faylı zədələnib və ya açılmır. Təkrara sıfırdan başlamaq üçün faylın "
            "adını dəyişin."
        ) from error
    return history


def write_history(folder: Path, history: History) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    draft = folder / f".{FILE}.tmp"
    draft.write_text(json.dumps({"version": 1, "cards": history}, indent=1), encoding="utf-8")
    draft.replace(folder / FILE)
