"""A view as the API sends it, and whose eyes a caller may use."""

import threading

from cachetools import LRUCache, cached

from events.canonical import Json
from events.errors import Forbidden, Malformed
from events.facts import Eyes
from events.people.caller import Caller
from events.people.heads import head_at
from events.refusal import N_
from events.table.history import History
from events.table.view import public_view, reveal
from service.context import Context
from service.model.stored_table import StoredTable


def full_view(ctx: Context, stored: StoredTable, eyes: Eyes, history: History | None = None) -> Json:
    """The table now, or at the end of an earlier `history`."""
    history = history or stored.history
    seen = reveal(history.table, _public_view(ctx, stored, history), eyes)
    seen["now"] = ctx.clock.now()
    if isinstance(eyes, int) and any(history.table.bots[eyes : eyes + 1]):
        seen["legal"] = []  # Those moves are the bot's to make, not the caller's.
    return seen


@cached(
    LRUCache(512),
    key=lambda ctx, stored, history: (ctx, stored.id, stored.roster_revision, history.last.hash),
    lock=threading.Lock(),
)
def _public_view(ctx: Context, stored: StoredTable, history: History) -> Json:
    """A step's sockets and its mover's answer share it."""
    return public_view(history) | {
        "id": stored.id,
        "names": stored.roster.typed_names,
        "annulled": stored.roster.annulled and history.table.has_ended,
        "receipt": receipt(ctx, stored, history),
    }


def receipt(ctx: Context, stored: StoredTable, history: History) -> Json | None:
    """This server vouches only for what was played on it."""
    if stored.roster.imported:
        return None
    signed: Json = ctx.receipt(history.id, history.last.seq, history.last.hash)
    head = head_at(stored.roster.entries, history)
    return signed | {"people": ctx.people_head(history.id, *head)} if head else signed


def history_at(stored: StoredTable, seq: int | None) -> History:
    history = stored.history
    if seq is None:
        return history
    if not 1 <= seq <= history.last.seq:
        raise Malformed(N_("This table's events run from 1 to %(last)s."), last=history.last.seq)
    return history.until(seq)


def allowed_eyes(stored: StoredTable, caller: Caller, eyes: Eyes) -> Eyes:
    """Returns `eyes`, or raises if this caller may not see the game from that viewpoint."""
    if eyes is None or eyes in caller.seats(stored.roster):
        return eyes
    if isinstance(eyes, int) and not 0 <= eyes < stored.table.seats:
        raise Malformed(N_("There is no such seat at this table."))
    if not stored.table.has_ended:
        raise Forbidden(N_("You cannot see what another player sees until the game has ended."))
    if isinstance(eyes, int) and eyes >= len(stored.table.nonces):
        raise Malformed(N_("There is no such seat at this table."))
    return eyes
