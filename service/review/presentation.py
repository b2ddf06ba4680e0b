"""Reviewing together: where the one who presents is looking. It lapses unless their page keeps it up."""

import msgspec

from events.facts import Eyes
from events.refusal import N_
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Forbidden
from service.model.stored_table import StoredTable
from service.play.views import allowed_eyes, history_at
from service.review.guests import must_be_welcome
from service.store import keys
from service.store.kinds import Value

LAPSES_AFTER_MS = 60_000


class Presentation(msgspec.Struct, frozen=True):
    id: str
    """Tells the presenting tab from its person's other tabs."""
    token_hash: str = msgspec.field(name="holder")
    player: str | None
    at: int
    eyes: Eyes


def current_presentation(ctx: Context, table_id: str) -> Presentation | None:
    return _kept(ctx, table_id).get()


def may_displace(stored: StoredTable, caller: Caller, shown: Presentation) -> bool:
    return shown.token_hash in caller.token_hashes or caller.hosts(stored.roster)


def take(
    ctx: Context, stored: StoredTable, caller: Caller, seat: int | None, at: int, eyes: Eyes
) -> Presentation:
    """`seat` is one of the caller's own. The host may take over from anyone."""
    if not stored.table.has_ended:
        raise Conflict(N_("A game can be presented once it has ended."))
    must_be_welcome(stored.roster, caller)
    player = None if seat is None else stored.roster.players[seat].id
    shown = _looking(
        Presentation(new_id(8), caller.token_hashes[0], player, at, eyes), stored, caller, at, eyes
    )
    other = current_presentation(ctx, stored.id)
    displaces = other is not None and may_displace(stored, caller, other)
    kept = _kept(ctx, stored.id)
    writes = [kept.put(shown), kept.lapse(LAPSES_AFTER_MS)]
    if not ctx.beside.write(stored.id, writes, [] if displaces else [kept.is_absent()]):
        raise Conflict(N_("Someone else is presenting. They or the host can end that."))
    return shown


def show(
    ctx: Context, stored: StoredTable, caller: Caller, presentation_id: str, at: int, eyes: Eyes
) -> bool:
    """Moves the presenter's position, or only keeps it up. False if they no longer present."""
    shown = current_presentation(ctx, stored.id)
    if not shown or shown.id != presentation_id or shown.token_hash not in caller.token_hashes:
        return False
    moved = _looking(shown, stored, caller, at, eyes)
    kept = _kept(ctx, stored.id)
    # Only if it still stands, so that a presenter in mid-drag cannot undo the host's taking over.
    writes = [kept.put(moved), kept.lapse(LAPSES_AFTER_MS)]
    return ctx.beside.write(stored.id, writes, [kept.is_still(shown)], announce=moved != shown)


def end(ctx: Context, stored: StoredTable, caller: Caller) -> None:
    if shown := current_presentation(ctx, stored.id):
        if not may_displace(stored, caller, shown):
            raise Forbidden(N_("Someone else is presenting. They or the host can end that."))
        ctx.beside.write(stored.id, [_kept(ctx, stored.id).delete()])


def _looking(shown: Presentation, stored: StoredTable, caller: Caller, at: int, eyes: Eyes) -> Presentation:
    at, eyes = history_at(stored, at).last.seq, allowed_eyes(stored, caller, eyes)
    return msgspec.structs.replace(shown, at=at, eyes=eyes)


def _kept(ctx: Context, table_id: str) -> Value[Presentation]:
    return ctx.beside.value(keys.presentation(table_id), Presentation)
