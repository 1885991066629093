"""A model's metrics and their intervals: labels on one counting core, numbers on mean losses."""
