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
from service.caller import Caller, new_id
from service.problems import Conflict, Forbidden, Malformed, TableFull
from service.roster import Player, Roster
from service.sitting import Sitting
from service.store.tables import Change
from service.timeglas import Timeglas
from service.words import NONCE, checked_name


def open_table(timeglas: Timeglas, game_id: str, seats: int, options: Json, roster: Roster) -> Sitting:
    sitting = timeglas.store.create(new_sitting(timeglas, new_id(), game_id, seats, options, roster))
    assert sitting, "a fresh id is free"
    return sitting


def new_sitting(
    timeglas: Timeglas,
    table_id: str,
    game_id: str,
    seats: int,
    options: Json,
    roster: Roster,
    position: Json | None = None,
) -> Sitting:
    """A table with a fresh seed, not yet stored. `position` makes it a branch."""
    game = GAMES[game_id]
    if seats not in game.seats:
        message = N_("%(game)s is for %(least)s to %(most)s seats.")
        raise Malformed(message, game=game.title, least=game.seats[0], most=game.seats[-1])
    try:
        options = game.options.load(options)
    except ValidationError as error:
        raise Malformed.by(error, "options") from None
    history = History.begin(
        table_id, secrets.token_hex(32), game, seats, options, timeglas.clock.now(), position
    )
    return Sitting(table_id, history, roster)


def take_seat(timeglas: Timeglas, table_id: str, holder: str, name: str, nonce: str) -> tuple[Sitting, int]:
    player = Player(new_id(8), checked_name(name), (holder,), _checked_nonce(nonce))

    def seat_in(roster: Roster) -> int | None:
        # A form that is sent twice has the same nonce, and takes one seat.
        for seat, other in enumerate(roster.players):
            if other.id == player.id or (nonce and other.nonce == nonce and holder in other.holders):
                return seat
        return None

    def decide(sitting: Sitting) -> Change | None:
        return None if seat_in(sitting.roster) is not None else _joined(timeglas, sitting, player)

    sitting = timeglas.store.change(table_id, decide)
    seat = seat_in(sitting.roster)
    assert seat is not None
    return sitting, seat


def seat_bot(timeglas: Timeglas, table_id: str, caller: Caller, level: BotLevel) -> tuple[Sitting, int]:
    def decide(sitting: Sitting) -> Change:
        caller.must_host(sitting.roster)
        return _joined(timeglas, sitting, new_bot(sitting.roster, level))

    sitting = timeglas.store.change(table_id, decide)
    return sitting, len(sitting.roster.players) - 1


def new_bot(roster: Roster, level: BotLevel) -> Player:
    name = next(name for letter in ascii_uppercase if (name := f"Bot {letter}") not in roster.names)
    return Player(new_id(8), name, nonce="", bot=level)


def get_ready(timeglas: Timeglas, table_id: str, caller: Caller, nonces: dict[str, str]) -> Sitting:
    """Gives the seats that a rematch has kept for these players their fresh nonces."""

    def seated(roster: Roster) -> Sequence[Player]:
        for player, nonce in nonces.items():
            roster = roster.with_player(caller.seat_as(roster, player), nonce=_checked_nonce(nonce))
        return roster.players

    return _reseat(timeglas, table_id, seated)


def free_seat(timeglas: Timeglas, table_id: str, caller: Caller, player: str) -> Sitting:
    """A player leaves, or the host frees their seat. Those after it move up."""

    def seated(roster: Roster) -> Sequence[Player]:
        seat = caller.seat_or_host(roster, player)
        return roster.players[:seat] + roster.players[seat + 1 :]

    return _reseat(timeglas, table_id, seated)


def choose_starter(timeglas: Timeglas, table_id: str, caller: Caller, player: str) -> Sitting:
    def seated(roster: Roster) -> Sequence[Player]:
        caller.must_host(roster)
        seat = caller.seat_or_host(roster, player)
        return roster.players[seat:] + roster.players[:seat]

    return _reseat(timeglas, table_id, seated)


def start_with_those_present(timeglas: Timeglas, table_id: str, caller: Caller) -> Sitting:
    def seated(roster: Roster) -> Sequence[Player]:
        caller.must_host(roster)
        return [player for player in roster.players if player.nonce is not None]

    return _reseat(timeglas, table_id, seated, start=True)


def rematch(timeglas: Timeglas, table_id: str, caller: Caller) -> Sitting:
    """The one table that follows this one: the same people, with the start seat moved on."""

    def reserve(sitting: Sitting) -> Change | None:
        roster = sitting.roster
        if not caller.seats(roster) and not caller.hosts(roster):
            raise Forbidden(N_("Only this table's players and host can ask for a rematch."))
        if not sitting.table.has_ended or not sitting.table.nonces or roster.imported:
            raise Conflict(N_("A rematch follows a game that was played here and has ended."))
        return None if roster.rematch else Change(roster=replace(roster, rematch=new_id()))

    old = timeglas.store.change(table_id, reserve)
    roster, table = old.roster, old.table
    assert roster.rematch
    players = tuple(replace(p, nonce="" if p.bot else None) for p in roster.players[1:] + roster.players[:1])
    again = Roster(players, roster.hosts, roster.listed, roster.asks_first)
    fresh = new_sitting(timeglas, roster.rematch, table.game.id, len(players), table.options, again)
    return timeglas.store.create(fresh) or timeglas.store.load(roster.rematch)


def _checked_nonce(nonce: str) -> str:
    if not NONCE.match(nonce):
        raise Malformed(N_("A nonce is at most 64 printable ASCII characters."))
    return nonce


def _joined(timeglas: Timeglas, sitting: Sitting, player: Player) -> Change:
    if len(sitting.roster.players) == sitting.table.seats or sitting.table.status != "open":
        raise TableFull(N_("This table is full: there is no seat to take."))
    return seating(timeglas, sitting, (*sitting.roster.players, player))


def _reseat(
    timeglas: Timeglas, table_id: str, seated: Callable[[Roster], Sequence[Player]], start: bool = False
) -> Sitting:
    def decide(sitting: Sitting) -> Change:
        players = seated(sitting.roster)
        if sitting.table.status != "open":
            raise Conflict(N_("The game has started already."))
        return seating(timeglas, sitting, players, start)

    return timeglas.store.change(table_id, decide)


def seating(timeglas: Timeglas, sitting: Sitting, players: Sequence[Player], start: bool = False) -> Change:
    """The new roster, and with it the start of the game if every seat is now ready."""
    roster = replace(sitting.roster, players=tuple(players))
    nonces = tuple(player.nonce for player in players if player.nonce is not None)
    if not start and len(nonces) < sitting.table.seats:
        return Change(roster=roster)
    begin = Start(nonces, tuple(player.bot for player in players))
    return Change(sitting.history.step(begin, timeglas.clock.now()), roster)
