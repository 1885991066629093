"""Simulated loans, and the rule behind them; see docs/simulated-data.md."""

import numpy as np
import pandas as pd

JOBS = {"dövlət": -0.4, "özəl": 0.0, "sərbəst": 0.6}  # in log-odds

_ROWS = 2000


def log_odds(loans: pd.DataFrame) -> pd.Series:
    """The rule: how each of the five columns moves the log-odds that a loan goes bad."""
    return (
        -2.0
        + 0.06 * (loans["borc_yükü"] - 35)
        - 0.04 * (loans["ilkin_ödəniş"] - 30)
        + 0.6 * loans["gecikmə"]
        - 0.08 * (loans["staj"] - 8)
        + loans["iş"].map(JOBS).astype(float)
    )


def true_risk(loans: pd.DataFrame) -> pd.Series:
    """The chance with which each loan of `load_loans` was made to go bad."""
    return 1 / (1 + np.exp(-log_odds(loans)))


def applications(rng: np.random.RandomState, rows: int) -> pd.DataFrame:
    """The five columns of the rule, drawn independently."""
    return pd.DataFrame(
        {
            "borc_yükü": rng.randint(10, 61, rows),
            "ilkin_ödəniş": rng.randint(10, 51, rows),
            "gecikmə": rng.choice(5, rows, p=[0.6, 0.2, 0.1, 0.06, 0.04]),
            "staj": rng.randint(0, 21, rows),
            "iş": rng.choice(list(JOBS), rows, p=[0.35, 0.45, 0.2]),
        }
    )


def load_loans() -> tuple[pd.DataFrame, pd.Series]:
    """What 2,000 simulated applications said, and 1 where the loan went bad, else 0.

    >>> X, y = load_loans()
    >>> X.columns.tolist(), y.name
    (['borc_yükü', 'ilkin_ödəniş', 'gecikmə', 'staj', 'iş'], 'batıb')
    """
    rng = np.random.RandomState(0)  # unlike default_rng, numpy keeps this stream for good
    loans = applications(rng, _ROWS)
    return loans, (true_risk(loans) > rng.random_sample(_ROWS)).astype(int).rename("batıb")
