"""Lesson 12: the whole path on the learner's own table."""

from arshin.course.lessons.lesson12.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("12")
