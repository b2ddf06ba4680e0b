"""Players' signatures, beside the chain. One would give a face-down token away, so all wait for the end."""

from collections.abc import Callable, Sequence

import msgspec

from events.canonical import Json
from events.chain import Event
from events.errors import Damaged, Malformed
from events.record.authors import SignedMove, command_starts, is_move
from events.refusal import N_
from events.signing import is_player_key
from service.context import Context
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.store.errors import StoreRefusal
from service.store.kinds import Named
from service.store.staging import in_parts
from service.store.writes import Write

Signing = Callable[[StoredTable, int, Sequence[Event]], Sequence[Write]]
"""What is stored alongside a move, or a seat's own command."""


def _stored_signatures(ctx: Context, table_id: str) -> Named[SignedMove]:
    return ctx.side_store.named(keys.signed_moves(table_id), SignedMove)


def signing(ctx: Context, seq: int, signature: str, public_key: str | None) -> Signing:
    """Stores the signature in its move's commit, or refuses the move as Malformed."""

    def writes(stored: StoredTable, seat: int, step: Sequence[Event]) -> Sequence[Write]:
        history, move = stored.history, step[0]
        first, nonce = stored.table.prompts[seat], stored.table.nonces[seat]
        if not is_move(move):
            first = command_starts((*history.events, move))[move.seq]
        if not first <= seq < move.seq:
            template = N_("The signed view must be of this prompt: its “seq” is from %(first)s to %(last)s.")
            raise Malformed(template, first=first, last=history.last.seq)
        if public_key is None and not is_player_key(nonce):
            raise Malformed(N_("This seat was not taken with a key, so a signature needs its “public_key”."))
        entry = SignedMove(move.seq, seq, signature, None if public_key == nonce else public_key)
        if not entry.fits(history.id, history.events[seq - 1], move, nonce):
            raise Malformed(N_("The signature does not fit this move, this view and the key."))
        return [_stored_signatures(ctx, stored.id).put(move.seq, entry)]

    return writes


def by_event(ctx: Context, table_id: str) -> dict[int, SignedMove]:
    try:
        return {entry.event: entry for entry in in_slices(_stored_signatures(ctx, table_id).scan())}
    except (msgspec.DecodeError, UnicodeError, StoreRefusal):
        raise Damaged(N_("This table's stored signatures cannot be read.")) from None


def exported(ctx: Context, table_id: str, events: Sequence[Event]) -> dict[str, list[Json]]:
    """A record's two fields. Those for later events are left out: a move may have come meanwhile."""
    fields: dict[str, list[Json]] = {"signed_moves": [], "signed_commands": []}
    for seq, entry in sorted(by_event(ctx, table_id).items()):
        if seq <= len(events):
            is_a_command = seq >= 1 and "command" in events[seq - 1].data
            fields["signed_commands" if is_a_command else "signed_moves"].append(msgspec.to_builtins(entry))
    return fields


def import_writes(ctx: Context, stored: StoredTable, record: Json) -> list[Write]:
    """For the table that a sound record becomes."""
    kept = _stored_signatures(ctx, stored.id)
    return [kept.put(entry.event, entry) for entry in _entries_of(record)]


def add_lacking(ctx: Context, stored: StoredTable, record: Json) -> None:
    """Anyone can seal a copy with its signatures stripped, so importing a later copy adds the missing ones.

    Anyone can add a further key of their own too, so one counts only under the seal of the game's server.
    """
    if not stored.roster.imported:
        return
    kept, known = _stored_signatures(ctx, stored.id), by_event(ctx, stored.id)
    is_first_hand = record["seal"]["public_key"] == record["public_key"]

    def is_lacking(entry: SignedMove) -> bool:
        old = known.get(entry.event)
        return entry != old and (not old or bool(old.public_key)) and (is_first_hand or not entry.public_key)

    for part in in_parts([kept.put(one.event, one) for one in _entries_of(record) if is_lacking(one)]):
        ctx.side_store.write(stored.id, part)


def _entries_of(record: Json) -> list[SignedMove]:
    return msgspec.convert(
        [*record.get("signed_moves", []), *record.get("signed_commands", [])], list[SignedMove]
    )
