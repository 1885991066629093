"""Lesson 13: the errors of a model that predicts a number."""

from arshin.course.lessons.lesson13.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("13")
