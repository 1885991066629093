"""What the three projects share: the bank's prices, and the report with mistakes in it."""

from typing import Any

import numpy as np

from arshin.course.step import Sign

LOSS, PROFIT = 3000, 400  # manats: a loan that goes bad, and one that is repaid
THRESHOLD = 0.12  # for a calibrated risk
CARD = 530  # the old scorecard refuses at these points and below
YEARLY = 20_000  # applications


def costs_of(is_bad: Any, is_refused: Any) -> Any:
    """What each decision cost, in manats."""
    is_refused = np.asarray(is_refused)
    return np.where(is_bad, LOSS * ~is_refused, PROFIT * is_refused)


def saving(outcomes: Any, refused: Any) -> float:
    """Manats saved on an application, against approving everyone."""
    return float(LOSS * np.mean(outcomes) - costs_of(outcomes, refused).mean())


def is_rather(answer: float, wrong: float, right: float) -> bool:
    """Whether a sum is the wrong one, even where chance has put that beside the right one.

    >>> is_rather(20.3, 20.3, 20.6), is_rather(21, 21.1, 20.6)
    (True, False)
    """
    error = abs(answer - right)
    return error > 0.01 and abs(answer - wrong) < min(0.25, error / 20)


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
        "Seçdiyiniz cümlələrin arasında düzgün olanı da var. Hər birində nəyin səhv olduğunu "
        "deyə bilərsinizmi?",
    ),
    (
        lambda answer, mistakes: set() < set(answer) < set(mistakes),
        "Seçdiyiniz cümlələr, doğrudan da, səhvdir, amma hesabatda başqa səhv də var.",
    ),
]
FLAWED_REPORT = {
    "form": "Cavab səhv cümlələrin nömrələrindən ibarət siyahıdır.",
    "right": lambda answer, mistakes: set(answer) == set(mistakes),
    "slips": _REPORT_SLIPS,
    "why": "İndi düzəlişlərinizi nümunə həlldəki şərhlərlə tutuşdurun.",
}
