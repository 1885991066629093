"""Lesson 00: a first exercise, slider and quiz."""

from arshin.course.lessons.lesson00.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("00")
