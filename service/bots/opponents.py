"""A table for one person, with bots in the other seats."""

from msgspec.structs import replace

from events.canonical import Json
from service import lobby
from service.caller import new_id
from service.roster import Player, Roster
from service.sitting import Sitting
from service.timeglas import Timeglas
from service.words import checked_name


def open_against_bots(
    timeglas: Timeglas, game_id: str, seats: int, options: Json, holder: str, name: str, tour: bool = False
) -> Sitting:
    """It waits for the person's nonce, which must be made after they have been given the commitment."""
    roster = Roster((Player(new_id(8), checked_name(name), (holder,)),), (holder,), tour=tour)
    while len(roster.players) < seats:
        roster = replace(roster, players=(*roster.players, lobby.new_bot(roster, "easy")))
    return lobby.open_table(timeglas, game_id, seats, options, roster)
