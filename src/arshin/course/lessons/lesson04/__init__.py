"""Lesson 04: from scores to decisions; curves, costs and calibration."""

from arshin.course.lessons.lesson04.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("04")
