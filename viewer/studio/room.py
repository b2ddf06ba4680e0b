"""Who is reviewing, and what they may do. It is drawn again whenever the table changes."""

from typing import Any

from flask import request

from events.facts import ALL
from service import stage as stages
from service.annotations import writing
from service.caller import Caller
from service.timeglas import current
from viewer.language import _
from viewer.studio.review import SPECTATOR, Review, viewpoint_of


def room_context(review: Review) -> dict[str, Any]:
    timeglas, sitting, caller = current(), review.sitting, review.caller
    stage = stages.on_stage(timeglas, sitting.id) if sitting.table.has_ended else None
    own_seats = caller.seats(sitting.roster)
    return {
        "review": review,
        "sitting": sitting,
        "viewpoints": _viewpoints(review),
        "own_seats": own_seats,
        "hosts": caller.hosts(sitting.roster),
        "may_write": writing.may_write(sitting.roster, caller),
        "guest_name": None if own_seats else writing.known_name(timeglas, caller),
        "stage": stage and _stage(review, stage),
    }


def _viewpoints(review: Review) -> dict[str, str]:
    sitting, ended = review.sitting, review.sitting.table.has_ended
    seats = range(len(sitting.table.nonces)) if ended else review.caller.seats(sitting.roster)
    return {
        **({ALL: _("Everything face up")} if ended else {}),
        **{str(seat): _("As %(name)s saw it", name=sitting.roster.names[seat]) for seat in seats},
        SPECTATOR: _("As spectators saw it"),
    }


def _stage(review: Review, stage: stages.Stage) -> dict[str, Any]:
    roster = review.sitting.roster
    seat = roster.seat_of(stage.player)
    name = writing.known_name(current(), Caller((stage.holder,))) if seat is None else roster.names[seat]
    return {
        "id": stage.id,
        "name": name or (_("The host") if stage.holder in roster.hosts else _("A guest")),
        "at": stage.at,
        "viewpoint": viewpoint_of(stage.eyes),
        "is_mine": stage.holder in review.caller.holders and request.args.get("stage") == stage.id,
        "may_end": stages.may_displace(review.sitting, review.caller, stage),
    }
