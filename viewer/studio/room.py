"""The replay's live part: who is reviewing, what they may do, and the game's outline."""

from typing import Any

from flask import render_template, request

from events.errors import NotFound
from events.facts import ALL
from events.people.caller import Caller
from events.people.names import isolated
from events.refusal import N_
from service.http.context import current
from service.review import presentation
from service.review.guests import known_name, may_share, may_write
from viewer.live.part import RECHECK_SECONDS, Part, Update, changes
from viewer.render.language import _
from viewer.studio.outline import Outline
from viewer.studio.review import SPECTATOR, Review, viewpoint_of

EXPIRY_CHECK_SECONDS = 10
"""Nothing announces that a presentation has expired, so the page checks this often."""


class Room(Part):
    name = "room"
    fields = ("seat", "stage")

    def update(self, held: frozenset[int]) -> Update:
        stored = self.ctx.store.load(self.page.table_id)
        if not stored.table.nonces:
            raise NotFound(N_("The game has not started yet."))
        room = room_context(Review.asked_for(stored))
        self.lasts = EXPIRY_CHECK_SECONDS if room["presentation"] else RECHECK_SECONDS
        return changes(self.name, held, lambda: regions_of(room))


def regions_of(room: dict[str, Any]) -> str:
    return render_template("studio/regions.html", **room, outline=Outline.of(room["review"]))


def room_context(review: Review) -> dict[str, Any]:
    ctx, stored, caller = current(), review.stored, review.caller
    shown = presentation.current_presentation(ctx, stored.id) if stored.table.has_ended else None
    own_seats = caller.seats(stored.roster)
    return {
        "review": review,
        "stored": stored,
        "viewpoints": _viewpoints(review),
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
        "is_mine": shown.token_hash in review.caller.token_hashes and request.args.get("stage") == shown.id,
        "may_end": presentation.may_displace(review.stored, review.caller, shown),
    }
