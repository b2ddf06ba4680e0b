"""The library of past games: those that are listed, and the caller's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count, islice
from typing import Any

import msgspec
from marshmallow import EXCLUDE, Schema, fields, post_load, pre_load, validate

from events.canonical import Json
from events.fields import one_of
from events.games import GAMES
from service import days
from service.annotations import ANNOTATED
from service.caller import Caller
from service.store import keys
from service.store import library as index
from service.store.indexes import tables_of
from service.store.library import Entry
from service.store.writes import lua
from service.timeglas import Timeglas
from service.words import NAME_LENGTH

PAGE = 20
LAST_PAGE = 100_000
STRETCH = 1000
_SIFT = lua("library")
_decode = msgspec.json.Decoder(Entry).decode


@dataclass(frozen=True)
class Search:
    game: str | None = None
    player: str = ""
    since: date | None = None
    until: date | None = None
    notes: bool = False
    own: bool = False
    page: int = 1


class SearchSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    game = one_of(GAMES)
    player = fields.String(
        validate=validate.Length(max=NAME_LENGTH), metadata={"description": "Part of a player's name."}
    )
    since = fields.Date(metadata={"description": "Ended on this day or later, in the server's time zone."})
    until = fields.Date(metadata={"description": "Ended on this day or earlier."})
    notes = fields.Boolean(metadata={"description": "Only games with shared notes."})
    own = fields.Boolean(metadata={"description": "Only games that the caller played, hosted or imported."})
    page = fields.Integer(validate=validate.Range(1, LAST_PAGE))

    @pre_load
    def without_blanks(self, asked: Json, **kwargs: Any) -> Json:
        """A form sends its empty fields too."""
        return {name: value for name, value in asked.items() if value != ""}

    @post_load
    def as_search(self, asked: Json, **kwargs: Any) -> Search:
        return Search(**asked)


@dataclass(frozen=True)
class Shelf:
    """One page of the library, newest first."""

    entries: list[Entry]
    with_notes: set[str]
    has_more: bool


def find(timeglas: Timeglas, caller: Caller, search: Search) -> Shelf:
    start = (search.page - 1) * PAGE
    ids = list(islice(_matches(timeglas, caller, search), start, start + PAGE + 1))
    return _shelf(timeglas, ids[:PAGE], has_more=len(ids) > PAGE)


def samples(timeglas: Timeglas) -> Shelf:
    ids = timeglas.redis.zrevrange(index.SAMPLES, 0, PAGE - 1)
    return _shelf(timeglas, ids, has_more=False)


def is_known(timeglas: Timeglas, holder: str) -> bool:
    """Whether this is a guest, or a player or host at any table."""
    return bool(timeglas.redis.exists(keys.guest(holder), tables_of(holder, True), tables_of(holder, False)))


def _matches(timeglas: Timeglas, caller: Caller, search: Search) -> Iterator[bytes]:
    sift = timeglas.redis.register_script(_SIFT)
    latest = days.last_ms(search.until) if search.until else "+inf"
    earliest = days.first_ms(search.since) if search.since else "-inf"
    wanted: list[str | int] = [
        index.searchable(search.player),
        index.tag(search.game) if search.game else "",
        int(search.notes),
        *map(index.tag, caller.holders if search.own else (index.LISTED, *caller.holders)),
    ]
    seen: set[bytes] = set()
    for skipped in count(0, STRETCH):
        looked_at, *ids = sift(
            [index.GAMES, index.SEARCH_LINES, ANNOTATED], [latest, earliest, skipped, STRETCH, *wanted]
        )
        # A game that ends meanwhile pushes the others one place on.
        yield from (table_id for table_id in ids if table_id not in seen)
        seen.update(ids)
        if looked_at < STRETCH:
            return


def _shelf(timeglas: Timeglas, ids: list[Any], has_more: bool) -> Shelf:
    if not ids:
        return Shelf([], set(), has_more)
    with timeglas.redis.pipeline(transaction=False) as reading:
        reading.hmget(index.ENTRIES, ids)
        reading.zmscore(ANNOTATED, ids)
        stored, noted = reading.execute()
    with_notes = {table_id.decode() for table_id, score in zip(ids, noted, strict=True) if score is not None}
    return Shelf([_decode(entry) for entry in stored if entry], with_notes, has_more)
