"""Lesson 07a: least squares, from a line through four receipts to weighted normal equations."""

from arshin.course.lessons.lesson07a.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("07a")
