"""Lesson 15: Pipelines, what-if curves and the reasons for one decision."""

from arshin.course.lessons.lesson15.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("15")
