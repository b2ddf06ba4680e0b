"""Each seat's log of refused moves. It is written quietly, so a refusal changes nothing that rivals see."""

import logging
import time
from contextlib import suppress

import msgspec
from flask import request
from msgspec.structs import replace
from redis import RedisError
from werkzeug.exceptions import RequestEntityTooLarge

from events.canonical import Json, canonical
from events.refusal import N_, WordedError
from service.attestations import Refused, attest, genuine
from service.caller import Caller
from service.failures import failure_of
from service.problems import NotFound
from service.sitting import Sitting
from service.store import keys
from service.timeglas import Timeglas

REFUSALS_A_SEAT = 50
_TRIES = 5

log = logging.getLogger(__name__)


def arrival(timeglas: Timeglas) -> int:
    """The server time at which this request was all here. A body that is held back has not arrived."""
    with suppress(RequestEntityTooLarge):  # It is refused in its turn, when the body is parsed.
        request.get_data()
    asked = time.monotonic()
    # Reading the clock can mean waiting for a store that has stalled, which is not the player's delay.
    return timeglas.clock.now() - int((time.monotonic() - asked) * 1000)


def note(
    timeglas: Timeglas,
    table_id: str,
    player: str,
    move: Json,
    prompt: str,
    times: tuple[int | None, int | None],
    error: WordedError,
) -> None:
    """`times` are those of the arrival and the click. Never raises: the answer must not depend on this."""
    try:
        store, now, failure = timeglas.store, timeglas.clock.now(), failure_of(error)
        sitting = store.cached(table_id) or store.load(table_id)
        seat, (arrived, clicked) = sitting.roster.seat_of(player), times
        if seat is None or not sitting.table.nonces:
            return
        # A prompt can be any text, and an attestation holds no one's words.
        was_asked = any(table.prompt(seat) == prompt for table in reversed(sitting.history.positions))
        refused = Refused(
            at=max(now, sitting.history.last.at),
            seq=sitting.history.last.seq,
            seat=seat,
            move=move,
            prompt=prompt if was_asked else None,
            arrived=now if arrived is None else arrived,
            clicked=clicked,
            code=failure.code,
            rule=failure.rule,
            reason=error.template,
            values={name: str(value) for name, value in error.values.items()},
        )
        key, entry = _key(table_id, seat), canonical(attest(timeglas, sitting, refused)).decode()
        for _ in range(_TRIES):
            if store.write_quietly(sitting, [("RPUSH", key, entry), ("LTRIM", key, -REFUSALS_A_SEAT, -1)]):
                return
            sitting = store.load(table_id)
        log.warning("a refused move was not logged: the table kept changing")
    except Exception as failed:
        # Only the kind: the text of a Redis error can quote the move.
        log.warning("a refused move was not logged: %s", type(failed).__name__)


def of_seat(timeglas: Timeglas, sitting: Sitting, seat: int, last: int = REFUSALS_A_SEAT) -> list[Refused]:
    """Oldest first, with their secrets."""
    entries = []
    for entry in timeglas.redis.lrange(_key(sitting.id, seat), -last, -1):
        with suppress(msgspec.DecodeError):
            entries.append(msgspec.json.decode(entry))
    return [
        one for one in genuine(timeglas, sitting, entries) if isinstance(one, Refused) and one.seat == seat
    ]


def latest(timeglas: Timeglas, sitting: Sitting, seat: int) -> list[Refused]:
    """The last few, for the answer to a move: so none, if the store does not answer."""
    with suppress(RedisError):
        return of_seat(timeglas, sitting, seat, last=3)
    return []


def visible(timeglas: Timeglas, sitting: Sitting, seat: int | None) -> list[Refused]:
    """What the reader in this seat may see: its own until the end, and then everyone's."""
    seats = range(len(sitting.table.nonces)) if sitting.table.has_ended else [] if seat is None else [seat]
    return sorted((one for each in seats for one in of_seat(timeglas, sitting, each)), key=lambda one: one.at)


def own(timeglas: Timeglas, sitting: Sitting, caller: Caller, player: str | None, refusal_id: str) -> Refused:
    for refused in of_seat(timeglas, sitting, caller.seat_as(sitting.roster, player)):
        if refused.id == refusal_id:
            return refused
    raise NotFound(
        N_("Your seat has no such refused move. It keeps its latest %(limit)s."), limit=REFUSALS_A_SEAT
    )


def disclosed(sitting: Sitting, refused: Refused) -> Refused:
    """As everyone may see it now. A reason could tell what the move's secret parts were, so it goes too."""
    move = sitting.table.game.public_attempt(refused.move)
    if sitting.table.has_ended or move == refused.move:
        return refused
    return replace(refused, move=move, reason=None, values={}, withheld=True, signature="")


def _key(table_id: str, seat: int) -> str:
    return keys.table(table_id, f"refusals:{seat}")
