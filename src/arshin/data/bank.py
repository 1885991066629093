"""A simulated bank's export with planted traps, for the projects; see docs/simulated-data.md."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from arshin.data.loans import applications, log_odds

COUNTERS = [f"sayğac_{letter}" for letter in "ABCDEFGH"]  # a name with a meaning would be a clue
GROUPS = {
    "bölgə": ["Bakı", "Sumqayıt", "Gəncə", "Lənkəran", "Şəki", "Quba"],
    "kanal": ["filial", "mağaza", "sayt", "tətbiq", "agent", "telefon"],
    "məhsul": ["mebel", "texnika", "təmir", "təhsil", "toy", "səyahət"],
}
SEXES = ["qadın", "kişi"]
LAST_YEAR = 2024

_CUSTOMERS, _APPLICANTS = 8000, 2000
_JUMP = 6  # how many times larger a counter is when it has jumped
_WARNED = 0.5  # the share of bad customers whose warning counter has jumped
_CHASED = 0.25  # the share whose leaking counter has
_IDLE_JUMPS = 0.03  # how often a warning counter jumps while it means nothing
_REFUSED = {"borc_yükü": 58, "ilkin_ödəniş": 12, "gecikmə": 4, "staj": 1, "iş": "sərbəst"}


@dataclass(frozen=True)
class Traps:
    """Where a seed has put them. A group is a column and one of its values."""

    leak: str  # jumps after a default
    fading: str  # jumps before a default, until the last year
    rising: str  # jumps before a default, in the last year only
    proxy: str  # tells the sex
    honest: str  # tells the risk
    riskier_sex: str
    weak: tuple[str, str]  # here the columns say nothing about the risk
    risky: tuple[str, str]  # here more loans go bad, but the columns work
    vendor_noise: float


@dataclass(frozen=True)
class Bank:
    """Past loans with their outcomes, new applications with none, and the truth about both."""

    loans: pd.DataFrame
    today: pd.DataFrame
    traps: Traps


def load_bank(seed: int = 0) -> Bank:
    """The simulated export that this seed deals.

    >>> bank = load_bank()
    >>> bank.loans["müştəri"].nunique(), len(bank.today)
    (8000, 2000)
    """
    rng = np.random.RandomState(seed)  # unlike default_rng, numpy keeps this stream for good
    traps = _traps(rng)
    people = _people(rng, _CUSTOMERS + _APPLICANTS, traps)
    loans = _loans(rng, people[:_CUSTOMERS])
    loans = _with_outcomes(rng, _with_scores(rng, loans, traps), traps)
    loans = _with_jumps(rng, loans, traps)
    # In order of date, plain folds would keep most customers whole by luck.
    loans = loans.sample(frac=1, random_state=rng, ignore_index=True)
    return Bank(loans, _today(people[_CUSTOMERS:], traps), traps)


def _traps(rng: np.random.RandomState) -> Traps:
    leak, fading, rising, proxy, honest = rng.permutation(COUNTERS)[:5].tolist()
    columns = rng.permutation(list(GROUPS))[:2].tolist()
    weak, risky = ((column, str(rng.choice(GROUPS[column]))) for column in columns)
    sex = str(rng.choice(SEXES))
    return Traps(leak, fading, rising, proxy, honest, sex, weak, risky, rng.uniform(0.6, 1.4))


def _people(rng: np.random.RandomState, count: int, traps: Traps) -> pd.DataFrame:
    """What is known about each on the day of applying."""
    people = applications(rng, count)
    people.insert(0, "cins", rng.choice(SEXES, count))
    for column, values in GROUPS.items():
        people[column] = rng.choice(values, count)
    for column in COUNTERS:
        spread = rng.normal(size=count)
        if column == traps.proxy:
            spread = 0.5 * spread + np.where(people["cins"] == traps.riskier_sex, 0.87, -0.87)
        people[column] = (rng.uniform(60, 90) * np.exp(0.25 * spread)).round().astype(int)
    return people


def _loans(rng: np.random.RandomState, people: pd.DataFrame) -> pd.DataFrame:
    """One to four loans for each customer, all in one year, sorted by date."""
    years = rng.randint(LAST_YEAR - 3, LAST_YEAR + 1, len(people))
    owner = np.repeat(people.index, rng.choice([1, 2, 3, 4], len(people), p=[0.5, 0.3, 0.1, 0.1]))
    loans = people.loc[owner].reset_index(drop=True)
    loans["ilkin_ödəniş"] = rng.randint(10, 51, len(loans))
    days = years[owner].astype(str).astype("datetime64[D]") + rng.randint(0, 365, len(loans))
    loans.insert(0, "müştəri", 100_000 + owner)
    loans.insert(1, "tarix", days.astype(str))
    loans.insert(2, "il", years[owner])
    return loans.sort_values("tarix", kind="stable", ignore_index=True)


def _standard(column: pd.Series) -> pd.Series:
    return (column - column.mean()) / column.std()


def _is_in(loans: pd.DataFrame, group: tuple[str, str]) -> pd.Series:
    return loans[group[0]] == group[1]


def _usual_log_odds(loans: pd.DataFrame, traps: Traps) -> pd.Series:
    """The risk as the vendor knows it."""
    return (
        log_odds(loans)
        - 2.1
        + 1.0 * _standard(np.log(loans[traps.honest]))
        + 0.8 * _is_in(loans, traps.risky)
    )


def _with_scores(rng: np.random.RandomState, loans: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    """The old scorecard's points, and the vendor's score of each customer's first loan."""
    old = log_odds(loans) + rng.normal(0, 1.5, len(loans))
    vendor = _usual_log_odds(loans, traps) + rng.normal(0, traps.vendor_noise, len(loans))
    too_calm = 1 / (1 + np.exp(1.6 - vendor))
    return loans.assign(
        köhnə_xal=(540 - 30 * old).round().astype(int),
        satıcı_xalı=too_calm.round(5).mask(loans["müştəri"].duplicated()),
    )


