"""Lesson 08: Kernel SHAP, built by the learner piece by piece."""

from arshin.course.lessons.lesson08.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("08")
