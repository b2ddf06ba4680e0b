"""Records as long as the limits allow."""

import random
from functools import cache

from events.table.commands import HandOver
from tests.support.games import eventful_ending, started
from tests.support.records import record_of


@cache
def long_game(events):
    """Mare Balticum, where a seat goes to a bot and back again and again."""
    history = started("mare-balticum", 4)
    while history.last.seq < events - 200:
        bot = None if history.table.bots[0] else "easy"
        history = history.after(HandOver(0, bot, by_host=False), history.last.at + 100)
    return eventful_ending(history, random.Random(0))


def long_record(events, notes=0, length=200):
    """With notes of that length, spread over the game."""
    history = long_game(events)
    spread = (1 + number * history.last.seq // notes for number in range(notes))
    words = ("Ann should have sailed to Visby. " * length)[:length]
    return record_of(history, [{"seq": seq, "text": words, "id": f"n{n}"} for n, seq in enumerate(spread)])
