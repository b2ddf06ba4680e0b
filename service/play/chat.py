"""A table's chat. A line names its player by id, so that erasing a name reaches the chat too."""

import msgspec

from events.errors import NotFound, TooMany
from events.people.caller import Caller
from events.refusal import N_
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.model.validation import checked_text
from service.store import keys
from service.store.kinds import Items

LINE_LENGTH = 500
LINES_A_TABLE = 2000


class Line(msgspec.Struct, frozen=True):
    id: str
    at: int
    player: str | None
    """None for a host who has no seat."""
    text: str


def lines(ctx: Context, table_id: str, last: int = LINES_A_TABLE) -> list[Line]:
    return _chat(ctx, table_id).last(last)


def say(ctx: Context, stored: StoredTable, caller: Caller, player: str | None, text: str) -> Line:
    if player or not caller.hosts(stored.roster):
        caller.seat_as(stored.roster, player)
    line = Line(new_id(8), ctx.clock.now(), player or None, checked_text(text, LINE_LENGTH))
    chat = _chat(ctx, stored.id)
    if not ctx.side_store.write(stored.id, [chat.append(line)], [chat.has_fewer_than(LINES_A_TABLE)]):
        raise TooMany(N_("A table's chat holds at most %(limit)s lines."), limit=LINES_A_TABLE)
    return line


def remove(ctx: Context, stored: StoredTable, caller: Caller, line_id: str) -> None:
    line = next((line for line in lines(ctx, stored.id) if line.id == line_id), None)
    if line is None:
        raise NotFound(N_("That line is gone already."))
    if not caller.hosts(stored.roster):
        caller.seat_as(stored.roster, line.player)
    ctx.side_store.write(stored.id, [_chat(ctx, stored.id).remove(line)])
    ctx.side_store.schedule_aof_rewrite()


def _chat(ctx: Context, table_id: str) -> Items[Line]:
    return ctx.side_store.items(keys.chat(table_id), Line)
