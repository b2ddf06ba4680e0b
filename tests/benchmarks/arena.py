"""Whole games between players that see only their seat's view and log, with no server.

A player is a function of (view, log, dice) that returns a move.
"""

from dataclasses import dataclass
from itertools import count
from math import sqrt
from random import Random

from events.bots import choose
from events.table.view import Log, view
from tests.support.games import moved, started

EXTRA_RULES = {"contracts": True, "shifting_demand": True}


def polls(limit):
    """A `keep_thinking` that says yes so many times. A bot asks every few milliseconds."""
    asked = count()
    return lambda: limit is None or next(asked) < limit


def bot(level):
    return lambda view, log, dice: choose(level, view, log, dice, polls(None))


gentle, easy, medium = bot("gentle"), bot("easy"), bot("medium")


def strong(limit):
    """The strong bot, cut to so many polls a move; None leaves it to stop by itself."""
    return lambda view, log, dice: choose("strong", view, log, dice, polls(limit))


def asked(player, history, dice, seat=None):
    seat = history.table.waiting_for[0] if seat is None else seat
    return player(view(history, seat), Log(history, seat), dice)


def played_on(history, players, dice):
    """Yields the history after each move, to the end of the game."""
    while not history.table.has_ended:
        seat = history.table.waiting_for[0]
        history = moved(history, seat, asked(players[seat], history, dice))
        yield history


def played(game, players, seed, options=None):
    *_, history = played_on(started(game, len(players), options, seed), players, Random(seed))
    return history


@dataclass
class Record:
    games: int = 0
    wins: float = 0
    """A shared win is divided among the winners."""
    lead: float = 0
    """Points ahead of the average rival, over all games."""

    @property
    def rate(self):
        return self.wins / self.games

    @property
    def interval(self):
        """Wilson's 95% interval."""
        spread = 1.96**2 / self.games
        half = sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4)
        return max(0, (self.rate + spread / 2 - half) / (1 + spread)), (self.rate + spread / 2 + half) / (
            1 + spread
        )

    def __str__(self):
        low, high = self.interval
        return f"{self.games} | {self.rate:.1%} | {low:.0%}–{high:.0%} | {self.lead / self.games:+.1f}"


def match(game, seats, player, rival, games, first_seed=0, options=None):
    """One player against a table of rivals. It takes each seat in turn, and every game has a new deal."""
    record = Record()
    for number in range(games):
        seat = number % seats
        players = [player if other == seat else rival for other in range(seats)]
        result = played(game, players, first_seed + number, options).table.result
        record.games += 1
        record.wins += (seat in result.winners) / len(result.winners)
        record.lead += (seats * result.scores[seat] - sum(result.scores)) / (seats - 1)
    return record
