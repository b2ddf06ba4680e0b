"""The library's index: every game that has ended, with enough to list it without folding it."""

import threading
import unicodedata
from collections.abc import Iterator

import msgspec
from cachetools import LRUCache, cached

from events.canonical import canonical
from events.facts import Result
from events.people.roster import Placement
from events.record.cautions import cautions
from events.record.narrator import Narrator
from events.record.people import check_people
from events.tournament.summary import places
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.writes import Write

LISTED = "listed"
MARKS = ("sample", "imported", "branch", "lesson", "abandoned", "annulled")


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    game: str
    ended_at: int
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    ranking: tuple[int, ...]
    result: Result | None
    token_hashes: tuple[str, ...] = msgspec.field(name="holders")
    listed: bool
    marks: tuple[str, ...]
    name: str = ""
    placement: Placement | None = None
    places: tuple[int, ...] = ()
    """Each seat's, in a finished game."""
    seat_tokens: tuple[tuple[str, ...], ...] = ()
    erased: tuple[int, ...] = ()
    has_cautions: bool = False


def marks_of(stored: StoredTable) -> tuple[str, ...]:
    """What sets a game apart from one that was played here, to the end, and stands."""
    table, roster = stored.table, stored.roster
    applies = {
        "sample": roster.kind == "sample",
        "imported": roster.kind == "import",
        "branch": table.branch is not None and roster.kind != "lesson",
        "lesson": roster.kind in ("lesson", "tour"),
        "abandoned": table.status == "abandoned",
        "annulled": roster.annulled,
    }
    return tuple(mark for mark, is_so in applies.items() if is_so)


def entry_of(stored: StoredTable) -> Entry:
    table, roster = stored.table, stored.roster
    return Entry(
        stored.id,
        table.game.id,
        stored.history.last.at,
        tuple(roster.typed_names),
        tuple(player.bot is not None for player in roster.players),
        tuple(table.ranking or range(len(roster.players))),
        table.result,
        tuple(sorted(roster.token_hashes)),
        roster.listed,
        marks_of(stored),
        roster.name,
        roster.placement,
        places(table),
        tuple(player.token_hashes for player in roster.players),
        tuple(seat for seat, player in enumerate(roster.players) if player.erased),
        has_cautions(stored),
    )


# One commit asks for the library's entry, and for a tournament's summaries before and after it.
@cached(
    LRUCache(64),
    key=lambda stored: (stored.history.last.hash, stored.roster.entries[-1].hash),
    lock=threading.Lock(),
)
def has_cautions(stored: StoredTable) -> bool:
    """Judged from the table's two streams alone: an index cannot read the players' signatures."""
    history, roster = stored.history, stored.roster
    entries = msgspec.json.decode(canonical(roster.entries))
    _, people = check_people(entries, history.seed, history.events)
    found = cautions(Narrator(history.events, ()), {}, people, ())
    is_ruled = any(dispute.ruling for dispute in roster.people.disputes.values())
    return is_ruled or any(caution.kind != "unsigned" for caution in found)


def searchable(name: str) -> str:
    """Without case, accents or control characters, so that "rene" finds René."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c)[0] not in "CM").split())


def tag(word: str) -> str:
    return f"\n{word}\n"


def library_writes(stored: StoredTable) -> Iterator[Write]:
    """A table that was given up before the deal is no game."""
    if not (stored.table.has_ended and stored.table.nonces):
        return
    entry = entry_of(stored)
    names = "\t".join(searchable(player.name) for player in stored.roster.players if not player.erased)
    tags = [entry.game, *entry.token_hashes, *([LISTED] if entry.listed else [])]
    yield "ZADD", keys.LIBRARY, entry.ended_at, entry.id
    yield "HSET", keys.LIBRARY_ENTRIES, entry.id, canonical(entry).decode()
    yield "HSET", keys.LIBRARY_SEARCH, entry.id, names + "".join(map(tag, tags))
    if stored.roster.kind == "sample":
        yield "ZADD", keys.SAMPLES, entry.ended_at, entry.id
