"""The steps of `arshin report`, which the notebook `report.ipynb` calls.

`task` says what is predicted, and `columns` what from. `splits` and `models` make predictions for
unseen rows, and `evaluation` scores them. `run` joins these; `verdict` and `page` tell the result.
"""

# Keys of an output's metadata, which the command writes to files.
FIGURES_KEY, REASONS_KEY = "arshin_figures", "arshin_reasons"
