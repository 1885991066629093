"""The forest of projects 11a and 16: its encoder, its risks and an independent estimate of φ."""

from typing import Any

import numpy as np

WORDS = ["iş", "bölgə", "kanal", "məhsul"]


def new_encoder() -> Any:
    """As the notebooks define it."""
    from sklearn.compose import ColumnTransformer
    from sklearn.preprocessing import OneHotEncoder

    lamps = ("lampalar", OneHotEncoder(sparse_output=False), WORDS)
    encoder = ColumnTransformer([lamps], remainder="passthrough", verbose_feature_names_out=False)
    return encoder.set_output(transform="pandas")


def risks_of(model: Any, rows: Any) -> Any:
    """The chance of going bad, from the columns that the model was fitted on."""
    return model.predict_proba(rows[list(model.feature_names_in_)])[:, 1]


def sampled_shares(model: Any, applicant: Any, background: Any) -> Any:
    """Shapley values of one row by its own columns, from four orders for each background row."""
    import pandas as pd

    count = background.shape[1]
    places = np.random.default_rng(0).random((2 * len(background), count)).argsort(axis=1)
    places = np.vstack([places, count - 1 - places])  # each order is also walked backwards
    is_known = places[:, None, :] < np.arange(count + 1)[:, None]  # order, stage, column
    mixed = {
        name: np.where(
            is_known[:, :, j], applicant[name].item(), np.tile(background[name], 4)[:, None]
        ).ravel()
        for j, name in enumerate(background)
    }
    rises = np.diff(risks_of(model, pd.DataFrame(mixed)).reshape(len(places), -1))
    return pd.Series(np.take_along_axis(rises, places, axis=1).mean(axis=0), background.columns)


def column_of(name: str) -> str:
    """The table's column from which a column of the forest was made.

    >>> column_of("iş_özəl"), column_of("lampalar__iş_özəl"), column_of("borc_yükü")
    ('iş', 'iş', 'borc_yükü')
    """
    name = name.rpartition("__")[2]
    head = name.partition("_")[0]
    return head if head in WORDS else name
