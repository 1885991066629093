"""Lesson 03a: the numpy and pandas that the later lessons use."""

from arshin.course.lessons.lesson03a.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("03a")
