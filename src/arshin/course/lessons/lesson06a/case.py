"""What the three projects share: the bank's prices, and the report with mistakes in it."""

from typing import Any

import numpy as np

from arshin.course.step import Sign

LOSS, PROFIT = 3000, 400  # manats: a loan that goes bad, and one that is repaid
THRESHOLD = 0.12  # for a calibrated risk
YEARLY = 20_000  # applications


def costs_of(is_bad: Any, is_refused: Any) -> Any:
    """What each decision cost, in manats."""
    is_refused = np.asarray(is_refused)
    return np.where(is_bad, LOSS * ~is_refused, PROFIT * is_refused)


def saving_of(is_bad: Any, risk: Any, threshold: float = THRESHOLD) -> float:
    """Manats saved on an application, against approving everyone."""
    return float(LOSS * np.mean(is_bad) - costs_of(is_bad, np.asarray(risk) >= threshold).mean())


def manats(amount: float) -> str:
    """A sum as a memo gives it.

    >>> manats(20.4), manats(-412_345), manats(1_148_000)
    ('20 manat', '-412 min manat', '1.1 milyon manat')
    """
    if abs(amount) >= 1e6:
        return f"{amount / 1e6:.1f} milyon manat"
    return f"{amount / 1000:z.0f} min manat" if abs(amount) >= 10_000 else f"{amount:z.0f} manat"


_REPORT_SLIPS: list[Sign] = [
    (
        lambda answer, mistakes: set(map(int, answer)) - set(mistakes) != set(),
        "Saydıqlarınızın arasında düzgün cümlə də var. Hər biri üçün səhvin adını deyə bilirsiniz?",
    ),
    (
        lambda answer, mistakes: set() < set(answer) < set(mistakes),
        "Saydığınız cümlələr doğrudan səhvdir, amma hesabatda başqa səhv də var.",
    ),
]
FLAWED_REPORT = {
    "form": "Cavab səhv cümlələrin nömrələrindən ibarət siyahıdır.",
    "right": lambda answer, mistakes: set(answer) == set(mistakes),
    "slips": _REPORT_SLIPS,
    "why": "İndi həmin cümlələri düzəldin. Düzəlişlərinizi nümunə həllin şərhləri ilə tutuşdurun.",
}
