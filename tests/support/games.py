"""Games played on the pure engine, with no server."""

import hashlib
import random

from events.games import GAMES
from events.table.commands import ExpireHourglass, Move, Start
from events.table.history import History

DAWN = 1_800_000_000_000


def started(game, seats, options=None, seed=0, nonces=None):
    """A table just after the deal. `seed` is 64 hex digits, or any number to make them from."""
    rules = GAMES[game]
    seed = seed if isinstance(seed, str) else hashlib.sha256(str(seed).encode()).hexdigest()
    history = History.begin("test-table", seed, rules, seats, rules.options.load(options or {}), DAWN)
    nonces = tuple(nonces or (f"nonce{seat}" for seat in range(seats)))
    return history.after(Start(nonces, (None,) * len(nonces)), DAWN)


def moved(history, seat, move, after_ms=100):
    return history.after(Move(seat, history.table.game.moves.parse(move)), history.last.at + after_ms)


def expired(history):
    return history.after(ExpireHourglass(), history.table.hourglass_deadline)


def random_move(legal, dice):
    """Picks a kind of move first, so that the many sailings and bids do not crowd out the rest."""
    kind = dice.choice(sorted({move["type"] for move in legal}))
    if kind in ("pass", "end_turn") and dice.random() < 0.8:
        return dice.choice(legal)
    return dice.choice([move for move in legal if move["type"] == kind])


def random_game(game, seats, options=None, seed=0):
    """Yields the history after each step of a whole game, from the deal on."""
    dice = random.Random(seed)
    history = started(game, seats, options, seed)
    yield history
    while not (table := history.table).has_ended:
        if table.hourglass_deadline and dice.random() < 0.4:
            history = expired(history)
        else:
            able = [seat for seat in range(seats) if table.legal(seat)]
            seat = dice.choice(able if dice.random() < 0.2 else table.waiting_for)
            history = moved(history, seat, random_move(table.legal(seat), dice))
        yield history


def finished_game(game, seats, options=None, seed=0):
    *_, history = random_game(game, seats, options, seed)
    return history
