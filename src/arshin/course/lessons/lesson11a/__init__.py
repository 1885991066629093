"""Project 11a: explain a model, and find its leak and its proxy."""

from arshin.course.lessons.lesson11a.steps import *  # noqa: F403
