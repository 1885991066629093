"""Lesson 10: Tree SHAP, from one leaf to an ensemble. The solutions are `arshin.shapley.leaf`."""

from arshin.course.lessons.lesson10.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("10")
