"""“What if?”: tables that begin at a position of an ended game.

Knowing a table's id is the right to watch it, so neither a branch nor its original gives the other's away
to everyone. The link between them is in the branch's roster, and never in a chain or a record.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from events.canonical import Json
from events.refusal import N_
from events.table.facts import BotLevel
from service import lobby
from service.annotations.writing import may_write, must_be_welcome
from service.caller import Caller, new_id
from service.problems import Conflict, Damaged, Forbidden, Malformed, NotFound
from service.roster import Origin, Player, Roster
from service.sitting import Sitting
from service.store.indexes import EVERYONE, branches_of
from service.store.tables import Change
from service.timeglas import Timeglas
from service.views import history_at
from service.words import NONCE, checked_name

BRANCHES_LISTED = 30


def open_branch(
    timeglas: Timeglas,
    original: Sitting,
    caller: Caller,
    seq: int,
    shown: bool,
    roster: Roster,
    options: Json,
) -> Sitting:
    """An open table at the position after that event's step. It has a seed of its own, and no turn clock."""
    if not original.table.has_ended:
        raise Forbidden(N_("A game can be branched once it has ended."))
    history = history_at(original, seq)
    table = history.table
    if table.status != "playing":
        raise Conflict(N_("A branch begins at a position in which the game is being played."))
    if shown:
        must_be_welcome(original.roster, caller)
    branch = timeglas.store.create(
        lobby.new_sitting(
            timeglas,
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
        timeglas.store.write_beside(original.id, [])
    return branch


def kept_seats(holder: str, labels: Sequence[str], solo: bool) -> Roster:
    """Seats that keep their order, since each has a position. Unless `solo`, they wait for players."""
    players = tuple(Player(new_id(8), label, (holder,) if solo else ()) for label in labels)
    return Roster(players, (holder,), solo=solo)


def original_of(timeglas: Timeglas, branch: Sitting, caller: Caller) -> Sitting | None:
    """For the one who branched it, and for those who could find it anyway."""
    if branch.roster.origin:
        with suppress(NotFound, Damaged):
            original = timeglas.store.load(branch.roster.origin.table)
            is_public = original.roster.listed or original.roster.sample
            if is_public or caller.hosts(branch.roster) or _belongs(caller, original.roster):
                return original
    return None


def branches(timeglas: Timeglas, original: Sitting, caller: Caller) -> list[tuple[Origin, Sitting]]:
    """The caller's own newest, and those that are shown to all, in the order of play."""
    if not original.table.has_ended:
        return []
    with timeglas.redis.pipeline(transaction=False) as pipeline:
        for audience in (*caller.holders, EVERYONE):
            pipeline.zrevrange(branches_of(original.id, audience), 0, BRANCHES_LISTED - 1)
        ids = dict.fromkeys(table_id.decode() for found in pipeline.execute() for table_id in found)
    found = []
    for table_id in ids:
        with suppress(NotFound, Damaged):
            branch = timeglas.store.load(table_id)
            is_welcome = may_write(original.roster, Caller(branch.roster.hosts))
            if branch.roster.origin and (is_welcome or _belongs(caller, branch.roster)):
                found.append((branch.roster.origin, branch))
    return sorted(found, key=lambda each: (each[0].seq, each[1].history.events[0].at))


def sit(timeglas: Timeglas, table_id: str, caller: Caller, seat: int, name: str, nonce: str) -> Sitting:
    if not NONCE.match(nonce):
        raise Malformed(N_("A nonce is at most 64 printable ASCII characters."))
    player = Player(new_id(8), checked_name(name), caller.holders[:1], nonce)
    return _fill(timeglas, table_id, seat, lambda roster: _if_vacant(roster, seat, player))


def seat_bot(timeglas: Timeglas, table_id: str, caller: Caller, seat: int, level: BotLevel) -> Sitting:
    def choose(roster: Roster) -> Player:
        caller.must_host(roster)
        return _if_vacant(roster, seat, lobby.new_bot(roster, level))

    return _fill(timeglas, table_id, seat, choose)


def vacate(timeglas: Timeglas, table_id: str, caller: Caller, seat: int, label: str) -> Sitting:
    def choose(roster: Roster) -> Player:
        caller.seat_or_host(roster, roster.players[seat].id)
        return Player(new_id(8), label)

    return _fill(timeglas, table_id, seat, choose)


def _if_vacant(roster: Roster, seat: int, player: Player) -> Player:
    if roster.players[seat].holders or roster.players[seat].bot:
        raise Conflict(N_("Someone has taken that seat."))
    return player


def _fill(timeglas: Timeglas, table_id: str, seat: int, choose: Callable[[Roster], Player]) -> Sitting:
    def decide(sitting: Sitting) -> Change:
        players = list(sitting.roster.players)
        if not sitting.roster.origin or not 0 <= seat < len(players):
            raise Malformed(N_("There is no such seat at this table."))
        if sitting.table.status != "open":
            raise Conflict(N_("The game has started already."))
        players[seat] = choose(sitting.roster)
        return lobby.seating(timeglas, sitting, players)

    return timeglas.store.change(table_id, decide)


def _belongs(caller: Caller, roster: Roster) -> bool:
    return caller.is_among(tuple(roster.holders))
