"""Branches: tables that begin at a position of an ended game.

Knowing a table's id is the right to watch it, so neither a branch nor its original gives the other's away
to everyone. The link between them is in the branch's roster, and never in a chain or a record.
"""

from contextlib import suppress

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Conflict, Damaged, Forbidden, NotFound
from events.people.caller import Caller
from events.people.decide import Command
from events.people.roster import Origin, Roster
from events.people.state import HOST
from events.refusal import N_
from events.table.history import History
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import people
from service.play.views import history_at
from service.review.guests import may_write, must_be_allowed_to_write
from service.store import keys

BRANCHES_LISTED = 30


def open_branch(
    ctx: Context,
    original: StoredTable,
    caller: Caller,
    seq: int,
    shown: bool,
    begin: Command,
    options: Json,
    variation: History | None = None,
) -> StoredTable:
    """An open table at the position after that event's step, or at the end of a variation from there.

    It has a seed of its own, and no turn clock.
    """
    if not original.table.has_ended:
        raise Forbidden(N_("A game can be branched once it has ended."))
    history = history_at(original, seq)
    table = (variation or history).table
    if table.status != "playing":
        raise Conflict(N_("A branch begins at a position in which the game is being played."))
    if shown:
        must_be_allowed_to_write(original.roster, caller)
    options = table.options | {"turn_seconds": None} | options
    blank = people.blank_table(ctx, table.game, len(table.nonces), options, table.as_branch)
    blank = replace(blank, roster=Roster(origin=Origin(original.id, history.last.seq, shown)))
    branch = people.open_table(ctx, blank, caller, begin)
    if shown:
        ctx.side_store.announce(original.id)
    return branch


def original_of(ctx: Context, branch: StoredTable, caller: Caller) -> StoredTable | None:
    """For the one who branched it, and for those who could find it anyway."""
    if origin := branch.roster.origin:
        with suppress(NotFound, Damaged):
            original = ctx.store.load(origin.table)
            is_public = original.roster.listed or original.roster.kind == "sample"
            opened_it = caller.hosts(branch.roster) and branch.roster.people.host == HOST
            if is_public or opened_it or _belongs(caller, original.roster):
                return original
    return None


def branches(ctx: Context, original: StoredTable, caller: Caller) -> list[tuple[Origin, StoredTable]]:
    """The caller's own newest, and those that are shown to all, in the order of play."""
    if not original.table.has_ended:
        return []
    lists = (
        ctx.side_store.ranked(keys.branches_of(original.id, one))
        for one in (*caller.token_hashes, keys.EVERYONE)
    )
    ids = dict.fromkeys(table_id for listed in lists for table_id in listed.newest(BRANCHES_LISTED))
    found = []
    for table_id in ids:
        with suppress(NotFound, Damaged):
            branch = ctx.store.load(table_id)
            may_be_shown = may_write(original.roster, Caller(branch.roster.hosts))
            if branch.roster.origin and (may_be_shown or _belongs(caller, branch.roster)):
                found.append((branch.roster.origin, branch))
    return sorted(found, key=lambda each: (each[0].seq, each[1].history.events[0].at))


def _belongs(caller: Caller, roster: Roster) -> bool:
    return caller.is_among(tuple(roster.token_hashes))
