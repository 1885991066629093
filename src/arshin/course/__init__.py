"""What the notebooks are made of: exercises, quizzes, explorers and checked parameters."""

from arshin.course import require
from arshin.course.output import record, say, show_source
from arshin.course.session import start

__all__ = ["record", "require", "say", "show_source", "start"]
