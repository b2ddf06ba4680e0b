"""From a new table to its start: seats are taken, left and reordered."""

import secrets
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from marshmallow import ValidationError
from msgspec.structs import replace

from events.canonical import Json
from events.games import GAMES
from events.refusal import N_
from events.table.commands import Start
from events.table.facts import BotLevel
from events.table.history import History
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Forbidden, Malformed, TableFull
from service.model.names import likeness
from service.model.roster import Player, Roster
from service.model.seating import PassedDevice
from service.model.stored_table import StoredTable
from service.model.validation import NONCE, checked_name
from service.play.hosting import keeping_a_host, must_run_lobby
from service.store.tables import Change


def open_table(ctx: Context, game_id: str, seats: int, options: Json, roster: Roster) -> StoredTable:
    stored = ctx.store.create(new_table(ctx, new_id(), game_id, seats, options, roster))
    assert stored, "a fresh id is free"
    return stored


def new_table(
    ctx: Context,
    table_id: str,
    game_id: str,
    seats: int,
    options: Json,
    roster: Roster,
    position: Json | None = None,
) -> StoredTable:
    """A table with a fresh seed, not yet stored. `position` makes it a branch."""
    game = GAMES[game_id]
    if seats not in game.seats:
        message = N_("%(game)s is for %(least)s to %(most)s seats.")
        raise Malformed(message, game=game.title, least=game.seats[0], most=game.seats[-1])
    try:
        options = game.options.load(options)
    except ValidationError as error:
        raise Malformed.by(error, "options") from None
    history = History.begin(table_id, secrets.token_hex(32), game, seats, options, ctx.clock.now(), position)
    return StoredTable(table_id, history, roster)


def take_seat(
    ctx: Context, table_id: str, token_hash: str, name: str, nonce: str, namesakes: bool = True
) -> tuple[StoredTable, int]:
    player = Player(new_id(8), checked_name(name), (token_hash,), _checked_nonce(nonce))

    def seat_in(roster: Roster) -> int | None:
        # A form that is sent twice has the same nonce, and takes one seat.
        for seat, other in enumerate(roster.players):
            if other.id == player.id or (nonce and other.nonce == nonce and token_hash in other.token_hashes):
                return seat
        return None

    def decide(stored: StoredTable) -> Change | None:
        if seat_in(stored.roster) is not None:
            return None
        joined = _joined(ctx, stored, player)
        if not namesakes:
            must_be_new_name(stored.roster, name)
        return joined

    stored = ctx.store.change(table_id, decide)
    seat = seat_in(stored.roster)
    assert seat is not None
    return stored, seat


def must_be_new_name(roster: Roster, name: str) -> None:
    if any(likeness(name) == likeness(p.name) for p in roster.players if p.token_hashes or p.bot):
        raise Conflict(N_("Someone at this table has that name. Add an initial, or choose another."))


def seat_bot(ctx: Context, table_id: str, caller: Caller, level: BotLevel) -> tuple[StoredTable, int]:
    def decide(stored: StoredTable) -> Change:
        must_run_lobby(ctx, stored, caller)
        return _joined(ctx, stored, new_bot(stored.roster, level))

    stored = ctx.store.change(table_id, decide)
    return stored, len(stored.roster.players) - 1


def new_bot(roster: Roster, level: BotLevel) -> Player:
    name = next(name for letter in ascii_uppercase if (name := f"Bot {letter}") not in roster.typed_names)
    return Player(new_id(8), name, nonce="", bot=level)


def get_ready(ctx: Context, table_id: str, caller: Caller, nonces: dict[str, str]) -> StoredTable:
    """Gives the seats that a rematch has kept for these players their fresh nonces."""

    def seated(stored: StoredTable) -> Sequence[Player]:
        roster = stored.roster
        for player, nonce in nonces.items():
            roster = roster.with_player(caller.seat_as(roster, player), nonce=_checked_nonce(nonce))
        return roster.players

    return _reseat(ctx, table_id, caller, seated)


