"""The library's index: every game that has ended, with enough to list it without folding it."""

import unicodedata
from collections.abc import Iterator

import msgspec

from events.canonical import canonical
from events.facts import Result
from service.sitting import Sitting
from service.store import keys
from service.store.writes import Write

GAMES = keys.index("library")
"""A sorted set of ids, scored by when the game ended."""
ENTRIES = keys.index("library:entries")
SEARCH_LINES = keys.index("library:search")
"""For each id: its names, a line break, and its tags. `library.lua` reads these."""
SAMPLES = keys.index("library:samples")
LISTED = "listed"
MARKS = ("sample", "imported", "branch", "abandoned", "annulled")


class Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    game: str
    ended_at: int
    names: tuple[str, ...]
    bots: tuple[bool, ...]
    ranking: tuple[int, ...]
    result: Result | None
    holders: tuple[str, ...]
    listed: bool
    marks: tuple[str, ...]


def marks_of(sitting: Sitting) -> tuple[str, ...]:
    """What sets a game apart from one that was played here, to the end, and stands."""
    table, roster = sitting.table, sitting.roster
    applies = {
        "sample": roster.sample,
        "imported": roster.imported and not roster.sample,
        "branch": table.branch is not None,
        "abandoned": table.status == "abandoned",
        "annulled": roster.annulled,
    }
    return tuple(mark for mark, is_so in applies.items() if is_so)


def entry_of(sitting: Sitting) -> Entry:
    table, roster = sitting.table, sitting.roster
    return Entry(
        sitting.id,
        table.game.id,
        sitting.history.last.at,
        tuple(roster.names),
        tuple(player.bot is not None for player in roster.players),
        tuple(table.ranking or range(len(roster.players))),
        table.result,
        tuple(sorted(roster.holders)),
        roster.listed,
        marks_of(sitting),
    )


def searchable(name: str) -> str:
    """Without case, accents or control characters, so that "rene" finds René."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(c for c in letters if unicodedata.category(c)[0] not in "CM").split())


def tag(word: str) -> str:
    return f"\n{word}\n"


def library_writes(sitting: Sitting) -> Iterator[Write]:
    """A table that was given up before the deal is no game."""
    if not (sitting.table.has_ended and sitting.table.nonces):
        return
    entry = entry_of(sitting)
    names = "\t".join(searchable(player.name) for player in sitting.roster.players if not player.erased)
    tags = [entry.game, *entry.holders, *([LISTED] if entry.listed else [])]
    yield "ZADD", GAMES, entry.ended_at, entry.id
    yield "HSET", ENTRIES, entry.id, canonical(entry).decode()
    yield "HSET", SEARCH_LINES, entry.id, names + "".join(map(tag, tags))
    if sitting.roster.sample:
        yield "ZADD", SAMPLES, entry.ended_at, entry.id
