"""The library of past games: those that are listed, and the caller's own."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load, pre_load, validate

from events.canonical import Json
from events.fields import one_of
from events.games import GAMES
from events.people.caller import Caller
from service.context import Context
from service.model import days
from service.model.validation import NAME_LENGTH
from service.play.own_record import ids_played
from service.review.guests import guest_name
from service.store import keys
from service.store.library import LISTED, Entry

PAGE = 20
LAST_PAGE = 100_000


@dataclass(frozen=True)
class Search:
    game: str | None = None
    player: str = ""
    since: date | None = None
    until: date | None = None
    zone: ZoneInfo | None = None
    notes: bool = False
    own: bool = False
    played: bool = False
    page: int = 1


def _zone(name: str) -> ZoneInfo:
    if not (zone := days.zone_named(name)):
        raise ValidationError("Not a time zone, such as Europe/Copenhagen.", "zone")
    return zone


class SearchSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    game = one_of(GAMES)
    player = fields.String(
        validate=validate.Length(max=NAME_LENGTH),
        metadata={"description": "Names, or parts of them. Games that have them whole come first."},
    )
    since = fields.Date(metadata={"description": "Ended on this day or later."})
    until = fields.Date(metadata={"description": "Ended on this day or earlier."})
    zone = fields.String(metadata={"description": "The days' time zone, if not the server's: Europe/Riga."})
    notes = fields.Boolean(metadata={"description": "Only games with shared notes."})
    own = fields.Boolean(metadata={"description": "Only games that the caller played, hosted or imported."})
    played = fields.Boolean(
        metadata={
            "description": "Only games in the caller's record. `player` is then one opponent's whole name."
        }
    )
    page = fields.Integer(validate=validate.Range(1, LAST_PAGE))

    @pre_load
    def without_blanks(self, asked: Json, **kwargs: Any) -> Json:
        """A form sends its empty fields too."""
        return {name: value for name, value in asked.items() if value != ""}

    @post_load
    def as_search(self, asked: Json, **kwargs: Any) -> Search:
        zone = _zone(asked.pop("zone")) if "zone" in asked else None
        return Search(**asked, zone=zone)


@dataclass(frozen=True)
class ResultPage:
    """One page of the library."""

    entries: list[Entry]
    with_notes: set[str]
    has_more: bool


def find(ctx: Context, caller: Caller, search: Search) -> ResultPage:
    start = (search.page - 1) * PAGE
    ids = list(islice(_matches(ctx, caller, search), start, start + PAGE + 1))
    return ResultPage(*ctx.library.entries(ids[:PAGE]), has_more=len(ids) > PAGE)


def samples(ctx: Context) -> ResultPage:
    ids = ctx.side_store.ranked(keys.SAMPLES).newest(PAGE)
    return ResultPage(*ctx.library.entries(ids), has_more=False)


def is_known(ctx: Context, token_hash: str) -> bool:
    """Whether this is a guest, or a player or host at any table."""
    lists = (ctx.side_store.ranked(keys.tables_of(token_hash, ended)) for ended in (False, True))
    return guest_name(ctx, token_hash) is not None or any(listed.exists() for listed in lists)


def _matches(ctx: Context, caller: Caller, search: Search) -> Iterator[str]:
    tags = caller.token_hashes if search.own else (LISTED, *caller.token_hashes)
    earliest = days.first_ms(search.since, search.zone) if search.since else None
    span = earliest, days.last_ms(search.until, search.zone) if search.until else None
    if search.played:
        played = ids_played(ctx, caller, against=search.player)
        own = ctx.library.matches("", search.game, search.notes, caller.token_hashes, span)
        return (table_id for table_id in own if table_id in played)
    return ctx.library.matches(search.player, search.game, search.notes, tags, span)
