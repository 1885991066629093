"""Lesson 01: the confusion matrix, precision, recall and accuracy."""

from arshin.course.lessons.lesson01.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("01")
