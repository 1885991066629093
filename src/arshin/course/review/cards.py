"""A round of review: which cards it holds, how each reads, and how an answer is marked."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from html import escape
from random import Random
from typing import NamedTuple

from arshin.colours import GREEN, GREY, RED
from arshin.course import tasks
from arshin.course.problem import Problem, draw, typed_number
from arshin.course.quiz import find_question, quiz_of
from arshin.course.review.schedule import History, is_due
from arshin.text import card, inline

ROUND_MINUTES = 10
QUESTION_MINUTES, TASK_MINUTES = 1, 3


class Marked(NamedTuple):
    """`right` is None where the answer could not be read, and may be given again."""

    right: bool | None
    html: str


@dataclass(frozen=True)
class Card:
    """A quiz question, such as `03/all-healthy`, or a homework task, such as `03.1`.

    `seed` orders a question's options and draws a task's numbers.
    """

    id: str
    seed: int

    @property
    def is_task(self) -> bool:
        """Whether the answer is a typed number."""
        return "/" not in self.id

    @property
    def lesson(self) -> str:
        """The lesson that teaches it."""
        return self.id.partition("." if self.is_task else "/")[0]

    @property
    def html(self) -> str:
        """What is asked."""
        if not self.is_task:
            return card(f"<b>{inline(find_question(self.id).text)}</b>", GREY)
        problem = self._problem
        text = [f"<b>{inline(problem.title)}</b>", *map(inline, problem.paragraphs)]
        given = f'<pre style="white-space:pre-wrap">{escape(problem.given_code)}</pre>'
        return card(_paragraphs(text) + given + _paragraphs([f"<i>{problem.wanted}</i>"]), GREY)

    @property
    def options(self) -> list[str]:
        """A question's options, as text with `code`; none for a task."""
        if self.is_task:
            return []
        texts = [option.text for option in find_question(self.id).options]
        return Random(self.seed).sample(texts, len(texts))

    def mark(self, answer: str) -> Marked:
        """Mark one of the options, or a typed number. A miss is told its slip."""
        return self._mark_number(answer) if self.is_task else self._mark_option(answer)

    @property
    def _problem(self) -> Problem:
        return draw(tasks.tasks_of(self.lesson)[self.id], Random(self.seed))

    def _mark_option(self, answer: str) -> Marked:
        options = find_question(self.id).options
        chosen = next(option for option in options if option.text == answer)
        if chosen.right:
            return Marked(True, chosen.feedback)
        key = next(option for option in options if option.right)
        told = _paragraphs([f"<b>Düz cavab:</b> {inline(key.text)}", inline(key.why)])
        return Marked(False, chosen.feedback + card(told, GREY))

    def _mark_number(self, answer: str) -> Marked:
        problem, value = self._problem, typed_number(answer.strip())
        if value is None:
            return Marked(None, card("Cavabı bir ədədlə yazın, məsələn, 12.5.", GREY))
        if problem.is_right(value):
            return Marked(True, card(f"<b>✓ Düzdür.</b> {inline(problem.method)}", GREEN))
        told = ["<b>✗ Düz deyil.</b>", *problem.correction(problem.slip(value))]
        return Marked(False, card(_paragraphs(told), RED))


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f'<p style="margin:0.4em 0">{line}</p>' for line in lines)


def cards_of(lessons: Iterable[str]) -> list[str]:
    """The ids of these lessons' questions and tasks."""
    ids, with_tasks = [], tasks.lessons()
    for lesson in lessons:
        ids += [question.id for question in quiz_of(lesson).questions]
        ids += tasks.tasks_of(lesson) if lesson in with_tasks else []
    return ids


def deal(history: History, lessons: Iterable[str], today: date, seed: int) -> list[Card]:
    """Ten minutes of cards, mixed: those that are due, then new ones, then those due soonest."""

    def urgency(name: str) -> tuple[int, str]:
        if name not in history:
            return 1, ""
        return 0 if is_due(history, name, today) else 2, history[name]["due"]

    rng, ids = Random(seed), cards_of(lessons)
    rng.shuffle(ids)
    dealt: list[Card] = []
    minutes = 0
    for name in sorted(ids, key=urgency):
        if minutes >= ROUND_MINUTES:
            break
        dealt.append(Card(name, rng.getrandbits(31)))
        minutes += TASK_MINUTES if dealt[-1].is_task else QUESTION_MINUTES
    rng.shuffle(dealt)
    return dealt


def closing(answers: list[bool]) -> str:
    """The words that end a round, as HTML."""
    score = f"<b>Təkrar bitdi.</b> Düz cavab: {sum(answers)} / {len(answers)}."
    if all(answers):
        return card(f"{score} Bildiyiniz suallar getdikcə daha gec qayıdacaq.", GREEN)
    return card(f"{score} Səhv etdikləriniz sabah, bildikləriniz isə daha gec qayıdacaq.", GREY)
