"""Lesson 03: F1 against accuracy on imbalanced data."""

from arshin.course.lessons.lesson03.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("03")
