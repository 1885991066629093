"""A student's page of feedback: one file, for a phone. It names no other student."""

from html import escape

from arshin.colours import GREEN, GREY, ORANGE, RED
from arshin.homework.marking import BLANK, RIGHT, UNDECIDED, WRONG, Mark, Result
from arshin.text import card, folded, inline

COLOURS = {RIGHT: GREEN, WRONG: RED, BLANK: GREY, UNDECIDED: ORANGE}
PAGE = """\
<!doctype html>
<html lang="az">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{name} · ev tapşırığına rəy</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 42rem; margin: auto; padding: 0.8rem;
  overflow-wrap: anywhere }}
h1 {{ font-size: 1.4rem; margin: 0 }}
h2 {{ font-size: 1.05rem; margin: 1.4rem 0 0.3rem }}
p {{ margin: 0.4rem 0 }}
pre {{ overflow-x: auto }}
</style>
<h1>{name}</h1>
<p>Ev tapşırığı: dərs {lessons}</p>
<p><b>{summary}</b></p>
{tasks}
</html>
"""


def feedback_page(result: Result, lessons: list[str]) -> str:
    """The verdict on each task and, where it was missed, the slip and the way to the answer."""
    is_marked = result.total is not None
    tasks = "\n".join(_task(task, mark, is_marked) for task, mark in result.marks.items())
    name, summary = escape(result.caption), _summary(result)
    return PAGE.format(name=name, lessons=", ".join(lessons), summary=summary, tasks=tasks)


def _summary(result: Result) -> str:
    if not result.marks:
        return "Dəftəriniz tapılmadı və ya açılmadı. Göndərmisinizsə, müəllimə bildirin."
    if result.total is None:
        return "Dəftərinizdə yoxlana bilən cavab tapılmadı. Müəllimə müraciət edin."
    undecided = sum(mark.verdict == UNDECIDED for mark in result.marks.values())
    rest = f"<br>Yoxlanmayan cavab: {undecided}" if undecided else ""
    return f"Düz cavab: {result.total} / {len(result.marks)}{rest}"


def _task(task: str, mark: Mark, is_marked: bool) -> str:
    """What could not be marked may be sent again, so its right answer is withheld."""
    problem = mark.problem
    heading = {RIGHT: "✓ Düzdür.", WRONG: "✗ Səhvdir.", BLANK: "Cavab yazılmayıb."}
    lines = [f"<b>{heading.get(mark.verdict, 'Yoxlanmadı.')}</b>"]
    if mark.text:
        lines[0] += f" Cavabınız: {escape(mark.text)}"
    if mark.verdict == WRONG or (mark.verdict == BLANK and is_marked):
        lines += problem.correction(mark.slip)
    if mark.note:
        lines.append(f"Qeyd: {mark.note}.")
    text = _paragraphs([*map(inline, problem.paragraphs), problem.wanted])
    statement = folded("Tapşırığın şərti", f"{text}<pre>{escape(problem.given_code)}</pre>")
    verdict = card(_paragraphs(lines), COLOURS[mark.verdict])
    return f"<h2>{task}. {escape(problem.title)}</h2>{verdict}{statement}"


def _paragraphs(lines: list[str]) -> str:
    return "".join(f"<p>{line}</p>" for line in lines)
