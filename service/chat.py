"""A table's chat. A line names its player by id, so that erasing a name reaches the chat too."""

import msgspec

from events.canonical import canonical
from events.refusal import N_
from service.caller import Caller, new_id
from service.problems import NotFound, TooMany
from service.sitting import Sitting
from service.store import keys
from service.store.forgetting import forget_soon
from service.timeglas import Timeglas
from service.words import checked_text

LINE_LENGTH = 500
LINES_A_TABLE = 2000


class Line(msgspec.Struct, frozen=True):
    id: str
    at: int
    player: str | None
    """None for a host who has no seat."""
    text: str


def lines(timeglas: Timeglas, table_id: str, last: int = LINES_A_TABLE) -> list[Line]:
    stored = timeglas.redis.lrange(keys.table(table_id, "chat"), -last, -1)
    return [msgspec.json.decode(line, type=Line) for line in stored]


def say(timeglas: Timeglas, sitting: Sitting, caller: Caller, player: str | None, text: str) -> Line:
    if player or not caller.hosts(sitting.roster):
        caller.seat_as(sitting.roster, player)
    line = Line(new_id(8), timeglas.clock.now(), player or None, checked_text(text, LINE_LENGTH))
    key = keys.table(sitting.id, "chat")
    if timeglas.redis.llen(key) >= LINES_A_TABLE:
        raise TooMany(N_("A table's chat holds at most %(limit)s lines."), limit=LINES_A_TABLE)
    timeglas.store.write_beside(sitting.id, [("RPUSH", key, canonical(line).decode())])
    return line


def remove(timeglas: Timeglas, sitting: Sitting, caller: Caller, line_id: str) -> None:
    line = next((line for line in lines(timeglas, sitting.id) if line.id == line_id), None)
    if line is None:
        raise NotFound(N_("That line is gone already."))
    if not caller.hosts(sitting.roster):
        caller.seat_as(sitting.roster, line.player)
    timeglas.store.write_beside(
        sitting.id, [("LREM", keys.table(sitting.id, "chat"), 1, canonical(line).decode())]
    )
    forget_soon(timeglas.redis)
