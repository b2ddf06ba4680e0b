"""The bots' job that never searches: easy moves, planned moves, hurried moves and turning the hourglass."""

import secrets
from collections.abc import Callable
from random import Random

from events.bots import choose
from events.canonical import Json
from events.table.commands import Move
from events.table.view import Log, view
from service import play
from service.bots import plans
from service.bots.timing import TURN_THE_HOURGLASS, Turn, hourglass_turner, turns
from service.sitting import Sitting
from service.store.tables import Change
from service.timeglas import Timeglas


def move_bots(timeglas: Timeglas, table_id: str) -> bool:
    sitting, now = timeglas.store.load(table_id), timeglas.clock.now()
    for turn in turns(sitting):
        move = plans.planned(timeglas, table_id, turn) if now >= turn.earliest else None
        if move is None and now >= turn.latest:
            move = chosen(sitting, turn, keep_thinking=lambda: False)
        if move is not None:
            make(timeglas, table_id, turn, move)
    if (moment := plans.patience_ends_soon(sitting, now)) is not None and now >= moment:
        turn_hourglass(timeglas, sitting)
    plans.reschedule(timeglas, table_id)
    return True


def private_dice() -> Random:
    """Unrelated to the table's seed, and never stored."""
    return Random(secrets.randbits(256))


def chosen(sitting: Sitting, turn: Turn, keep_thinking: Callable[[], bool]) -> Json:
    history, seat = sitting.history, turn.seat
    return choose(turn.level, view(history, seat), Log(history, seat), private_dice(), keep_thinking)


def make(timeglas: Timeglas, table_id: str, turn: Turn, move: Json) -> None:
    """Plays the move, unless the seat has been asked something else, or taken back, since it was chosen."""

    def decide(sitting: Sitting, now: int) -> Change | None:
        if same_turn(sitting, turn) is None:
            return None
        return Change(sitting.history.step(Move(turn.seat, move, by="bot"), now))

    play.perform(timeglas, table_id, decide)


def same_turn(sitting: Sitting, turn: Turn) -> Turn | None:
    """That turn with its times as they are now, if it is still owed."""
    return next(
        (owed for owed in turns(sitting) if (owed.seat, owed.prompt) == (turn.seat, turn.prompt)), None
    )


def turn_hourglass(timeglas: Timeglas, seen: Sitting) -> Sitting:
    """A bot turns it, if one may and the rival is still at the decision that was seen."""

    def decide(sitting: Sitting, now: int) -> Change | None:
        seat = hourglass_turner(sitting)
        if seat is None or sitting.table.prompts != seen.table.prompts:
            return None
        return Change(sitting.history.step(Move(seat, TURN_THE_HOURGLASS, by="bot"), now))

    return play.perform(timeglas, seen.id, decide)
