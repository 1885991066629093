"""When a card comes back. A reader's history is plain JSON, the same in a file and in a browser.

{"01/always-rings": {"streak": 1, "due": "2027-01-05", "at": "2027-01-02T18:00:00Z"}}
"""

from datetime import UTC, date, datetime, timedelta
from typing import Any

History = dict[str, dict[str, Any]]

DAYS = (1, 3, 7, 21, 60)  # until a card returns: after a miss, and after each right answer in a row


def is_due(history: History, card: str, today: date) -> bool:
    """Whether the card has been met, and its day has come."""
    return card in history and history[card]["due"] <= today.isoformat()


def recorded(history: History, card: str, right: bool, now: datetime) -> History:
    """The history after an answer. `now` is in the reader's time zone, which decides the day.

    >>> recorded({}, "03.1", True, datetime(2027, 1, 2, 18, tzinfo=UTC))
    {'03.1': {'streak': 1, 'due': '2027-01-05', 'at': '2027-01-02T18:00:00Z'}}
    """
    if right and card in history and not is_due(history, card, now.date()):
        return history  # knowing it sooner says nothing about knowing it later
    streak = history.get(card, {"streak": 0})["streak"] + 1 if right else 0
    due = now.date() + timedelta(DAYS[min(streak, len(DAYS) - 1)])
    at = f"{now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return history | {card: {"streak": streak, "due": due.isoformat(), "at": at}}
