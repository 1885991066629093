"""The shipped NHANES extract, and reading a user's own table."""
