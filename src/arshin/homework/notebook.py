"""A student's notebook. All that marking needs is in its text, which every platform keeps."""

import re
import secrets
from typing import Any

from nbformat import NotebookNode, from_dict

from arshin.course.cells import GOES_ON
from arshin.export.alone import FOLDED
from arshin.homework.key import Student
from arshin.notebook.lessons import name_cell
from arshin.notebook.outputs import METADATA

TOKEN = re.compile(r"\bAR(?:-[0-9A-F]{4}){3}\b")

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
    print(f"Cavab {task} yazıldı: {value}   [TOKEN {zlib.crc32(typed.encode()):x}]")


# «cavab» adı dəyişənə verilsə də, növbəti xanada yenə bu funksiya olur.
get_ipython().events.register("pre_run_cell", lambda *_, own=cavab: globals().update(cavab=own))'''


def new_token() -> str:
    """A name for a notebook that says nothing about its numbers."""
    return "-".join(["AR", *(secrets.token_hex(2).upper() for _ in range(3))])


def student_notebook(student: Student, caption: str, lessons: list[str]) -> NotebookNode:
    """The name, the token and the tasks. It needs Python and nothing else."""
    cells = [
        _prose("basliq", f"# Ev tapşırığı: dərs {', '.join(lessons)}"),
        name_cell(caption),
        _prose("qaydalar", INTRODUCTION.format(token=student.token)),
        _code("hazirliq", RECORDER.replace("TOKEN", student.token), FOLDED),
    ]
    for task, problem in student.problems.items():
        text = [f"## Tapşırıq {task}. {problem.title}", *problem.paragraphs, f"*{problem.wanted}*"]
        code = f'{problem.given_code}\n\n# Həllinizi bura yazın.\n\ncavab("{task}", ...)'
        name = task.replace(".", "-")
        cells.append(_prose(f"sert-{name}", "\n\n".join(text)))
        cells.append(_code(f"cavab-{name}", code, {"tags": [GOES_ON]}))
    return from_dict({"nbformat": 4, "nbformat_minor": 5, "metadata": METADATA, "cells": cells})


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
