"""Lesson 03a's invented orders: the slower courier mostly gets the near ones."""

from pathlib import Path

ORDERS_FILE = str(Path(__file__).with_name("sifarisler.csv"))
