"""Simulated sales of Baku flats, and the rule behind them; see docs/simulated-data.md."""

import numpy as np
import pandas as pd

# Every effect is in manats per square metre.
DISTRICTS = {
    "Səbail": 3000,
    "Nəsimi": 2300,
    "Yasamal": 2000,
    "Xətai": 1800,
    "Binəqədi": 1500,
    "Sabunçu": 1100,
}
REPAIRS = {"təmirsiz": -200, "orta": 0, "əla": 300}
PER_MINUTE_TO_METRO, FARTHEST_WALK = -15, 20
PER_FLOOR_WITH_LIFT, PER_FLOOR_WITHOUT_LIFT = 40, -60
PER_YEAR, FIRST_DAY = 200, "2021-01-01"

_ROWS, _DAYS, _NOISE = 4000, 1461, 0.07
_GAPS = {"metro": 0.08, "təmir": 0.05}


def true_effects(flats: pd.DataFrame) -> pd.DataFrame:
    """The terms whose sum is the expected price of a square metre. A gap gives a gap.

    >>> true_effects(load_flats()).columns.tolist()
    ['rayon', 'təmir', 'metro', 'mərtəbə və lift', 'tarix']
    """
    per_floor = flats["lift"].map({"var": PER_FLOOR_WITH_LIFT, "yox": PER_FLOOR_WITHOUT_LIFT})
    years = (flats["tarix"] - pd.Timestamp(FIRST_DAY)).dt.days / 365.25
    terms = {
        "rayon": flats["rayon"].map(DISTRICTS),
        "təmir": flats["təmir"].map(REPAIRS),
        "metro": PER_MINUTE_TO_METRO * flats["metro"].clip(upper=FARTHEST_WALK),
        "mərtəbə və lift": per_floor * (flats["mərtəbə"] - 1),
        "tarix": PER_YEAR * years,
    }
    return pd.DataFrame(terms, dtype=float)


def load_flats(*, gaps: bool = True) -> pd.DataFrame:
    """4,000 simulated sales by date, priced in thousands of manats. `gaps=False` hides no value.

    >>> load_flats().columns.tolist()
    ['tarix', 'rayon', 'sahə', 'mərtəbə', 'lift', 'metro', 'təmir', 'qapı', 'qiymət']
    """
    rng = np.random.RandomState(0)  # unlike default_rng, numpy keeps this stream for good
    days = np.sort(rng.randint(_DAYS, size=_ROWS))
    flats = pd.DataFrame(
        {
            "tarix": pd.Timestamp(FIRST_DAY) + pd.to_timedelta(days, unit="D"),
            "rayon": rng.choice(list(DISTRICTS), _ROWS, p=[0.1, 0.15, 0.2, 0.2, 0.2, 0.15]),
            "sahə": np.rint(25 + rng.lognormal(np.log(45), 0.65, _ROWS)).astype(int),
            "mərtəbə": rng.randint(1, 10, _ROWS),
            "lift": rng.choice(["var", "yox"], _ROWS, p=[0.6, 0.4]),
            "metro": rng.randint(1, 41, _ROWS).astype(float),
            "təmir": rng.choice(list(REPAIRS), _ROWS, p=[0.2, 0.5, 0.3]),
            "qapı": rng.choice(["ağ", "qara", "qəhvəyi"], _ROWS),
        }
    )
    haggling = rng.lognormal(-(_NOISE**2) / 2, _NOISE, _ROWS)  # its mean is 1
    flats["qiymət"] = (flats["sahə"] * true_effects(flats).sum(axis=1) * haggling / 1000).round(1)
    for column, share in _GAPS.items() if gaps else ():
        flats[column] = flats[column].mask(rng.random_sample(_ROWS) < share)
    return flats
