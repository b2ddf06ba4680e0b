"""A lesson's table. It begins at a position, as a branch does, and so is never taken for a fair deal."""

from msgspec.structs import replace

from events.primers import PRIMERS
from events.primers.primer import LEARNER
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.roster import Player, Roster
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.play import lobby
from service.play.listings import own_tables

TABLES_LOOKED_AT = 30


def progress(stored: StoredTable) -> int | None:
    """How many of the lesson's moves have been made. None unless its learner is following it."""
    table = stored.table
    if not stored.roster.primer or table.status in ("open", "abandoned") or table.bots[LEARNER]:
        return None
    return PRIMERS[table.game.id].played(stored.history)


def begin(ctx: Context, game_id: str, caller: Caller, name: str) -> StoredTable:
    """The caller's unfinished lesson in that game, or else a new one."""
    for stored in own_tables(ctx, caller, ended=False, most=TABLES_LOOKED_AT):
        is_theirs = LEARNER in caller.seats(stored.roster)
        if is_theirs and stored.table.game.id == game_id and progress(stored) is not None:
            return stored
    primer, own = PRIMERS[game_id], caller.token_hashes[:1]
    # Nothing is left to chance, so there is no nonce to wait for.
    roster = Roster((Player(new_id(8), checked_name(name), own, nonce=""),), own, primer=True)
    while len(roster.players) < primer.seats:
        roster = replace(roster, players=(*roster.players, lobby.new_bot(roster, "easy")))
    new = lobby.new_table(ctx, new_id(), game_id, primer.seats, primer.options, roster, primer.position)
    start = lobby.seating(ctx, new, roster.players)
    created = ctx.store.create(replace(new, history=new.history.extended(start.events)))
    assert created, "a fresh id is free"
    return created