def free_seat(ctx: Context, table_id: str, caller: Caller, player: str) -> StoredTable:
    """A player leaves, or whoever runs the lobby frees their seat. Those after it move up."""

    def seated(stored: StoredTable) -> Sequence[Player]:
        roster, seat = stored.roster, _movable_seat(stored, player)
        if seat not in caller.seats(roster):
            must_run_lobby(ctx, stored, caller)
        return roster.players[:seat] + roster.players[seat + 1 :]

    return _reseat(ctx, table_id, caller, seated)


def choose_starter(ctx: Context, table_id: str, caller: Caller, player: str) -> StoredTable:
    def seated(stored: StoredTable) -> Sequence[Player]:
        must_run_lobby(ctx, stored, caller)
        seat = _movable_seat(stored, player)
        return stored.roster.players[seat:] + stored.roster.players[:seat]

    return _reseat(ctx, table_id, caller, seated)


def start_with_those_present(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    def seated(stored: StoredTable) -> Sequence[Player]:
        must_run_lobby(ctx, stored, caller)
        return [player for player in stored.roster.players if player.nonce is not None]

    return _reseat(ctx, table_id, caller, seated, start=True)


def rematch(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    """The one table that follows this one: the same people and devices, with the start seat moved on."""

    def reserve(stored: StoredTable) -> Change | None:
        roster = stored.roster
        if not caller.seats(roster) and not caller.hosts(roster):
            raise Forbidden(N_("Only this table's players and host can ask for a rematch."))
        if not stored.table.has_ended or not stored.table.nonces or roster.imported:
            raise Conflict(N_("A rematch follows a game that was played here and has ended."))
        return None if roster.rematch else Change(roster=replace(roster, rematch=new_id()))

    old = ctx.store.change(table_id, reserve)
    roster, table = old.roster, old.table
    assert roster.rematch
    moved_on = roster.players[1:] + roster.players[:1]
    again = Roster(
        tuple(replace(player, nonce="" if player.bot else None, minded=False) for player in moved_on),
        roster.hosts,
        roster.listed,
        roster.asks_first,
        opened_by=tuple(roster.players[seat].id for seat in caller.seats(roster)),
        passed=tuple(PassedDevice(passed.device) for passed in roster.passed),
        newcomers=roster.newcomers,
        allows_suggestions=roster.allows_suggestions,
    )
    fresh = new_table(ctx, roster.rematch, table.game.id, len(moved_on), table.options, again)
    return ctx.store.create(fresh) or ctx.store.load(roster.rematch)


def _checked_nonce(nonce: str) -> str:
    if not NONCE.match(nonce):
        raise Malformed(N_("A nonce is at most 64 printable ASCII characters."))
    return nonce


def _joined(ctx: Context, stored: StoredTable, player: Player) -> Change:
    if len(stored.roster.players) == stored.table.seats or stored.table.status != "open":
        raise TableFull(N_("This table is full: there is no seat to take."))
    return seating(ctx, stored, (*stored.roster.players, player))


def _movable_seat(stored: StoredTable, player: str) -> int:
    if stored.roster.placement:
        raise Conflict(N_("A tournament’s seats are changed from its own page."))
    if (seat := stored.roster.seat_of(player)) is None:
        raise Forbidden(N_("There is no such seat at this table."))
    return seat


def _reseat(
    ctx: Context,
    table_id: str,
    caller: Caller,
    seated: Callable[[StoredTable], Sequence[Player]],
    start: bool = False,
) -> StoredTable:
    def decide(stored: StoredTable) -> Change:
        players = seated(stored)
        if stored.table.status != "open":
            raise Conflict(N_("The game has started already."))
        return seating(
            ctx, replace(stored, roster=keeping_a_host(ctx, stored, caller, players)), players, start
        )

    return ctx.store.change(table_id, decide)


def seating(ctx: Context, stored: StoredTable, players: Sequence[Player], start: bool = False) -> Change:
    """The new roster, and with it the start of the game if every seat is now ready."""
    roster = replace(stored.roster, players=tuple(players), seated_at=ctx.clock.now())
    nonces = tuple(player.nonce for player in players if player.nonce is not None)
    if not start and len(nonces) < stored.table.seats:
        return Change(roster=roster)
    begin = Start(nonces, tuple(player.bot for player in players))
    return Change(stored.history.step(begin, ctx.clock.now()), roster)
