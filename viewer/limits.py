"""Which limit guards which route. A route that has none, such as a move's, pays nothing for them."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from flask import Flask, g, request
from werkzeug.routing import BaseConverter, Rule

from service.limits import rates
from service.limits.clients import network_of
from service.limits.rates import Rate, Rates
from service.limits.sockets import SocketRoom
from service.records.uploads import UPLOAD_BYTES
from service.store import keys
from service.timeglas import Timeglas

View = Callable[..., Any]

IMPORTING = ("api_records.add_record", "pages.records.take_in")
RATES: dict[Rate, Sequence[str]] = {
    rates.IMPORTS: IMPORTING,
    rates.TABLES: (
        "api_tables.create_table",
        "api_branches.open_branch",
        "pages.new_table.create",
        "pages.lobby.rematch",
        "pages.branches.create",
        "pages.bots.play_now",
        "pages.tour.start",
        *IMPORTING,
    ),
    rates.GUESTS: ("api_server.add_guest", "pages.stage.take"),
    rates.CHAT: ("pages.chat.say",),
    rates.NOTES: ("api_annotations.add_note", "api_annotations.edit_note", "pages.notes.save"),
    rates.DISPUTES: (
        "api_disputes.raise_dispute",
        "api_disputes.add_statement",
        "api_disputes.rule",
        "api_disputes.annul",
        "pages.disputes.create",
        "pages.disputes.say",
        "pages.disputes.rule",
        "pages.disputes.annul",
    ),
    rates.ANALYSIS: ("api_analysis.ask_for_analysis", "pages.analysis.ask"),
    rates.ADVICE: ("api_analysis.ask_for_advice", "pages.analysis.ask_advice"),
    rates.AUDITS: (
        "api_audit.show_audit",
        "api_records.export_record",
        "api_disputes.list_disputes",
        "pages.audit.show",
        "pages.disputes.new",
        "pages.disputes.show",
        "pages.records.download",
        "pages.records.report",
    ),
}
"""Any other route that changes something counts towards CHANGES, unless it is FREE."""
FREE = (
    # What brings a game to its end.
    "api_moves.make_move",
    "api_leaving.hand_over",
    "api_leaving.resign",
    "api_leaving.vote",
    "pages.moves.make",
    "pages.leaving.hand_over",
    "pages.leaving.resign",
    "pages.leaving.vote",
    "pages.tour.cue",
    # These store nothing, and work while the store does not.
    "pages.preferences.choose",
    "pages.entrance.enter",
)


class Id(BaseConverter):
    """Every part of an address that is not a number. Anything odder is a 404, and never part of a key."""

    regex = keys.ID


def rates_of(rule: Rule) -> list[Rate]:
    named = [rate for rate, endpoints in RATES.items() if rule.endpoint in endpoints]
    only_reads = set(rule.methods or ()) <= {"GET", "HEAD", "OPTIONS"}
    return named if named or only_reads or rule.endpoint in FREE else [rates.CHANGES]


def register_limits(app: Flask) -> None:
    """After all routes."""
    timeglas: Timeglas = app.extensions["timeglas"]
    counted = timeglas.settings.rate_limits
    counter, room = Rates(timeglas.redis), SocketRoom(counts_addresses=counted)
    for endpoint, rule in {rule.endpoint: rule for rule in app.url_map.iter_rules()}.items():
        if rule.websocket:
            app.view_functions[endpoint] = _if_room(app.view_functions[endpoint], room)
        elif counted and (spent := rates_of(rule)):
            app.view_functions[endpoint] = _at_rates(app.view_functions[endpoint], counter, spent)


def _at_rates(view: View, counter: Rates, spent: Sequence[Rate]) -> View:
    @wraps(view)
    def limited(**parts: Any) -> Any:
        body_bytes = min(request.content_length or UPLOAD_BYTES, UPLOAD_BYTES)
        for rate in spent:
            counter.spend(rate, network_of(request.remote_addr), body_bytes)
        return view(**parts)

    return limited


def _if_room(view: View, room: SocketRoom) -> View:
    @wraps(view)
    def limited(table_id: str) -> Any:
        seats = [f"{table_id} {player}" for player in g.players]
        with room.place(network_of(request.remote_addr), seats):
            return view(table_id=table_id)

    return limited
