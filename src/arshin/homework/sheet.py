"""The lecturer's workbook of marks."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from arshin.homework.marking import SCORES, WRONG, File, Result
from arshin.notebook.workbook import workbook

Rows = Iterator[list[Any]]


def marks_workbook(results: list[Result], files: list[File]) -> bytes:
    """Marks by student and task, then the files, the answers and the class's slips."""
    return workbook(
        {
            "Qiymətlər": _marks(results),
            "Fayllar": _files(results, files),
            "Cavablar": _answers(results),
            "Səhvlər": _slips(results),
        }
    )


def _marks(results: list[Result]) -> Rows:
    tasks = sorted({task for result in results for task in result.student.problems})
    yield ["Tələbə", "Qrup, nömrə", "Cəmi", "Maksimum", "Vəziyyət", *tasks, "Rəy", "Diqqət"]
    for result in results:
        student = result.student
        state = "dəftər yoxdur" if not result.marks else "«Diqqət»ə baxın" if result.notes else ""
        scores = {task: SCORES.get(m.verdict, m.verdict) for task, m in result.marks.items()}
        about = [result.caption, student.details, result.total, len(student.problems), state]
        yield [*about, *map(scores.get, tasks), f"{student.stem}.html", "; ".join(result.notes)]


def _files(results: list[Result], files: list[File]) -> Rows:
    """Troubles come first."""
    counted = {name: len(result.files) for result in results for name in result.files}
    captions = {result.student.token: result.caption for result in results}
    yield ["Fayl", "Kimindir", "Yoxlandı", "Diqqət"]
    for file in sorted(files, key=lambda file: not file.trouble):
        copies = counted.get(file.name, 0)
        trouble = file.trouble or (f"{copies} nüsxədən biridir" if copies > 1 else "")
        owner = file.owner and captions[file.owner.token]
        yield [file.name, owner, "bəli" if copies else "xeyr", trouble]


def _answers(results: list[Result]) -> Rows:
    yield ["Tələbə", "Tapşırıq", "Cavabı", "Düz cavab", "Nəticə", "Qeyd"]
    for result in results:
        for task, mark in result.marks.items():
            right = round(mark.problem.answer, mark.problem.unit.digits + 1)
            remark = " ".join(filter(None, [mark.slip, mark.note]))
            yield [result.caption, task, mark.text, right, mark.verdict, remark]


def _slips(results: list[Result]) -> Rows:
    slips = Counter(
        (task, mark.problem.title, mark.slip or "Tanınmayan səhv.")
        for result in results
        for task, mark in result.marks.items()
        if mark.verdict == WRONG
    )
    yield ["Tapşırıq", "Adı", "Neçə nəfər", "Səhv"]
    for (task, title, slip), count in slips.most_common():
        yield [task, title, count, slip]
