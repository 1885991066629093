"""`arshin report`: one page about a model on the user's own table. `command` is the way in.

`task` says what is predicted, and `columns` what from. `splits` and `models` make predictions for
unseen rows, `saved` asks the user's model for them, and `evaluation` scores them. `run` joins these
into a study, and `page` tells it in the sentences of `templates/`.
"""
