"""Okabe–Ito colours, which colour-blind readers can tell apart."""

BLUE = "#0072b2"
RED = "#d55e00"
GREEN = "#009e73"
ORANGE = "#e69f00"
SKY = "#56b4e9"
PURPLE = "#cc79a7"
GREY = "#8c8c8c"
PALE = "#dedede"
INK = "#222222"

# The four outcomes keep their colours through the whole course.
OUTCOME_COLOURS = {"TP": BLUE, "FP": ORANGE, "FN": RED, "TN": PALE}
