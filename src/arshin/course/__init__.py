"""What the notebooks are made of: exercises, quizzes, explorers and checked parameters."""

from arshin.course import require
from arshin.course.output import record, say

__all__ = ["record", "require", "say"]
