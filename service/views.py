"""A view as the API sends it, and whose eyes a caller may use."""

from events.canonical import Json
from events.facts import Eyes
from events.refusal import N_
from events.table.history import History
from events.table.view import view
from service.caller import Caller
from service.problems import Forbidden, Malformed
from service.sitting import Sitting
from service.timeglas import Timeglas


def full_view(timeglas: Timeglas, sitting: Sitting, eyes: Eyes, history: History | None = None) -> Json:
    """The table now, or at the end of an earlier `history`."""
    history = history or sitting.history
    seen = view(history, eyes)
    if isinstance(eyes, int) and any(history.table.bots[eyes : eyes + 1]):
        seen["legal"] = []  # Those moves are the bot's to make, not the caller's.
    return seen | {
        "id": sitting.id,
        "names": sitting.roster.names,
        "annulled": sitting.roster.annulled and history.table.has_ended,
        "now": timeglas.clock.now(),
        "receipt": receipt(timeglas, sitting, history),
    }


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
