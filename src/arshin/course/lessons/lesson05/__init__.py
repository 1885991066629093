"""Lesson 05: many classes, and the macro, weighted and micro averages."""

from arshin.course.lessons.lesson05.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("05")
