"""Reruns, reports and exports of the lessons."""
