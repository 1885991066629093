"""The steps of `arshin report`, which the notebook `report.ipynb` calls.

`task` says what is predicted, `columns` what from, `splits` and `models` make predictions for
unseen rows, and `measure` scores them. `run` joins these; `verdict`, `charts` and `page` tell it.
"""

# Keys of an output's metadata, which the command writes to files.
FIGURES_KEY, REASONS_KEY = "arshin_figures", "arshin_reasons"
