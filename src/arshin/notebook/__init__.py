"""Reading, writing, executing and rerunning notebooks."""
