"""What the server signs beside the chain. It is a stored format, and holds no text that anyone typed."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from events.canonical import Json
from events.people.state import Office, Verdict
from events.record.form import LATEST_TIME
from events.signing import attestation_message, is_signed
from service.context import Context
from service.model.stored_table import StoredTable
from service.slices import in_slices

Time = Annotated[int, msgspec.Meta(ge=0, le=LATEST_TIME)]


class Attestation(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind"):
    at: Time
    seq: int
    signature: str = ""

    @property
    def id(self) -> str:
        return self.signature[:12]


class Refused(Attestation, frozen=True, kw_only=True, tag="refusal"):
    """A move that was not stored. `seq` is the table's last event when it was refused."""

    seat: int
    move: Json
    prompt: str | None
    """The decision that it answered; None if the seat never had that prompt."""
    arrived: Time
    clicked: Time | None
    """The player's claim, by the server's clock."""
    code: str
    rule: str | None
    reason: str | None
    values: dict[str, str] = {}
    """What fills the blanks in `reason`."""
    withheld: bool = False
    """The move's secret parts and the reason were left out when it was disclosed."""


class Ruling(Attestation, frozen=True, kw_only=True, tag="ruling"):
    verdict: Verdict
    annuls: bool = False
    dispute: str | None = None
    disputer: int | msgspec.UnsetType | None = msgspec.UNSET
    """The seat that raised it. Older rulings do not say."""
    by: Office = "host"
    seats: tuple[int, ...] = ()
    """Those that the one who ruled was playing."""
    agreed: tuple[int, ...] = ()
    evidence: tuple[str, ...] = ()
    """The signatures of the refusals that it rests on, so that none can be dropped unseen."""


def attest(ctx: Context, stored: StoredTable, statement: Attestation) -> Json:
    facts = msgspec.json.decode(msgspec.json.encode(statement))
    del facts["signature"]
    return ctx.signer.attest(facts["kind"], stored.history.id, statement.at, facts)


def game_key(ctx: Context, imported_key: str) -> str:
    """The key of the server on which a game was played."""
    return imported_key or ctx.signer.public_key


def genuine(ctx: Context, stored: StoredTable, attestations: Iterable[Json]) -> list[Attestation]:
    """Those that the game's server signed for this table, and that make sense at it."""
    key, found = game_key(ctx, stored.roster.signed_by), list[Attestation]()
    for raw in in_slices(attestations):
        try:
            read = msgspec.convert(raw, Refused | Ruling)
        except msgspec.ValidationError:
            continue
        is_ours = raw.get("table") == stored.history.id and _fits(read, stored)
        if is_ours and is_signed(attestation_message(raw), read.signature, key):
            found.append(read)
    return found


def _fits(read: Attestation, stored: StoredTable) -> bool:
    """An import is signed by a stranger, who may have signed anything."""
    seats, history = range(len(stored.roster.players)), stored.history
    if not 1 <= read.seq <= history.last.seq:
        return False
    if isinstance(read, Ruling):
        return all(seat in seats for seat in (*read.seats, *read.agreed))
    return not isinstance(read, Refused) or (read.seat in seats and _is_move(stored, read))


def _is_move(stored: StoredTable, refused: Refused) -> bool:
    game, move = stored.table.game, refused.move
    kind: Any = move.get("type")
    shape = game.moves.shapes.get(kind) if isinstance(kind, str) else None
    if shape is None or move.keys() != shape.fields.keys():
        return False
    public = game.public_attempt(move)
    return all(refused.withheld and public[part] is None is move[part] for part in shape.validate(move))
