"""Reviewing together: where the one who presents is looking. It expires unless their page renews it."""

import msgspec

from events.errors import Conflict, Forbidden
from events.facts import Eyes
from events.people.caller import Caller
from events.people.settings import allow_guests
from events.refusal import N_
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.play import people
from service.play.views import allowed_eyes, history_at
from service.review.guests import may_write, must_be_allowed_to_write
from service.review.variations.playing import Place, tree_for
from service.store import keys
from service.store.kinds import Value

EXPIRY_MS = 60_000


class Presentation(msgspec.Struct, frozen=True):
    id: str
    """Tells the presenting tab from its person's other tabs."""
    token_hash: str = msgspec.field(name="holder")
    player: str | None
    at: int
    eyes: Eyes
    line: str = ""
    """A position in a variation from `at`."""
    by_guest: bool = False


def current_presentation(ctx: Context, table_id: str) -> Presentation | None:
    return _stored_presentation(ctx, table_id).get()


def may_displace(stored: StoredTable, caller: Caller, shown: Presentation) -> bool:
    return shown.token_hash in caller.token_hashes or caller.hosts(stored.roster)


def take(
    ctx: Context, stored: StoredTable, caller: Caller, seat: int | None, place: Place, eyes: Eyes
) -> Presentation:
    """`seat` is one of the caller's own. The host may take over from anyone."""
    if not stored.table.has_ended:
        raise Conflict(N_("A game can be presented once it has ended."))
    must_be_allowed_to_write(stored.roster, caller)
    player = None if seat is None else stored.roster.players[seat].id
    by_guest = seat is None and not caller.hosts(stored.roster)
    shown = Presentation(new_id(8), caller.token_hashes[0], player, place[0], eyes, by_guest=by_guest)
    shown = _moved_to(ctx, shown, stored, caller, place, eyes)
    other = current_presentation(ctx, stored.id)
    displaces = other is not None and may_displace(stored, caller, other)
    kept = _stored_presentation(ctx, stored.id)
    writes = [kept.put(shown), kept.expire(EXPIRY_MS)]
    if not ctx.side_store.write(stored.id, writes, [] if displaces else [kept.is_absent()]):
        raise Conflict(N_("Someone else is presenting. Only they or the host can stop the presentation."))
    return shown


def show(
    ctx: Context, stored: StoredTable, caller: Caller, presentation_id: str, place: Place, eyes: Eyes
) -> bool:
    """Moves the presenter's position, or only renews it. False if they no longer present."""
    shown = current_presentation(ctx, stored.id)
    if not shown or shown.id != presentation_id or shown.token_hash not in caller.token_hashes:
        return False
    if not may_write(stored.roster, caller):
        end(ctx, stored, caller)
        return False
    moved = _moved_to(ctx, shown, stored, caller, place, eyes)
    kept = _stored_presentation(ctx, stored.id)
    # Only if it still stands, so that a presenter in mid-drag cannot undo the host's taking over.
    writes = [kept.put(moved), kept.expire(EXPIRY_MS)]
    return ctx.side_store.write(stored.id, writes, [kept.is_still(shown)], announce=moved != shown)


def end(ctx: Context, stored: StoredTable, caller: Caller) -> None:
    if shown := current_presentation(ctx, stored.id):
        if not may_displace(stored, caller, shown):
            raise Forbidden(
                N_("Someone else is presenting. Only they or the host can stop the presentation.")
            )
        ctx.side_store.write(stored.id, [_stored_presentation(ctx, stored.id).delete()])


def close_to_guests(ctx: Context, table_id: str, caller: Caller, closed: bool) -> None:
    """Closing it also ends a guest's presentation."""
    stored = people.act(ctx, table_id, caller, allow_guests, not closed)
    if closed and (shown := current_presentation(ctx, table_id)) and shown.by_guest:
        end(ctx, stored, caller)


def _moved_to(
    ctx: Context, shown: Presentation, stored: StoredTable, caller: Caller, place: Place, eyes: Eyes
) -> Presentation:
    """While the presenter is in a private variation, the others wait at its last shared position."""
    at, line = history_at(stored, place[0]).last.seq, place[1]
    node = tree_for(ctx, stored, caller, at).node(line) if line else None
    path = node.variation.positions[: node.ply] if node else ()
    shared = tree_for(ctx, stored, Caller(), at) if path else ()
    line = next((position for position in reversed(path) if position in shared), "")
    eyes = allowed_eyes(stored, caller, eyes)
    return msgspec.structs.replace(shown, at=at, line=line, eyes=eyes)


def _stored_presentation(ctx: Context, table_id: str) -> Value[Presentation]:
    return ctx.side_store.value(keys.presentation(table_id), Presentation)
