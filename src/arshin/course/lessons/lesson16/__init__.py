"""Project 16: test a model strictly, and advise the board."""

from arshin.course.lessons.lesson16.steps import *  # noqa: F403
