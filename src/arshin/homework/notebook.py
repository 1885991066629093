"""A student's notebook. All that marking needs is in its text, which every platform keeps."""

import re
import secrets
from textwrap import fill
from typing import Any

from nbformat import NotebookNode, from_dict

from arshin.course.problem import Problem
from arshin.export.alone import FOLDED
from arshin.homework.key import Student
from arshin.notebook.lessons import name_cell

TOKEN = re.compile(r"\bAR(?:-[0-9A-F]{4}){3}\b")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

INTRODUCTION = """\
Tapşırıqlar hamıda eynidir, ədədlər isə yalnız sizindir. Dəftərinizin kodu: `{token}`.

1. Əvvəlcə aşağıdakı «Hazırlıq» xanasını icra edin. Heç nə quraşdırmaq lazım deyil; \
`math` və ya numpy istəsəniz, özünüz `import` edin.
2. Hər tapşırığın son sətrində üç nöqtənin yerinə cavabınızı, yəni bir ədəd və ya onu \
hesablayan ifadə yazın. Xananı icra edin: altında «yazıldı» sözü çıxmalıdır. Cavabın düz \
olub-olmadığını müəllim yoxlayandan sonra biləcəksiniz.
3. Aralıq nəticələri yuvarlaqlaşdırmayın. Onluq kəsri nöqtə ilə, faizi işarəsiz yazın: `12.5`.
4. Sonda bütün xanaları yenidən icra edin (Run All), dəftəri saxlayın və `.ipynb` faylını \
göndərin. Endirdiyiniz faylda xanaların nəticəsi qalmırsa, `cavab(...)` sətirlərinə ifadə yox, \
ədədin özünü yazın."""

# answers.py reads the line that this prints. Its last word tells whether the cell changed later.
RECORDER = '''\
# @title Hazırlıq: əvvəlcə bu xananı icra edin
def cavab(task, *parts):
    """Cavabı xananın altına yazır; müəllim onu oradan oxuyacaq."""
    import zlib

    if not parts or parts[0] is ...:
        return print(f"Tapşırıq {task} hələ cavabsızdır.")
    value = ",".join(map(str, parts)) if parts[1:] else parts[0]
    try:
        value = format(float(value.squeeze() if hasattr(value, "squeeze") else value), ".12g")
    except (TypeError, ValueError):
        value = " ".join(str(value).split())[:60]
        print("Diqqət: cavab bir ədəd olmalıdır, məsələn, 12.5.")
    typed = "".join(get_ipython().history_manager.input_hist_raw[-1].split())
    print(f"Cavab {task} yazıldı: {value}   [TOKEN {zlib.crc32(typed.encode()):x}]")'''


def new_token() -> str:
    """A name for a notebook that says nothing about its numbers."""
    return "-".join(["AR", *(secrets.token_hex(2).upper() for _ in range(3))])


def wanted(problem: Problem) -> str:
    """The unit and the precision of the answer."""
    words, digits, _ = problem.unit
    return f"Cavabı {words}, nöqtədən sonra ən azı {digits} rəqəmlə yazın."


def given_code(problem: Problem) -> str:
    """The student's numbers as Python."""
    return "\n".join(f"{name} = {_literal(value)}" for name, value in problem.given.items())


def _literal(value: Any) -> str:
    """A table has a row on each line, and a long list is wrapped."""
    if isinstance(value, dict):
        return "{\n" + "".join(f"    {key!r}: {row!r},\n" for key, row in value.items()) + "}"
    if isinstance(value, list) and isinstance(value[0], list):
        return "[\n" + "".join(f"    {row!r},\n" for row in value) + "]"
    if len(text := repr(value)) > 70:
        return f"[\n{fill(text[1:-1], 76, initial_indent='    ', subsequent_indent='    ')},\n]"
    return text


def student_notebook(student: Student, lessons: list[str]) -> NotebookNode:
    """The name, the token and the tasks. It needs Python and nothing else."""
    cells = [
        _prose("basliq", f"# Ev tapşırığı: dərs {', '.join(lessons)}"),
        name_cell(student.name),
        _prose("qaydalar", INTRODUCTION.format(token=student.token)),
        _code("hazirliq", RECORDER.replace("TOKEN", student.token), FOLDED),
    ]
    for task, problem in student.problems.items():
        text = [f"## Tapşırıq {task}. {problem.title}", *problem.paragraphs, f"*{wanted(problem)}*"]
        code = f'{given_code(problem)}\n\n# Həllinizi bura yazın.\n\ncavab("{task}", ...)'
        name = task.replace(".", "-")
        cells += [_prose(f"sert-{name}", "\n\n".join(text)), _code(f"cavab-{name}", code, {})]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return from_dict({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells})


# nbformat's own constructors validate each cell, which would be most of the command's time.
def _prose(name: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": source}


def _code(name: str, source: str, metadata: dict[str, Any]) -> dict[str, Any]:
    unrun: dict[str, Any] = {
        "cell_type": "code",
        "metadata": metadata,
        "execution_count": None,
        "outputs": [],
    }
    return _prose(name, source) | unrun