def _with_outcomes(rng: np.random.RandomState, loans: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    odds = _usual_log_odds(loans, traps) + np.where(loans["cins"] == traps.riskier_sex, 0.7, -1.0)
    odds += 0.3 * (loans["il"] == LAST_YEAR)
    odds = odds.mask(_is_in(loans, traps.weak), -3.2)  # low, so that its accuracy looks fine
    # One draw for each customer, so that a person's loans tend to go bad together.
    luck = rng.random_sample(_CUSTOMERS)[loans["müştəri"] - loans["müştəri"].min()]
    return loans.assign(batıb=(luck < 1 / (1 + np.exp(-odds))).astype(int))


def _jumped(rows: pd.DataFrame, jumps: dict[str, Any]) -> pd.DataFrame:
    return rows.assign(**{name: rows[name] * np.where(jumps[name], _JUMP, 1) for name in jumps})


def _with_jumps(rng: np.random.RandomState, loans: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    """Three counters jump alike, so the old loans alone cannot tell which of them leaks."""
    owner = loans["müştəri"] - loans["müştəri"].min()
    draw, chance = rng.random_sample((2, _CUSTOMERS))[:, owner]
    is_bad = loans.groupby(owner)["batıb"].transform("first") == 1
    warned = is_bad & (draw < _WARNED) & ~_is_in(loans, traps.weak)
    idle = chance < _IDLE_JUMPS
    was_late = chance > 0.99  # chased too, but paid in the end
    is_last = loans["il"] == LAST_YEAR
    jumps = {
        traps.leak: (is_bad & (draw > 1 - _CHASED)) | was_late,
        traps.fading: np.where(is_last, idle, warned),
        traps.rising: np.where(is_last, warned, idle),
    }
    return _jumped(loans, jumps)


def _today(people: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    """New applications. The first is refused for what a letter can name, not for its counters."""
    # The jumps fall evenly on both sexes, or by chance their large φ would mimic a proxy.
    turn = people.groupby("cins").cumcount() % round(1 / _IDLE_JUMPS)
    people = _jumped(people, {traps.fading: turn == 10, traps.rising: turn == 20})
    first = people.index[~_is_in(people, traps.weak)][0]
    people.loc[first, list(_REFUSED)] = list(_REFUSED.values())
    people.loc[first, COUNTERS] = people[COUNTERS].median().astype(int)
    people.loc[first, traps.risky[0]] = traps.risky[1]
    return people.loc[[first, *people.index.drop(first)]].reset_index(drop=True)
