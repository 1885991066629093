"""Setting homework. Whatever was handed out once stays as it is."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from arshin.checks import ArshinError
from arshin.course import tasks
from arshin.course.problem import draw
from arshin.homework.key import KEY_FILE, Key, Student, key_text, read_key
from arshin.homework.names import person, words_of
from arshin.homework.notebook import new_token, student_notebook
from arshin.homework.roster import Entry
from arshin.notebook.files import check_folder, write_files
from arshin.notebook.fingerprint import notebook_text
from arshin.notebook.lessons import find_lesson, lesson_id
from arshin.notebook.names import file_stems, on_disk

NOTEBOOKS = "telebeler"


@dataclass(frozen=True)
class Assigned:
    """Who got homework now, whose lost file was written again, and who is off this roster."""

    key: Key
    new: list[Student]
    restored: list[Student]
    unlisted: list[Student]


def chosen_lessons(names: Sequence[str]) -> list[str]:
    """The lessons' ids in course order, if all of them have homework.

    >>> chosen_lessons(["9", "03-05"])
    ['03', '04', '05', '09']
    """
    known, chosen = tasks.lessons(), set()
    for name in names:
        span = re.fullmatch(r"(\d+)[-–](\d+)", name)
        ends = sorted(lesson_id(find_lesson(end)) for end in (span.groups() if span else [name]))
        for lesson in ends:
            if lesson not in known:
                raise ArshinError(
                    f"«{lesson}» üçün ev tapşırığı yoxdur."
                    f" Tapşırığı olan dərslər: {', '.join(known)}."
                )
        chosen |= {lesson for lesson in known if ends[0] <= lesson <= ends[-1]}
    return sorted(chosen)


def assign(lessons: list[str], roster: Sequence[Entry], folder: Path) -> Assigned:
    """Write a notebook for each student who has none, and add the new students to the key."""
    check_folder(folder / NOTEBOOKS)
    earlier = _earlier_students(folder, lessons)
    entries, unlisted = _unmatched(roster, earlier)
    stems = file_stems([*(each.stem for each in earlier), *(each.name for each in entries)])
    chosen = {name: task for lesson in lessons for name, task in tasks.tasks_of(lesson).items()}
    rng = Random()  # seeded by the system and never stored: there is no seed to find
    new = [
        Student(*entry, new_token(), stem, {name: draw(task, rng) for name, task in chosen.items()})
        for entry, stem in zip(entries, stems[len(earlier) :], strict=True)
    ]
    key = Key(lessons, earlier + new)

    def path(student: Student) -> Path:
        return folder / NOTEBOOKS / on_disk(f"{student.stem}.ipynb")

    if taken := next(filter(Path.exists, map(path, new)), None):
        raise ArshinError(f"«{taken}» artıq var, amma açarda yoxdur. Onu başqa yerə köçürün.")
    restored = [each for each in earlier if each not in unlisted and not path(each).exists()]
    files = {folder / KEY_FILE: key_text(key)} if new else {}  # first: no notebook without its key
    captions = key.captions()
    for student in new + restored:
        notebook = student_notebook(student, captions[student.token], lessons)
        files[path(student)] = notebook_text(notebook)
    write_files(files)
    return Assigned(key, new, restored, unlisted)


def _earlier_students(folder: Path, lessons: list[str]) -> list[Student]:
    if not (folder / KEY_FILE).exists():
        if any((folder / NOTEBOOKS).glob("*.ipynb")):
            raise ArshinError(
                f"«{folder / NOTEBOOKS}» qovluğunda dəftərlər var, amma yanında {KEY_FILE} yoxdur."
                " Açarı yerinə qaytarın və ya yeni tapşırıq üçün başqa qovluq seçin."
            )
        return []
    key = read_key(folder / KEY_FILE)
    if key.lessons != lessons:
        raise ArshinError(
            f"«{folder}» qovluğunda başqa ev tapşırığı var (dərs {', '.join(key.lessons)})."
            " Tələbə əlavə etmək üçün həmin dərsləri yazın, yeni tapşırıq üçün başqa qovluq seçin."
        )
    return key.students


def _unmatched(
    roster: Sequence[Entry], earlier: list[Student]
) -> tuple[list[Entry], list[Student]]:
    """Who is new, and who is gone. Namesakes are paired by their details, and then in order."""
    waiting = defaultdict(list)
    for student in earlier:
        waiting[person(student.name)].append(student)

    def take(entry: Entry, is_same: Callable[[Entry, Student], bool]) -> bool:
        namesakes = waiting[person(entry.name)]
        for at, student in enumerate(namesakes):
            if is_same(entry, student):
                del namesakes[at]
                return True
        return False

    rest = [entry for entry in roster if not take(entry, _is_written_alike)]
    new = [entry for entry in rest if not take(entry, _details_agree)]
    return new, [student for namesakes in waiting.values() for student in namesakes]


def _is_written_alike(entry: Entry, student: Student) -> bool:
    return (words_of(entry.name), entry.details) == (words_of(student.name), student.details)


def _details_agree(entry: Entry, student: Student) -> bool:
    """A roster may gain or lose a column. Another group or number is another student."""
    now, then = set(words_of(entry.details)), set(words_of(student.details))
    return now <= then or then <= now
