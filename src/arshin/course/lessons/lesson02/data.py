"""The thresholds that lesson 02 tries for each measurement."""

LIMITS = {"bel": range(62, 131), "bki": range(14, 43), "yaş": range(20, 81)}
