"""Branches: tables that begin at a position of an ended game.

Knowing a table's id is the right to watch it, so neither a branch nor its original gives the other's away
to everyone. The link between them is in the branch's roster, and never in a chain or a record.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from events.canonical import Json
from events.refusal import N_
from events.table.facts import BotLevel
from events.table.history import History
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Damaged, Forbidden, Malformed, NotFound
from service.model.roster import Origin, Player, Roster
from service.model.stored_table import StoredTable
from service.model.validation import NONCE, checked_name
from service.play import lobby
from service.play.hosting import keeping_a_host, must_run_lobby
from service.play.views import history_at
from service.review.guests import may_write, must_be_welcome
from service.store import keys
from service.store.tables import Change

BRANCHES_LISTED = 30


def open_branch(
    ctx: Context,
    original: StoredTable,
    caller: Caller,
    seq: int,
    shown: bool,
    roster: Roster,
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
        must_be_welcome(original.roster, caller)
    branch = ctx.store.create(
        lobby.new_table(
            ctx,
            new_id(),
            table.game.id,
            len(table.nonces),
            table.options | {"turn_seconds": None} | options,
            replace(roster, origin=Origin(original.id, history.last.seq, shown)),
            position=table.as_branch,
        )
    )
    assert branch, "a fresh id is free"
    if shown:
        ctx.beside.announce(original.id)
    return branch


def kept_seats(token_hash: str, labels: Sequence[str], solo: bool) -> Roster:
    """Seats that keep their order, since each has a position. Unless `solo`, they wait for players."""
    players = tuple(Player(new_id(8), label, (token_hash,) if solo else ()) for label in labels)
    return Roster(players, (token_hash,), solo=solo)


def original_of(ctx: Context, branch: StoredTable, caller: Caller) -> StoredTable | None:
    """For the one who branched it, and for those who could find it anyway."""
    if origin := branch.roster.origin:
        with suppress(NotFound, Damaged):
            original = ctx.store.load(origin.table)
            is_public = original.roster.listed or original.roster.sample
            opened_it = caller.hosts(branch.roster) and not origin.new_host
            if is_public or opened_it or _belongs(caller, original.roster):
                return original
    return None


def branches(ctx: Context, original: StoredTable, caller: Caller) -> list[tuple[Origin, StoredTable]]:
    """The caller's own newest, and those that are shown to all, in the order of play."""
    if not original.table.has_ended:
        return []
    lists = (
        ctx.beside.ranked(keys.branches_of(original.id, one)) for one in (*caller.token_hashes, keys.EVERYONE)
    )
    ids = dict.fromkeys(table_id for listed in lists for table_id in listed.newest(BRANCHES_LISTED))
    found = []
    for table_id in ids:
        with suppress(NotFound, Damaged):
            branch = ctx.store.load(table_id)
            is_welcome = may_write(original.roster, Caller(branch.roster.hosts))
            if branch.roster.origin and (is_welcome or _belongs(caller, branch.roster)):
                found.append((branch.roster.origin, branch))
    return sorted(found, key=lambda each: (each[0].seq, each[1].history.events[0].at))


def sit(ctx: Context, table_id: str, caller: Caller, seat: int, name: str, nonce: str) -> StoredTable:
    if not NONCE.match(nonce):
        raise Malformed(N_("A nonce is at most 64 printable ASCII characters."))
    player = Player(new_id(8), checked_name(name), caller.token_hashes[:1], nonce)

    def choose(stored: StoredTable) -> Player:
        _if_vacant(stored.roster, seat, player)
        lobby.must_be_new_name(stored.roster, name)
        return player

    return _fill(ctx, table_id, caller, seat, choose)


def seat_bot(ctx: Context, table_id: str, caller: Caller, seat: int, level: BotLevel) -> StoredTable:
    def choose(stored: StoredTable) -> Player:
        must_run_lobby(ctx, stored, caller)
        return _if_vacant(stored.roster, seat, lobby.new_bot(stored.roster, level))

    return _fill(ctx, table_id, caller, seat, choose)


def vacate(ctx: Context, table_id: str, caller: Caller, seat: int, label: str) -> StoredTable:
    def choose(stored: StoredTable) -> Player:
        if seat not in caller.seats(stored.roster):
            must_run_lobby(ctx, stored, caller)
        return Player(new_id(8), label)

    return _fill(ctx, table_id, caller, seat, choose)


def _if_vacant(roster: Roster, seat: int, player: Player) -> Player:
    if roster.players[seat].token_hashes or roster.players[seat].bot:
        raise Conflict(N_("Someone has taken that seat."))
    return player


def _fill(
    ctx: Context, table_id: str, caller: Caller, seat: int, choose: Callable[[StoredTable], Player]
) -> StoredTable:
    def decide(stored: StoredTable) -> Change:
        players = list(stored.roster.players)
        if not stored.roster.origin or not 0 <= seat < len(players):
            raise Malformed(N_("There is no such seat at this table."))
        if stored.table.status != "open":
            raise Conflict(N_("The game has started already."))
        players[seat] = choose(stored)
        roster = keeping_a_host(ctx, stored, caller, players)
        return lobby.seating(ctx, replace(stored, roster=roster), players)

    return ctx.store.change(table_id, decide)


def _belongs(caller: Caller, roster: Roster) -> bool:
    return caller.is_among(tuple(roster.token_hashes))
