"""A table for one person, with bots in the other seats."""

from msgspec.structs import replace

from events.canonical import Json
from service.context import Context
from service.model.caller import new_id
from service.model.roster import Player, Roster
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.play import lobby


def open_against_bots(
    ctx: Context, game_id: str, seats: int, options: Json, token_hash: str, name: str, tour: bool = False
) -> StoredTable:
    """It waits for the person's nonce, which must be made after they have been given the commitment."""
    roster = Roster((Player(new_id(8), checked_name(name), (token_hash,)),), (token_hash,), tour=tour)
    while len(roster.players) < seats:
        roster = replace(roster, players=(*roster.players, lobby.new_bot(roster, "easy")))
    return lobby.open_table(ctx, game_id, seats, options, roster)
