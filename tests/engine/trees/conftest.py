"""Shared data, and answers found by enumerating every coalition with no code from the package."""

from itertools import permutations
from math import comb
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from arshin.engine.trees import routes


def coalitions(n_features):
    return (np.arange(2**n_features)[:, None] >> np.arange(n_features) & 1).astype(bool)


def shapley(worth):
    """Shapley values from the worth of each coalition, listed as `coalitions` lists them."""
    m = len(worth).bit_length() - 1
    phi = []
    for i in range(m):
        without = np.flatnonzero(~coalitions(m)[:, i])
        weights = [1 / (m * comb(m - 1, int(s).bit_count())) for s in without]
        phi.append(np.dot(weights, worth[without + 2**i] - worth[without]))
    return np.array(phi)


def interactions(worth):
    """Half of the Shapley interaction index for each pair, and the rest on the diagonal."""
    m = len(worth).bit_length() - 1
    pairs = np.zeros((m, m, *worth.shape[1:]))
    for i, j in permutations(range(m), 2):
        S = np.flatnonzero(~coalitions(m)[:, [i, j]].any(axis=1))
        weights = [1 / (2 * (m - 1) * comb(m - 2, int(s).bit_count())) for s in S]
        together = worth[S + 2**i + 2**j] - worth[S + 2**i] - worth[S + 2**j] + worth[S]
        pairs[i, j] = np.dot(weights, together)
    pairs[range(m), range(m)] = shapley(worth) - pairs.sum(axis=1)
    return pairs


def of_players(worth, players, n_players):
    """The game in which a player brings all of its columns."""
    return worth[coalitions(n_players)[:, players] @ 2 ** np.arange(len(players))]


def interventional(predict, X, background):
    """The model itself is called on every mixture of a row and a background row."""
    n, m = X.shape
    source = np.where(
        coalitions(m)[:, None],
        np.arange(n)[:, None, None, None],
        n + np.arange(len(background))[:, None],
    ).reshape(-1, m)
    if isinstance(X, pd.DataFrame):
        both = pd.concat([X, background])
        mixed = pd.DataFrame({c: both[c].array.take(source[:, j]) for j, c in enumerate(both)})
    else:
        mixed = np.take_along_axis(np.vstack([X, background]), source, axis=0)
    outputs = np.asarray(predict(mixed), dtype=float)
    return outputs.reshape(n, 2**m, len(background), *outputs.shape[1:]).mean(axis=2)


def path_dependent(estimator, X, root=0):
    """For a scikit-learn tree: follow the row on known features and the cover on the others."""
    tree, known = estimator.tree_, coalitions(X.shape[1])

    def worth(x, node):
        left, right = tree.children_left[node], tree.children_right[node]
        if left < 0:
            return tree.value[node].ravel()
        j, cover = tree.feature[node], tree.weighted_n_node_samples
        goes_left = (
            tree.missing_go_to_left[node] if np.isnan(x[j]) else x[j] <= tree.threshold[node]
        )
        share = np.where(known[:, [j]], goes_left, cover[left] / cover[node])
        return share * worth(x, left) + (1 - share) * worth(x, right)

    return np.array(
        [worth(x, root) + np.zeros((len(known), 1)) for x in np.float32(X).astype(float)]
    )


@pytest.fixture(params=["few rows", "many rows"])
def route(request, monkeypatch):
    """Take the routes meant for few rows or those for many, whatever the sizes."""
    monkeypatch.setattr(routes, "MAX_SWEEPS", np.inf if request.param == "few rows" else 0)
    monkeypatch.setattr(routes, "_few_pairs", lambda *sizes: request.param == "few rows")


@pytest.fixture
def brute_force():
    return lambda *game: np.array([shapley(worth) for worth in interventional(*game)])


@pytest.fixture
def brute_force_paths():
    return lambda *game, **at: np.array([shapley(worth) for worth in path_dependent(*game, **at)])


@pytest.fixture
def games():
    parts = [interventional, path_dependent, of_players, shapley, interactions]
    return SimpleNamespace(**{part.__name__: part for part in parts})


@pytest.fixture(scope="session")
def numeric():
    """Five features, and a target for each task."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 5))
    y = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + (X[:, 3] > 0) + 0.3 * rng.normal(size=400)
    return X, {"regression": y, "binary": (y > 0.5) * 1, "multi": np.digitize(y, [0, 1])}


@pytest.fixture(scope="session")
def gappy(numeric):
    """The same with zeros and missing values, except in the last column."""
    X, targets = numeric
    draw = np.random.default_rng(1).random(X.shape) + np.array([0, 0, 0, 0, 1])
    return np.where(draw < 0.15, np.nan, np.where(draw < 0.3, 0, X)), targets


@pytest.fixture(scope="session")
def towns():
    """A table with text and number categories, missing values and a space in a name."""
    rng = np.random.default_rng(2)
    town = rng.choice(["Şəki", "Bakı", "Gəncə", "Quba", "İmişli", None], 600)
    X = pd.DataFrame(
        {
            "ev sahəsi": np.where(rng.random(600) < 0.1, np.nan, rng.normal(size=600)),
            "şəhər": pd.Categorical(town),
            "yaş": rng.integers(0, 60, 600),
            "mərtəbə": pd.Categorical(rng.choice(np.arange(1, 80, 2), 600)),
        }
    )
    y = 2 * X["şəhər"].isin(["Bakı", "Şəki"]) * X["ev sahəsi"].fillna(1) + X["yaş"] / 30
    return X, y + (X["mərtəbə"].astype(int) % 3 == 0) + X["şəhər"].isna()


@pytest.fixture
def around():
    """Rows that sit on each threshold, and one float32 and one float64 step to either side."""

    def rows(X, features, thresholds):
        near = [np.asarray(thresholds, dtype=kind) for kind in (np.float32, np.float64)]
        near += [np.nextafter(t, t.dtype.type(way)) for t in near for way in (-np.inf, np.inf)]
        values = np.concatenate(near)
        made = np.resize(X, (len(values), X.shape[1]))
        made[np.arange(len(values)), np.tile(features, len(near))] = values
        return made

    return rows
