import numpy as np
import pandas as pd
import pytest

from arshin.report.choices import Choices
from arshin.report.run import study_table


class Tables:
    """Tables whose truth is known, from one seed. The target is `y`."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)

    def noise(self, rows=240):
        table = pd.DataFrame(self.random.normal(size=(rows, 3)), columns=["a", "b", "c"])
        return table.assign(y=self.random.integers(0, 2, rows))

    def signal(self, rows=400):
        table = self.noise(rows)
        return table.assign(y=(table.a + table.b + 1.5 * self.random.normal(size=rows) > 1) * 1)

    def people(self, people=40, visits=6):
        """A coin toss for each person, under an id that nothing gives away."""
        table = self.noise(people).assign(kart=self.random.choice(10**6, people, replace=False))
        table = table.loc[table.index.repeat(visits)].reset_index(drop=True)
        table[["a", "b", "c"]] += self.random.normal(0, 0.1, (len(table), 3))
        return table

    def copies(self, rows=160):
        """Noise whose smaller class was oversampled."""
        table = self.noise(rows).assign(y=(np.arange(rows) % 5 == 0) * 1)
        return pd.concat([table, *[table[table.y == 1]] * 3], ignore_index=True)

    def drift(self, rows=300):
        """Unrelated random walks."""
        walks = self.random.normal(size=(rows, 4)).cumsum(axis=0)
        days = pd.date_range("2019-03-01", periods=rows, freq="W")
        return pd.DataFrame(walks, columns=["a", "b", "c", "y"]).assign(gün=days)


@pytest.fixture
def tables():
    return Tables


@pytest.fixture
def table():
    """Three features, of which a and b matter, and a target of 0 and 1."""
    return Tables(0).signal()


@pytest.fixture
def study():
    return lambda table, target="y", **choices: study_table(table, Choices(target, **choices))
