"""The forest of projects 11a and 16: its recipe, its risks and an independent estimate of φ."""

from typing import Any

import numpy as np

from arshin.course.step import Sign, near

WORDS = ["iş", "bölgə", "kanal", "məhsul"]


def new_recipe() -> Any:
    """As the notebooks define it."""
    from sklearn.compose import ColumnTransformer
    from sklearn.preprocessing import OneHotEncoder

    lamps = ("lampalar", OneHotEncoder(sparse_output=False), WORDS)
    recipe = ColumnTransformer([lamps], remainder="passthrough", verbose_feature_names_out=False)
    return recipe.set_output(transform="pandas")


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


def _total(shares: Any) -> float:
    return float(sum(dict(shares).values()))


def _is_each_near(answer: Any, sampled: Any, within: float) -> bool:
    return bool(near([answer[name] for name in sampled.index], sampled, within).all())


def are_shares(answer: Any, sampled: Any, within: float) -> bool:
    """Whether each φ is near its estimate. Their sum is exact, so it tells the background."""
    return _is_each_near(answer, sampled, within) and near(_total(answer), sampled.sum(), 0.0003)


def share_slips(about_background: str) -> list[Sign]:
    """How one row's φ go wrong. The project must give `sampled`."""
    return [
        (
            lambda answer: _names_a_lamp(dict(answer)),
            "Bunlar lampaların paylarıdır. Bir sütunun bütün lampalarını, sönülü olanları da, "
            "toplayın.",
        ),
        (
            lambda answer, sampled: near(-_total(answer), sampled.sum(), 0.03),
            "İşarələr tərsdir: siz «qaytaracaq» sinfini izah etmisiniz. Batma 1 nömrəli sinifdir.",
        ),
        (
            lambda answer, sampled: abs(_total(answer)) > 3 * abs(sampled.sum()),
            "Paylar çox böyükdür. Onlar log-odds və ya faizlə yox, ehtimal şkalasında olmalıdır.",
        ),
        (
            lambda answer, sampled: _is_each_near(answer, sampled, 0.08),
            "Yaxındır, amma payların cəmi müştərinin riski ilə fonun orta riskinin fərqini vermir. "
            f"{about_background} Bütün payları yuvarlaqlaşdırmadan toplamısınızmı?",
        ),
    ]


def _names_a_lamp(names: Any) -> bool:
    """Whether a one-hot column stands where a column of the table should."""
    return any(name.startswith(f"{word}_") for name in names for word in WORDS)
