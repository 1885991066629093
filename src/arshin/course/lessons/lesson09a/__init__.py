"""Lesson 09a: one split, a tree, a forest, boosting; odds and log-odds."""

from arshin.course.lessons.lesson09a.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("09a")
