"""Lesson 09: the background, the number of coalitions, and pairing."""

from arshin.course.lessons.lesson09.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("09")
