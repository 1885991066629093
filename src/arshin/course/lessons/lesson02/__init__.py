"""Lesson 02: the three means, and F1 as the harmonic one."""

from arshin.course.lessons.lesson02.exercises import *  # noqa: F403
from arshin.course.quiz import quiz_of

quiz = quiz_of("02")
