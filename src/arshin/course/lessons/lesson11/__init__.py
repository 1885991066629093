"""Lesson 11: reading SHAP plots without fooling oneself."""

from arshin.course.lessons.lesson11.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("11")
