"""Someone's own record: how they have placed in the games that they played here, and against whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from events.people.caller import Caller
from events.people.names import name_key
from service.context import Context
from service.slices import in_slices
from service.store import keys
from service.store.library import Entry

LATEST_TABLES = 2000
"""Of those that the person played at or hosted."""
TABLES_A_READ = 100


@dataclass(frozen=True)
class Played:
    id: str
    game: str
    ended_at: int
    seat: int
    place: int
    seats: int
    opponents: dict[str, tuple[str, int]]
    """By `name_key`: the name, and their place. Bots and erased names are left out."""


@dataclass(frozen=True)
class Rivalry:
    name: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


def played_by(ctx: Context, caller: Caller) -> list[Played]:
    """Oldest first. A game counts if it was played here to the end, stands, and the person had one seat."""
    indexes = (
        ctx.side_store.ranked(keys.tables_of(token_hash, ended=True)) for token_hash in caller.token_hashes
    )
    ids = [*{table_id for index in indexes for table_id in index.newest(LATEST_TABLES)}]
    games: list[Played] = []
    for start in range(0, len(ids), TABLES_A_READ):
        entries, _ = ctx.library.entries(ids[start : start + TABLES_A_READ])
        games += (game for entry in in_slices(entries) for game in _as_played(caller, entry))
    return sorted(games, key=lambda game: game.ended_at)


def ids_played(ctx: Context, caller: Caller, against: str) -> set[str]:
    """Those in the record; with a name, those against that very opponent."""
    return {game.id for game in played_by(ctx, caller) if not against or name_key(against) in game.opponents}


def rivalries(games: Sequence[Played]) -> list[Rivalry]:
    """The most often met first. There are no accounts, so an opponent is a name."""
    leads: dict[str, list[int]] = defaultdict(list)
    spelt: dict[str, str] = {}
    for game in games:
        for like, (name, place) in game.opponents.items():
            leads[like].append(place - game.place)
            spelt[like] = name
    found = (
        Rivalry(spelt[like], sum(lead > 0 for lead in own), own.count(0), sum(lead < 0 for lead in own))
        for like, own in sorted(leads.items())
    )
    return sorted(found, key=lambda rivalry: -rivalry.games)


def _as_played(caller: Caller, entry: Entry) -> Iterator[Played]:
    seats = [seat for seat, token_hashes in enumerate(entry.seat_tokens) if caller.is_among(token_hashes)]
    if entry.marks or not entry.result or len(seats) != 1:
        return
    opponents = {
        name_key(name): (name, entry.places[seat])
        for seat, name in enumerate(entry.names)
        if seat not in seats and not entry.bots[seat] and seat not in entry.erased
    }
    seat, places = seats[0], entry.places
    yield Played(entry.id, entry.game, entry.ended_at, seat, places[seat], len(places), opponents)
