"""Each seat's log of refused moves. Its writes wake no socket, so rivals cannot notice a refusal."""

import logging
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from events.canonical import Json, canonical
from events.errors import AGAINST_THE_RULES, NotFound, RequestError
from events.people.caller import Caller
from events.refusal import N_, Refusal
from service.context import Context
from service.model.stored_table import StoredTable
from service.play.attestations import Refused, attest, genuine
from service.store import keys
from service.store.errors import StoreError
from service.store.kinds import Items

REFUSALS_A_SEAT = 50

log = logging.getLogger(__name__)


def note(
    ctx: Context,
    table_id: str,
    player: str,
    move: Json,
    prompt: str,
    times: tuple[int | None, int | None],
    error: Refusal | RequestError,
) -> None:
    """`times` are those of the arrival and the click. Never raises: the answer must not depend on this."""
    try:
        store, now = ctx.store, ctx.clock.now()
        stored = store.cached(table_id) or store.load(table_id)
        seat, (arrived, clicked) = stored.roster.seat_of(player), times
        if seat is None or not stored.table.nonces:
            return
        # A prompt can be any text, and an attestation must hold no text that anyone typed.
        was_asked = any(table.prompt(seat) == prompt for table in reversed(stored.history.positions))
        refused = Refused(
            at=max(now, stored.history.last.at),
            seq=stored.history.last.seq,
            seat=seat,
            move=move,
            prompt=prompt if was_asked else None,
            arrived=now if arrived is None else arrived,
            clicked=clicked,
            code=AGAINST_THE_RULES if isinstance(error, Refusal) else error.code,
            rule=error.rule if isinstance(error, Refusal) else None,
            reason=error.template,
            values={name: str(value) for name, value in error.values.items()},
        )
        entries, entry = _log(ctx, table_id, seat), canonical(attest(ctx, stored, refused)).decode()
        ctx.side_store.write(
            table_id, [entries.append(entry), entries.keep_last(REFUSALS_A_SEAT)], announce=False
        )
    except Exception as failed:
        # Only the kind: the text of a Redis error can quote the move.
        log.warning("a refused move was not logged: %s", type(failed).__name__)


def of_seat(ctx: Context, stored: StoredTable, seat: int, last: int = REFUSALS_A_SEAT) -> list[Refused]:
    """Oldest first, with their secrets."""
    entries = []
    for entry in _log(ctx, stored.id, seat).last(last):
        with suppress(msgspec.DecodeError):
            entries.append(msgspec.json.decode(entry))
    return [one for one in genuine(ctx, stored, entries) if isinstance(one, Refused) and one.seat == seat]


def latest(ctx: Context, stored: StoredTable, seat: int) -> list[Refused]:
    """The last few. They go into the answer to a move, so a store error gives an empty list."""
    with suppress(StoreError):
        return of_seat(ctx, stored, seat, last=3)
    return []


def visible(ctx: Context, stored: StoredTable, seat: int | None) -> list[Refused]:
    """What the reader in this seat may see: its own until the end, and then everyone's."""
    seats = range(len(stored.table.nonces)) if stored.table.has_ended else [] if seat is None else [seat]
    return sorted((one for each in seats for one in of_seat(ctx, stored, each)), key=lambda one: one.at)


def own(ctx: Context, stored: StoredTable, caller: Caller, player: str | None, refusal_id: str) -> Refused:
    for refused in of_seat(ctx, stored, caller.seat_as(stored.roster, player)):
        if refused.id == refusal_id:
            return refused
    raise NotFound(
        N_("Your seat has no such refused move. It keeps its latest %(limit)s."), limit=REFUSALS_A_SEAT
    )


def disclosed(stored: StoredTable, refused: Refused) -> Refused:
    """As everyone may see it now. A reason could tell what the move's secret parts were, so it goes too."""
    move = stored.table.game.public_attempt(refused.move)
    if stored.table.has_ended or move == refused.move:
        return refused
    return replace(refused, move=move, reason=None, values={}, withheld=True, signature="")


def _log(ctx: Context, table_id: str, seat: int) -> Items[str]:
    return ctx.side_store.items(keys.refusals(table_id, seat), str)
