"""A simulated bank's export with planted traps, for the projects; see docs/simulated-data.md."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from arshin.data.loans import applications, log_odds

COUNTS = ["zəng_sayı", "sms_sayı", "giriş_sayı", "sorğu_sayı"]
SPENDING = ["market_xərci", "yol_xərci", "aptek_xərci", "kafe_xərci"]
GROUPS = {
    "bölgə": ["Bakı", "Sumqayıt", "Gəncə", "Lənkəran", "Şəki", "Quba"],
    "kanal": ["filial", "mağaza", "sayt", "tətbiq", "agent", "telefon"],
    "məhsul": ["mebel", "texnika", "təmir", "təhsil", "toy", "səyahət"],
}
SEXES = ["qadın", "kişi"]
LAST_YEAR = 2024

_CUSTOMERS, _APPLICANTS = 8000, 2000
_FADING = 1.4  # log-odds for each standard deviation


@dataclass(frozen=True)
class Traps:
    """Where a seed has put them. A group is a column and one of its values."""

    leak: str  # a count that goes on growing after a default
    fading: str  # an honest, strong count, which says nothing in the last year
    proxy: str  # spending that tells the sex
    honest: str  # spending that tells the risk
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
    return Bank(loans, people[_CUSTOMERS:].reset_index(drop=True), traps)


def _traps(rng: np.random.RandomState) -> Traps:
    leak, fading = rng.permutation(COUNTS)[:2].tolist()
    proxy, honest = rng.permutation(SPENDING)[:2].tolist()
    columns = rng.permutation(list(GROUPS))[:2].tolist()
    weak, risky = ((column, str(rng.choice(GROUPS[column]))) for column in columns)
    sex = str(rng.choice(SEXES))
    return Traps(leak, fading, proxy, honest, sex, weak, risky, rng.uniform(0.1, 1.0))


def _people(rng: np.random.RandomState, count: int, traps: Traps) -> pd.DataFrame:
    """What is known about each on the day of applying."""
    people = applications(rng, count)
    people.insert(0, "cins", rng.choice(SEXES, count))
    for column, values in GROUPS.items():
        people[column] = rng.choice(values, count)
    for column in COUNTS:
        people[column] = rng.poisson(rng.uniform(3, 7), count)
    for column in SPENDING:
        spread = rng.normal(size=count)
        if column == traps.proxy:
            spread = 0.65 * spread + np.where(people["cins"] == traps.riskier_sex, 0.75, -0.75)
        people[column] = (rng.uniform(60, 200) * np.exp(0.4 * spread)).round().astype(int)
    return people


def _loans(rng: np.random.RandomState, people: pd.DataFrame) -> pd.DataFrame:
    """One to four loans for each customer, all in one year, in order of date."""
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
    """The risk as an honest model could know it before the last year."""
    return (
        log_odds(loans)
        - 2.4
        + _FADING * _standard(loans[traps.fading])
        + 0.4 * _standard(loans[traps.honest])
        + 0.8 * _is_in(loans, traps.risky)
    )


def _with_scores(rng: np.random.RandomState, loans: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    """The old scorecard's points, and the vendor's score of each customer's first loan."""
    old = log_odds(loans) + rng.normal(0, 1.6, len(loans))
    vendor = _usual_log_odds(loans, traps) + rng.normal(0, traps.vendor_noise, len(loans))
    too_calm = 1 / (1 + np.exp(1.6 - vendor))
    return loans.assign(
        köhnə_xal=(540 - 30 * old).round().astype(int),
        satıcı_xalı=too_calm.round(5).mask(loans["müştəri"].duplicated()),
    )


def _with_outcomes(rng: np.random.RandomState, loans: pd.DataFrame, traps: Traps) -> pd.DataFrame:
    odds = _usual_log_odds(loans, traps) + np.where(loans["cins"] == traps.riskier_sex, 0.7, -1.0)
    odds += (loans["il"] == LAST_YEAR) * (0.7 - _FADING * _standard(loans[traps.fading]))
    odds = odds.mask(_is_in(loans, traps.weak), -2.6)
    # One draw for each customer, so that a person's loans tend to go bad together.
    luck = rng.random_sample(_CUSTOMERS)[loans["müştəri"] - loans["müştəri"].min()]
    is_bad = luck < 1 / (1 + np.exp(-odds))
    chased = is_bad & (rng.random_sample(len(loans)) < 0.35)
    leak = loans[traps.leak] + chased * (5 + rng.poisson(6, len(loans)))
    return loans.assign(**{traps.leak: leak}, batıb=is_bad.astype(int))
