"""The shipped NHANES extract and the simulated tables."""
