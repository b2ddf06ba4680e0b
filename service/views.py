"""A view as the API sends it, and whose eyes a caller may use."""

from functools import lru_cache

import msgspec

from events.canonical import Json
from events.facts import Eyes
from events.refusal import N_
from events.table.history import History
from events.table.view import public_view, reveal
from service.caller import Caller
from service.problems import Forbidden, Malformed
from service.sitting import Sitting
from service.timeglas import Timeglas


class _Views(msgspec.Struct, gc=False):
    """Those of one step, so that its sockets and its mover's answer share the work."""

    public: Json | None = None
    members: dict[Eyes, bytes] = {}
    """Each view that was asked for, without its braces and the time."""


@lru_cache(512)
def _views_of(timeglas: Timeglas, table_id: str, revision: str, last_hash: str) -> _Views:
    return _Views()


def full_view(timeglas: Timeglas, sitting: Sitting, eyes: Eyes, history: History | None = None) -> bytes:
    """In JSON: the table now, or at the end of an earlier `history`."""
    history = history or sitting.history
    made = _views_of(timeglas, sitting.id, sitting.revision, history.last.hash)
    if (members := made.members.get(eyes)) is None:
        table = history.table
        made.public = made.public or public_view(history) | {
            "id": sitting.id,
            "names": sitting.roster.names,
            "annulled": sitting.roster.annulled and table.has_ended,
            "receipt": receipt(timeglas, sitting, history),
        }
        seen = reveal(table, made.public, eyes)
        if isinstance(eyes, int) and any(table.bots[eyes : eyes + 1]):
            seen["legal"] = []  # Those moves are the bot's to make, not the caller's.
        members = made.members[eyes] = msgspec.json.encode(seen)[1:-1]
    return b'{%b,"now":%d}' % (members, timeglas.clock.now())


def receipt(timeglas: Timeglas, sitting: Sitting, history: History) -> Json | None:
    """This server vouches only for what was played on it."""
    if sitting.roster.imported:
        return None
    signed: Json = timeglas.receipt(history.id, history.last.seq, history.last.hash)
    return signed


def history_at(sitting: Sitting, seq: int | None) -> History:
    history = sitting.history
    if seq is None:
        return history
    if not 1 <= seq <= history.last.seq:
        raise Malformed(N_("This table's events run from 1 to %(last)s."), last=history.last.seq)
    return history.until(seq)


def allowed_eyes(sitting: Sitting, caller: Caller, eyes: Eyes) -> Eyes:
    """The eyes asked for, if this caller may look through them."""
    if eyes is None or eyes in caller.seats(sitting.roster):
        return eyes
    if isinstance(eyes, int) and not 0 <= eyes < sitting.table.seats:
        raise Malformed(N_("There is no such seat at this table."))
    if not sitting.table.has_ended:
        raise Forbidden(N_("Until the game ends, only a seat's own player may look through its eyes."))
    if isinstance(eyes, int) and eyes >= len(sitting.table.nonces):
        raise Malformed(N_("There is no such seat at this table."))
    return eyes
