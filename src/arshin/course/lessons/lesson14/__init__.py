"""Lesson 14: errors by subgroup, fairness measures, and splits by person and by time."""

from arshin.course.lessons.lesson14.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("14")
