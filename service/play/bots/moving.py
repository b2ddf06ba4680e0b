"""The bots' job that never searches: easy moves, planned moves, hurried moves and turning the hourglass."""

import secrets
from collections.abc import Callable
from random import Random

from events.bots import choose
from events.canonical import Json
from events.lessons import LESSONS
from events.table.commands import Move
from events.table.timers import overdue
from events.table.view import Log, view
from service.context import Context
from service.model.bot_turns import TURN_THE_HOURGLASS, Turn, hourglass_turner, turns
from service.model.stored_table import StoredTable
from service.play import commands
from service.play.bots import plans
from service.store.tables import Change


def move_bots(ctx: Context, table_id: str) -> bool:
    stored, now = ctx.store.load(table_id), ctx.clock.now()
    if overdue(stored.table, now):
        # Other tables' bots must not wait with this one. What ends the wait schedules it again.
        commands.apply_deadlines(ctx, table_id)
        stored, now = ctx.store.load(table_id), ctx.clock.now()
        if overdue(stored.table, now):
            return True
    for turn in turns(stored):
        move = plans.planned(ctx, table_id, turn) if now >= turn.earliest else None
        if move is None and now >= turn.latest:
            move = chosen(stored, turn, keep_thinking=lambda: False)
        if move is not None:
            make(ctx, table_id, turn, move)
    if (moment := plans.patience_ends_soon(stored, now)) is not None and now >= moment:
        turn_hourglass(ctx, stored)
    plans.reschedule(ctx, table_id)
    return True


def private_dice() -> Random:
    """Unrelated to the table's seed, and never stored."""
    return Random(secrets.randbits(256))


def chosen(stored: StoredTable, turn: Turn, keep_thinking: Callable[[], bool]) -> Json:
    history, seat = stored.history, turn.seat
    if stored.roster.kind == "lesson" and (move := LESSONS[stored.table.game.id].next_move(history, seat)):
        return move
    return choose(turn.level, view(history, seat), Log(history, seat), private_dice(), keep_thinking)


def make(ctx: Context, table_id: str, turn: Turn, move: Json) -> None:
    """Plays the move, unless the seat has been asked something else, or taken back, since it was chosen."""

    def decide(stored: StoredTable, now: int) -> Change | None:
        if same_turn(stored, turn) is None:
            return None
        return Change(stored.history.step(Move(turn.seat, move, by="bot"), now))

    commands.perform(ctx, table_id, decide)


def same_turn(stored: StoredTable, turn: Turn) -> Turn | None:
    """That turn with its times as they are now, if it is still owed."""
    return next(
        (owed for owed in turns(stored) if (owed.seat, owed.prompt) == (turn.seat, turn.prompt)), None
    )


def turn_hourglass(ctx: Context, seen: StoredTable) -> StoredTable:
    """A bot turns it, if one may and the rival is still at the decision that was seen."""

    def decide(stored: StoredTable, now: int) -> Change | None:
        seat = hourglass_turner(stored)
        if seat is None or stored.table.prompts != seen.table.prompts:
            return None
        return Change(stored.history.step(Move(seat, TURN_THE_HOURGLASS, by="bot"), now))

    return commands.perform(ctx, seen.id, decide)
