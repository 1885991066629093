"""Project 06a: audit a vendor's scores."""

from arshin.course.lessons.lesson06a.steps import *  # noqa: F403
