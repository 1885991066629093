"""Lesson 03b: fitting, logistic regression, overfitting, and the three sets of rows."""

from arshin.course.lessons.lesson03b.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("03b")
