"""Bring a learner's folder up to this release, with their work kept."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from arshin.checks import ArshinError
from arshin.lab.handout import Handout, handed_out, handout_of, is_from_newer_release
from arshin.lab.rebuild import Answers, Copy, rebuild
from arshin.lab.servers import open_in_jupyter
from arshin.notebook.files import check_folder, drop_drafts, is_trusted, trust, write_files
from arshin.notebook.lessons import all_pages, lesson_id, parse_notebook, read_notebook, shipped

HOME_FOLDER = "arshin-dersleri"
BACKUPS = "ehtiyat"


@dataclass
class News:
    """What an update did, and what it left alone. As text it is one line."""

    added: list[Path] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)
    rebuilt: list[Path] = field(default_factory=list)
    in_use: list[Path] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)
    backup: Path | None = None
    is_newer: bool = False

    def __str__(self) -> str:
        if self.is_newer:
            return (
                "Bu qovluq daha yeni buraxılışdandır, ona toxunulmadı; arshin paketini yeniləyin."
            )
        parts = {
            f"{len(self.added)} yeni fayl köçürüldü": self.added,
            f"{len(self.replaced)} dərs yeniləndi": self.replaced,
            f"{len(self.rebuilt)} dərs işiniz saxlanmaqla yeniləndi": self.rebuilt,
            f"köhnə nüsxələr «{self.backup}» qovluğundadır": self.backup,
            f"Jupyter-də açıq olduğu üçün yenilənmədi: {_ids(self.in_use)} "
            "(serveri dayandırıb əmri təkrarlayın)": self.in_use,
            f"zədələndiyi, dərs olmadığı və ya yazılmadığı üçün toxunulmadı: {_ids(self.foreign)} "
            "(təmiz nüsxə üçün faylın adını dəyişib əmri təkrarlayın)": self.foreign,
        }
        done = "; ".join(text for text, happened in parts.items() if happened)
        return f"Yeniliklər: {done}." if done else "Yenilik yoxdur, işiniz olduğu kimi qalıb."


def _ids(paths: list[Path]) -> str:
    return ", ".join(map(lesson_id, paths))


def update_folder(folder: Path) -> News:
    """Add the lessons that the folder lacks, and renew the rest around the learner's work."""
    check_folder(folder)
    lessons = {folder / page.name: read_notebook(page) for page in all_pages()}
    present = [path for path in lessons if os.path.lexists(path)]
    before = {path: path.read_bytes() for path in present if _is_replaceable(path)}
    notebooks = dict(_readable(before))
    if any(map(is_from_newer_release, notebooks.values())):
        return News(is_newer=True)

    for place in folder, folder / "examples", *(folder / BACKUPS).glob("*/"):
        drop_drafts(place)
    backup = _backup_folder(folder)
    today = {path: Handout.of(lesson) for path, lesson in lessons.items()}
    handouts = {path: handout_of(copy, path.name, today[path]) for path, copy in notebooks.items()}
    stale = {
        path: Copy(notebooks[path], handout, backup / path.name)
        for path, handout in handouts.items()
        if handout and handout.edition != today[path].edition
    }
    in_use = open_in_jupyter(list(stale))
    renewed = [path for path in stale if path not in in_use]
    missing, moved = [path for path in lessons if path not in present], _moved_answers(stale, today)
    new = {p: rebuild(lesson_id(p), lessons[p], stale.get(p), moved) for p in missing + renewed}

    # Files take their places in this order: no lesson is replaced before all are backed up.
    examples = _missing_examples(folder)
    contents = {folder / backup / path.name: before[path] for path in renewed} | examples
    contents |= {path: f"{nbformat.writes(notebook)}\n".encode() for path, notebook in new.items()}
    write_files(contents, lambda path: _check_unchanged(path, before.get(path)))
    _trust(list(lessons.values()), [copy.notebook for copy in stale.values()], new.values())
    return News(
        added=[*missing, *examples],
        replaced=[path for path in renewed if not stale[path].work],
        rebuilt=[path for path in renewed if stale[path].work],
        in_use=in_use,
        foreign=[path for path in present if not handouts.get(path)],
        backup=backup if renewed else None,
    )


def _is_replaceable(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and os.access(path, os.R_OK | os.W_OK)


def _readable(contents: Mapping[Path, bytes]) -> Iterator[tuple[Path, NotebookNode]]:
    for path, content in contents.items():
        try:
            yield path, parse_notebook(content, path)
        except ArshinError:
            continue


def _moved_answers(copies: Mapping[Path, Copy], today: Mapping[Path, Handout]) -> Answers:
    """Answers to exercises that have left their lesson, by task."""
    return {
        task: (copy, cell)
        for path, copy in copies.items()
        for cell in copy.work
        if (task := copy.task(cell)) and task not in today[path].exercises.values()
    }


def _shown(notebook: NotebookNode) -> set[str]:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    shown = (item for output in outputs for item in output.get("data", {}).items())
    return {repr(item) for item in shown}


def _trust(
    lessons: list[NotebookNode], old: list[NotebookNode], new: Iterable[NotebookNode]
) -> None:
    """Trust goes by content, and the learner's outputs get it only if they had it before."""
    safe = set().union(*map(_shown, [*lessons, *filter(is_trusted, old)]))
    trust(*map(handed_out, lessons), *(notebook for notebook in new if _shown(notebook) <= safe))


def _missing_examples(folder: Path) -> dict[Path, bytes]:
    sources = {folder / "examples" / path.name: path for path in shipped("examples").glob("*.*")}
    return {copy: path.read_bytes() for copy, path in sources.items() if not os.path.lexists(copy)}


def _backup_folder(folder: Path) -> Path:
    names = (Path(BACKUPS, f"{date.today()}-{number}") for number in count(1))
    return next(name for name in names if not any((folder / name).glob("*")))


def _check_unchanged(path: Path, content: bytes | None) -> None:
    if (path.read_bytes() if path.exists() else None) != content:
        raise ArshinError(
            f"«{path}» elə indi dəyişdi, ona görə heç nə yenilənmədi; əmri təkrarlayın."
        )
