"""The Okabe–Ito colours for colour-blind readers, with a red and an orange true to their names."""

BLUE = "#0072b2"
RED = "#c1121f"
GREEN = "#009e73"
ORANGE = "#f59a1b"
SKY = "#56b4e9"
PURPLE = "#cc79a7"
GREY = "#8c8c8c"
PALE = "#dedede"
INK = "#222222"

# The four outcomes keep their colours through the whole course.
OUTCOME_COLOURS = {"TP": BLUE, "FP": ORANGE, "FN": RED, "TN": PALE}
