"""Players' signatures, beside the chain. One would give a face-down token away, so all wait for the end."""

from collections.abc import Callable, Sequence

import msgspec

from events.canonical import Json
from events.chain import Event
from events.record.authors import Author, SignedMove, authors, is_move
from events.refusal import N_
from events.signing import is_player_key
from service.context import Context
from service.model.errors import Damaged, Malformed
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.store.kinds import Named
from service.store.writes import Write

Signing = Callable[[StoredTable, int, Sequence[Event]], Sequence[Write]]
"""What an Attempt stores alongside its move."""


def _kept(ctx: Context, table_id: str) -> Named[SignedMove]:
    return ctx.beside.named(keys.signed_moves(table_id), SignedMove)


def signing(ctx: Context, seq: int, signature: str, public_key: str | None) -> Signing:
    """Stores the signature in its move's commit, or refuses the move as Malformed."""

    def writes(stored: StoredTable, seat: int, step: Sequence[Event]) -> Sequence[Write]:
        history, move = stored.history, step[0]
        first, nonce = stored.table.prompts[seat], stored.table.nonces[seat]
        if not first <= seq < move.seq:
            template = N_("The signed view must be of this prompt: its “seq” is from %(first)s to %(last)s.")
            raise Malformed(template, first=first, last=history.last.seq)
        if public_key is None and not is_player_key(nonce):
            raise Malformed(N_("This seat was not taken with a key, so a signature needs its “public_key”."))
        entry = SignedMove(move.seq, seq, signature, None if public_key == nonce else public_key)
        if not entry.fits(history.id, history.events[seq - 1], move, nonce):
            raise Malformed(N_("The signature does not fit this move, this view and the key."))
        return [_kept(ctx, stored.id).put(move.seq, entry)]

    return writes


def by_event(ctx: Context, table_id: str) -> dict[int, SignedMove]:
    """Read them before the log: a move can come in between."""
    try:
        return {entry.event: entry for entry in in_slices(_kept(ctx, table_id).scan())}
    except (msgspec.DecodeError, UnicodeError):
        raise Damaged(N_("This table's stored signatures cannot be read.")) from None


def exported(ctx: Context, table_id: str) -> list[Json]:
    """As a record holds them."""
    return [msgspec.to_builtins(entry) for _, entry in sorted(by_event(ctx, table_id).items())]


def import_writes(ctx: Context, stored: StoredTable, record: Json) -> list[Write]:
    """Those of a sound record that an imported table lacks.

    Anyone can seal a copy with its signatures stripped, or with a further key of their own. So a later copy
    makes good what an earlier one left out, and the joining key wins.
    """
    if not stored.roster.imported:
        return []
    kept, known = _kept(ctx, stored.id), by_event(ctx, stored.id)
    return [
        kept.put(entry.event, entry)
        for entry in in_slices(msgspec.convert(record.get("signed_moves", []), list[SignedMove]))
        if entry.event not in known or (known[entry.event].public_key and not entry.public_key)
    ]


def author_of(ctx: Context, stored: StoredTable, seq: int) -> Author | None:
    """Who made the move in that event's step, if it is one. A signature that does not fit counts as none."""
    history = stored.history.until(seq)
    move = next(event for event in history.events if event.step == history.last.step)
    if not is_move(move) or move.seat is None:
        return None
    try:
        entry = _kept(ctx, stored.id).get(move.seq)
        # Only a further device has a past to look up.
        signed = by_event(ctx, stored.id) if entry and entry.public_key else {}
    except (msgspec.DecodeError, UnicodeError, Damaged):
        entry, signed = None, {}
    signed.pop(move.seq, None)
    if (
        entry
        and history.positions[move.step - 2].prompts[move.seat] <= entry.seq < move.seq
        and entry.fits(history.id, history.events[entry.seq - 1], move, history.table.nonces[move.seat])
    ):
        signed[move.seq] = entry
    return next(author for author in authors(in_slices(history.events), signed) if author.move is move)
