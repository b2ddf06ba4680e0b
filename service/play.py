"""The one path of every command: load, apply overdue deadlines, decide, append, fan out."""

import hashlib
import secrets
from collections.abc import Callable

import msgspec
from marshmallow import ValidationError

from events.bots import choose
from events.canonical import Json
from events.refusal import N_, Refusal, WordedError
from events.table.commands import Command, Move, Undo
from events.table.history import History
from events.table.timers import CLOCK_MOVES, overdue
from events.table.view import Log, view
from service import refusals
from service.caller import Caller
from service.limits.length import must_have_room
from service.problems import Conflict, Malformed, StalePrompt, Unavailable
from service.sitting import Sitting
from service.store.tables import ATTEMPTS, Change, too_busy
from service.timeglas import Timeglas

Decision = Callable[[Sitting, int], Change | None]
"""What to store, given the table and the time. It is asked again whenever a race is lost."""


class Attempt(msgspec.Struct, frozen=True):
    """A move as a player sent it. `move` has been parsed."""

    player: str
    move: Json
    prompt: str
    key: str | None = None
    arrived: int | None = None
    clicked: int | None = None
    """The player's claim. Both are server times, and are kept only if the move is refused."""


class _Repeated(Exception):
    def __init__(self, sitting: Sitting, seq: int) -> None:
        self.sitting, self.seq = sitting, seq


def perform(
    timeglas: Timeglas, table_id: str, decide: Decision, first: Callable[[Sitting], None] | None = None
) -> Sitting:
    """Stores a decision, once every overdue deadline has been applied.

    The first try is made on the cached table, and trusted only if its append succeeds.
    On a table that was just read, `first` runs before the deadlines.
    """
    store = timeglas.store
    if sitting := store.cached(table_id):
        try:
            now = _now(timeglas, sitting)
            change = None if overdue(sitting.table, now) else decide(sitting, now)
        except WordedError:
            change = None
        if change and (after := store.commit(sitting, change)):
            return after

    for _ in range(ATTEMPTS):
        sitting = store.load(table_id)
        if first:
            first(sitting)
        now = _now(timeglas, sitting)
        if due := _due_command(sitting.history, now):
            store.commit(sitting, Change(sitting.history.step(due, now)))
            continue
        change = decide(sitting, now)
        if after := store.commit(sitting, change) if change else sitting:
            return after
    raise too_busy()


def command(timeglas: Timeglas, table_id: str, choose_command: Callable[[Sitting], Command]) -> Sitting:
    """For a command that stores nothing beside its events."""
    return perform(
        timeglas, table_id, lambda sitting, now: Change(sitting.history.step(choose_command(sitting), now))
    )


def apply_deadlines(timeglas: Timeglas, table_id: str) -> bool:
    """The timers' job."""
    sitting = timeglas.store.load(table_id)
    stored = False
    while due := _due_command(sitting.history, now := _now(timeglas, sitting)):
        after = timeglas.store.commit(sitting, Change(sitting.history.step(due, now)))
        stored = stored or after is not None
        sitting = after or timeglas.store.load(table_id)
    return stored


def parsed(sitting: Sitting, move: object) -> Json:
    """The move as it is recorded, if it has the shape of one in this table's game."""
    try:
        return sitting.table.game.moves.parse(move)
    except ValidationError as error:
        raise Malformed.by(error, "move") from None


def make_move(timeglas: Timeglas, table_id: str, caller: Caller, attempt: Attempt) -> tuple[Sitting, History]:
    """The table, and its history up to the end of this move. A refused one goes in its seat's log."""
    arrived = attempt.arrived or timeglas.clock.now()
    try:
        return _store_move(timeglas, table_id, caller, attempt)
    except (Refusal, Conflict, Unavailable) as error:
        times = arrived, attempt.clicked
        refusals.note(timeglas, table_id, attempt.player, attempt.move, attempt.prompt, times, error)
        raise


def _store_move(
    timeglas: Timeglas, table_id: str, caller: Caller, attempt: Attempt
) -> tuple[Sitting, History]:
    def key_for(seat: int) -> str:
        return f"{seat}:{hashlib.sha256(attempt.key.encode()).hexdigest()[:20]}" if attempt.key else ""

    def look_for_key(sitting: Sitting) -> None:
        key = key_for(caller.seat_as(sitting.roster, attempt.player))
        if key and (seq := timeglas.store.seq_of_key(table_id, key)):
            raise _Repeated(timeglas.store.load(table_id), seq)

    def decide(sitting: Sitting, now: int) -> Change:
        seat = caller.seat_as(sitting.roster, attempt.player)
        _must_be_current(sitting, seat, attempt.prompt)
        return Change(sitting.history.step(Move(seat, attempt.move), now), key=key_for(seat))

    try:
        sitting = perform(timeglas, table_id, decide, first=look_for_key)
    except _Repeated as repeated:
        history = repeated.sitting.history.until(repeated.seq)
        if history.steps()[-1][0].data["move"] != attempt.move:
            raise Conflict(N_("That key has been used for another move.")) from None
        return repeated.sitting, history
    return sitting, sitting.history


def undo(timeglas: Timeglas, table_id: str, caller: Caller, player: str, prompt: str) -> Sitting:
    def choose_undo(sitting: Sitting) -> Undo:
        seat = caller.seat_as(sitting.roster, player)
        _must_be_current(sitting, seat, prompt)
        must_have_room(sitting)
        return Undo(seat)

    return command(timeglas, table_id, choose_undo)


def _must_be_current(sitting: Sitting, seat: int, prompt: str) -> None:
    if prompt != sitting.table.prompt(seat):
        raise StalePrompt(N_("The game moved on before that arrived. Look at the table, and decide again."))


def _now(timeglas: Timeglas, sitting: Sitting) -> int:
    return max(timeglas.clock.now(), sitting.history.last.at)


def _due_command(history: History, now: int) -> Command | None:
    due = overdue(history.table, now)
    if due != CLOCK_MOVES:
        return due
    seat = history.table.waiting_for[0]
    move = choose("easy", view(history, seat), Log(history, seat), secrets.SystemRandom(), lambda: False)
    return Move(seat, move, by="clock")
