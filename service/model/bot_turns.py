"""When a table's bots act. It follows from the table alone, so a crash loses nothing."""

from dataclasses import dataclass
from random import Random

from events.canonical import Json
from events.table.facts import BotLevel
from events.table.timers import length_ms
from service.model.stored_table import StoredTable

THINKING_MS = 900
"""A strong bot has moved by then, whether or not its search got a turn."""
HURRIED_MS = 150
"""How long a search has to give up its best move once the hourglass is turned."""
BEFORE_THE_CLOCK_MS = 400
PATIENCE_MS = (15_000, 30_000)
IMPATIENT_TURNS = 0.5
ASKS_AGAIN = (
    "SeatHandedOver",
    "PlayerResigned",
    "TimerRestarted",
    "TimeGivenBack",
    "TableResumed",
    "TableRestored",
)
TURN_THE_HOURGLASS: Json = {"type": "hourglass"}


@dataclass(frozen=True)
class Turn:
    """A decision that a bot owes. The times are the server's."""

    seat: int
    level: BotLevel
    prompt: str
    asked: int
    earliest: int
    latest: int


def turns(stored: StoredTable) -> list[Turn]:
    bots = stored.table.bots
    waiting = stored.table.waiting_for if any(bots) and not stored.table.pause else ()
    return [_turn(stored, seat, level) for seat in waiting if (level := bots[seat])]


def _turn(stored: StoredTable, seat: int, level: BotLevel) -> Turn:
    table, asked = stored.table, _asked(stored, seat)
    earliest = asked + table.options["bot_pause_ms"]
    latest = max(earliest, asked + THINKING_MS) if level == "strong" else earliest
    if table.hourglass_deadline is not None:
        earliest = table.hourglass_deadline - length_ms(table, "hourglass")
        latest = min(latest, earliest + (HURRIED_MS if level == "strong" else 0))
    if table.turn_deadline is not None:
        latest = min(latest, table.turn_deadline - BEFORE_THE_CLOCK_MS)
    return Turn(seat, level, table.prompt(seat), asked, min(earliest, latest), latest)


def _asked(stored: StoredTable, seat: int) -> int:
    """A rival's token does not restart the wait, so bots that choose together pause together."""
    history = stored.history
    if history.last.type in ASKS_AGAIN:
        return history.last.at
    return history.events[history.table.prompts[seat] - 1].at


def hourglass_turner(stored: StoredTable) -> int | None:
    """A bot that could turn the hourglass on a person now."""
    table = stored.table
    if not table.game.hourglass or not any(table.bots) or table.pause:
        return None
    if any(table.bots[seat] for seat in table.waiting_for):
        return None
    rivals = (seat for seat, bot in enumerate(table.bots) if bot and seat not in table.resigned)
    return next((seat for seat in rivals if TURN_THE_HOURGLASS in table.legal(seat)), None)


def patience_ends(stored: StoredTable) -> int | None:
    """When a bot turns the hourglass on this turn, if it is one of those on which it does."""
    if stored.roster.kind == "tour" or hourglass_turner(stored) is None:
        return None
    seat = stored.table.waiting_for[0]
    # Seeded from the log, since every process must come to the same time.
    dice = Random(stored.history.events[stored.table.prompts[seat] - 1].hash)
    return _asked(stored, seat) + dice.randint(*PATIENCE_MS) if dice.random() < IMPATIENT_TURNS else None


def next_move(stored: StoredTable) -> int | None:
    if not any(stored.table.bots):
        return None
    return min((turn.latest for turn in turns(stored)), default=None) or patience_ends(stored)


def next_search(stored: StoredTable) -> int | None:
    """A search begins at once, during the pause."""
    if "strong" not in stored.table.bots:
        return None
    return min((turn.asked for turn in turns(stored) if turn.level == "strong"), default=None)
