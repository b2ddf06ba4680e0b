"""Who is reviewing, and what they may do. It is drawn again whenever the table changes."""

from typing import Any

from marshmallow import Schema

from events.facts import ALL
from events.people.caller import Caller
from events.people.names import isolated
from service.http.context import current
from service.review import presentation
from service.review.guests import known_name, may_share, may_write
from viewer.http.forms import query, text
from viewer.render.language import _
from viewer.studio.review import SPECTATOR, Review, viewpoint_of


class Room(Schema):
    presenting = text(data_key="stage")
    player = text()
    version = text()
    what_if = text()
    best_moves = text()


def room_context(review: Review) -> dict[str, Any]:
    ctx, stored, caller = current(), review.stored, review.caller
    shown = presentation.current_presentation(ctx, stored.id) if stored.table.has_ended else None
    own_seats = caller.seats(stored.roster)
    return {
        "review": review,
        "stored": stored,
        "viewpoints": _viewpoints(review),
        "asked": query(Room),
        "own_seats": own_seats,
        "hosts": caller.hosts(stored.roster),
        "may_write": may_write(stored.roster, caller),
        "may_share": may_share(stored.roster, caller),
        "guest_name": None if own_seats else known_name(ctx, caller),
        "presentation": shown and _shown(review, shown),
    }


def _viewpoints(review: Review) -> dict[str, str]:
    stored, ended = review.stored, review.stored.table.has_ended
    seats = range(len(stored.table.nonces)) if ended else review.caller.seats(stored.roster)
    return {
        **({ALL: _("Everything face up")} if ended else {}),
        **{str(seat): _("As %(name)s saw it", name=stored.roster.names[seat]) for seat in seats},
        SPECTATOR: _("As spectators saw it"),
    }


def _shown(review: Review, shown: presentation.Presentation) -> dict[str, Any]:
    roster = review.stored.roster
    seat = roster.seat_of(shown.player)
    name = known_name(current(), Caller((shown.token_hash,))) if seat is None else roster.names[seat]
    return {
        "id": shown.id,
        "name": isolated(name or "") or (_("The host") if shown.token_hash in roster.hosts else _("A guest")),
        "at": shown.at,
        "line": shown.line,
        "viewpoint": viewpoint_of(shown.eyes),
        "is_mine": shown.token_hash in review.caller.token_hashes and query(Room)["presenting"] == shown.id,
        "may_end": presentation.may_displace(review.stored, review.caller, shown),
    }
