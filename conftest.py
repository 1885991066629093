import os

# The tests already use every core, and OpenMP's waiting threads would only spin against them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
