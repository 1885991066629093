"""Lesson 07: coalitions, marginal contributions and Shapley values."""

from arshin.course.lessons.lesson07.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("07")
