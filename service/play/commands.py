"""The one path of every command: load, apply overdue deadlines, decide, append, fan out."""

import hashlib
from collections.abc import Callable

import msgspec
from marshmallow import ValidationError
from msgspec.structs import replace

from events.canonical import Json
from events.errors import Conflict, Malformed, StalePrompt, Unavailable
from events.people.caller import Caller
from events.people.leaving import must_have_room
from events.refusal import N_, Refusal, WordedError
from events.table.commands import Command, Move, Undo
from events.table.history import History
from events.table.timers import overdue
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import deadlines, refusal_log
from service.play.deadlines import now_at
from service.play.passing import with_seats_covered
from service.play.signed_moves import Signing
from service.store.retry import retry
from service.store.tables import Change

Decision = Callable[[StoredTable, int], Change | None]
"""What to store, given the table and the time. It is asked again whenever a race is lost."""


class Attempt(msgspec.Struct, frozen=True):
    """A move as a player sent it. `move` has been parsed."""

    player: str
    move: Json
    prompt: str
    key: str | None = None
    arrived: int | None = None
    clicked: int | None = None
    """The player's claim. Both are server times."""
    alongside: Signing | None = None
    """Given the table before the move, the seat and the step: more writes for its commit. It may refuse."""


class _Repeated(Exception):
    def __init__(self, stored: StoredTable, seq: int) -> None:
        self.stored, self.seq = stored, seq


def perform(
    ctx: Context,
    table_id: str,
    decide: Decision,
    first: Callable[[StoredTable], None] | None = None,
    arrived: int | None = None,
) -> StoredTable:
    """Stores a decision, once every deadline that passed before it `arrived` has been applied.

    The first try is made on the cached table, and trusted only if its append succeeds.
    On a table that was just read, `first` runs before the deadlines.
    """
    store = ctx.store
    if stored := store.cached(table_id):
        try:
            now = now_at(ctx, stored)
            change = None if overdue(stored.table, now) else decide(stored, now)
        except WordedError:
            change = None
        if change and (after := store.commit(stored, change)):
            return after

    def attempt() -> StoredTable | None:
        stored = store.load(table_id)
        if first:
            first(stored)
        at = now = now_at(ctx, stored)
        if missed := deadlines.passed(ctx, stored, now):
            if arrived is None or (dated := missed.date_for(stored, arrived, now)) is None:
                deadlines.apply(ctx, stored, missed)
                return None
            at = dated
        change = decide(stored, at)
        if change and at < now:
            change = replace(change, writes=[*change.writes, deadlines.grace_write(ctx, stored, at, now)])
        return store.commit(stored, change) if change else stored

    return retry(attempt)


def command(ctx: Context, table_id: str, choose_command: Callable[[StoredTable], Command]) -> StoredTable:
    """For a command that stores nothing beside its events."""
    return perform(
        ctx, table_id, lambda stored, now: Change(stored.history.step(choose_command(stored), now))
    )


def apply_deadlines(ctx: Context, table_id: str) -> bool:
    """The timers' job."""
    changed = False
    while True:
        stored = ctx.store.load(table_id)
        if missed := deadlines.passed(ctx, stored, now_at(ctx, stored)):
            if not deadlines.apply(ctx, stored, missed):
                return deadlines.postpone(ctx, stored, missed)
        elif not deadlines.give_time_back(ctx, stored):
            return changed
        changed = True


def parsed(stored: StoredTable, move: object) -> Json:
    """The move as it is recorded, if it has the shape of one in this table's game."""
    try:
        return stored.table.game.moves.parse(move)
    except ValidationError as error:
        raise Malformed.by(error, "move") from None


def make_move(ctx: Context, table_id: str, caller: Caller, attempt: Attempt) -> tuple[StoredTable, History]:
    """The table, and its history up to the end of this move. A refused one goes in its seat's log."""
    arrived = attempt.arrived or ctx.clock.now()
    try:
        return _store_move(ctx, table_id, caller, attempt, arrived)
    except (Refusal, Conflict, Unavailable) as error:
        times = arrived, attempt.clicked
        refusal_log.note(ctx, table_id, attempt.player, attempt.move, attempt.prompt, times, error)
        raise


def _store_move(
    ctx: Context, table_id: str, caller: Caller, attempt: Attempt, arrived: int
) -> tuple[StoredTable, History]:
    def key_for(seat: int) -> str:
        return f"{seat}:{hashlib.sha256(attempt.key.encode()).hexdigest()[:20]}" if attempt.key else ""

    def check_repeat_or_stale(stored: StoredTable) -> None:
        seat = caller.seat_as(stored.roster, attempt.player)
        if (key := key_for(seat)) and (seq := ctx.store.seq_of_key(table_id, key)):
            raise _Repeated(ctx.store.load(table_id), seq)
        # Refuse a stale move now. Otherwise it would wait for a deadline whose roll call waits for it.
        if arrived < stored.history.last.at:
            _must_be_current(stored, seat, attempt.prompt)

    def decide(stored: StoredTable, now: int) -> Change:
        seat = with_seats_covered(stored, caller).seat_as(stored.roster, attempt.player)
        _must_be_current(stored, seat, attempt.prompt)
        events = stored.history.step(Move(seat, attempt.move), now)
        writes = attempt.alongside(stored, seat, events) if attempt.alongside else ()
        return Change(events, writes=writes, key=key_for(seat))

    try:
        stored = perform(ctx, table_id, decide, check_repeat_or_stale, arrived)
    except _Repeated as repeated:
        history = repeated.stored.history.until(repeated.seq)
        if history.steps()[-1][0].data["move"] != attempt.move:
            raise Conflict(N_("That key has been used for another move.")) from None
        return repeated.stored, history
    return stored, stored.history


def undo(
    ctx: Context, table_id: str, caller: Caller, player: str, prompt: str, signature: Signing | None = None
) -> StoredTable:
    def decide(stored: StoredTable, now: int) -> Change:
        seat = caller.seat_as(stored.roster, player)
        _must_be_current(stored, seat, prompt)
        must_have_room(stored.history)
        events = stored.history.step(Undo(seat), now)
        return Change(events, writes=signature(stored, seat, events) if signature else ())

    return perform(ctx, table_id, decide)


def _must_be_current(stored: StoredTable, seat: int, prompt: str) -> None:
    if prompt != stored.table.prompt(seat):
        raise StalePrompt(N_("The game moved on before that arrived. Look at the table, and decide again."))
