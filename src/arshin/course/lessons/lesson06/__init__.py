"""Lesson 06: intervals, two models on the same rows, cross-validation and leakage."""

from arshin.course.lessons.lesson06.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("06")
