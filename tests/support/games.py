"""Games played on the pure engine, with no server."""

import hashlib
import random
from itertools import product

from events.games import GAMES
from events.table.commands import (
    Abandon,
    ExpireHourglass,
    GiveTimeBack,
    HandOver,
    Move,
    Pause,
    ReissueLink,
    Resign,
    Restore,
    Resume,
    ReverseExpiry,
    Start,
    Undo,
)
from events.table.history import History
from events.table.pausing import is_unattended
from events.table.timers import CLOCK_MOVES, OUTAGE_MS, can_give_back, overdue

DAWN = 1_800_000_000_000


def seed_from(anything):
    return hashlib.sha256(str(anything).encode()).hexdigest()


def started(game, seats, options=None, seed=0, nonces=None, at=DAWN):
    """A table just after the deal. `seed` is 64 hex digits, or any number to make them from."""
    rules = GAMES[game]
    seed = seed if isinstance(seed, str) else seed_from(seed)
    history = History.begin("test-table", seed, rules, seats, rules.options.load(options or {}), at)
    nonces = tuple(nonces or (f"nonce{seat}" for seat in range(seats)))
    return history.after(Start(nonces, (None,) * len(nonces)), at)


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


def every_table():
    """Each game at each player count, with each of its options on and off."""
    for seats in (3, 4, 5):
        for shifting_demand, contracts in product((False, True), repeat=2):
            yield "mare-balticum", seats, {"shifting_demand": shifting_demand, "contracts": contracts}
    for seats in (2, 3, 4):
        for seconds in (None, 1, 15):
            yield "blackrock-city", seats, {"hourglass_seconds": seconds}


def branch_of(history, seq, seed=0):
    """A started table that begins at that event's position."""
    table, secret = history.until(seq).table, seed_from(f"branch{seed}")
    game, seats, now = table.game, len(table.nonces), history.last.at
    branch = History.begin("test-branch", secret, game, seats, table.options, now, table.as_branch)
    return branch.after(Start(("",) * seats, (None,) * seats), branch.last.at)


def eventful_ending(history, dice, pauses=False):
    """Plays on to the end with all that can befall a table: undo, timers, outages, bots and rulings.

    With `pauses` it is also paused and given time back, which makes its record one of version 2.
    """
    now = history.last.at
    while not (table := history.table).has_ended:
        if pauses and (interruption := _interruption(table, now, dice)):
            history = history.after(*interruption)
            now = history.last.at
            continue
        now += dice.randrange(300)
        if table.next_deadline and dice.random() < (0.3 if table.hourglass_deadline else 0.03):
            now = max(now, table.next_deadline[0] + dice.choice([0, 0, 212, OUTAGE_MS, OUTAGE_MS + 1]))
        due = overdue(table, now)
        if due in (None, CLOCK_MOVES):
            due = (due is None and _incident(table, dice)) or _any_move(table, dice, by_clock=bool(due))
        history = history.after(due, now)
    return history


def _interruption(table, now, dice):
    """A command and its time, or None."""
    luck, later = dice.random(), now + dice.choice([1, 1500, 90_000])
    if table.pause:
        seat = table.waiting_for[0]
        if not table.is_halted and luck < 0.2:
            return Pause("asked"), later
        if not table.is_halted and luck < 0.6 and not table.bots[seat]:
            return Move(seat, random_move(table.legal(seat), dice)), later
        return Resume(), later
    if overdue(table, now):
        return None
    if table.turn_deadline and (luck < 0.03 or (table.timed_out | table.timing_out and luck < 0.8)):
        if overdue(table, then := table.turn_deadline) == CLOCK_MOVES:
            return Pause("unattended") if is_unattended(table) else _any_move(table, dice, True), then
    elif luck > (0.8 if table.hourglass_deadline else 0.98):
        return Resume() if table.pause_waits else Pause("asked"), now
    elif 0.5 < luck < 0.53 and can_give_back(table, now, later, later):
        return GiveTimeBack(now, later), later
    return None


def _any_move(table, dice, by_clock):
    seat = dice.choice(table.waiting_for)
    if not by_clock and dice.random() < 0.25:
        rival = dice.randrange(len(table.nonces))
        seat = rival if table.legal(rival) else seat
    by = "clock" if by_clock else "bot" if table.bots[seat] else "player"
    return Move(seat, random_move(table.legal(seat), dice), by)


def _incident(table, dice):
    luck, seat = dice.random(), dice.randrange(len(table.nonces))
    if luck < 0.15 and table.can_undo(seat):
        return Undo(seat)
    if luck < 0.15 and table.expiries:
        return ReverseExpiry(dice.choice(sorted(table.expiries)))
    if luck < 0.02 and seat not in table.resigned:
        bot = None if table.bots[seat] else dice.choice(["easy", "strong"])
        return Resign(seat) if luck < 0.002 else HandOver(seat, bot, by_host=luck < 0.01)
    if luck > 0.995:
        return Abandon("agreed") if luck > 0.999 else dice.choice([ReissueLink(seat), Restore()])
    return None


def eventful_game(game, seats, options=None, seed=0, pauses=False):
    dice = random.Random(seed)
    options = {"turn_seconds": dice.choice([None, 2, 60]), **(options or {})}
    return eventful_ending(started(game, seats, options, seed), dice, pauses)
