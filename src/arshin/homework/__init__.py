"""Homework on each student's own numbers: setting it, and marking it without running it."""
