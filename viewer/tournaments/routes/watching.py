"""A tournament's page, the projector's, the arbiter's list and the standings as a file."""

from flask import Blueprint, Response, g, render_template, request
from marshmallow import Schema
from simple_websocket import Server

from events.fields import Switch, one_of
from service.http import rates, sockets, websocket
from service.http.context import current
from service.http.limits import limited
from service.slices import in_slices
from service.tournaments import hosting, rounds
from viewer.http.forms import query, text
from viewer.http.person import person
from viewer.http.replies import go_to, reply
from viewer.http.updates import held
from viewer.render.numbers import number
from viewer.render.regions import drawing
from viewer.table.pushing import polled
from viewer.tournaments.evening import Evening
from viewer.tournaments.pushing import Pusher, update_of
from viewer.tournaments.spreadsheet import standings_csv

pages = Blueprint("tournament", __name__)
pages.add_app_template_global(in_slices)
pages.add_app_template_filter(number)


class Shown(Schema):
    """What a strip has on show. `called` is the table that it knows its player to be awaited at."""

    version = text()
    called = text()
    player = text()


class Asked(Schema):
    projector = Switch()
    page = one_of(("page", "projector", "docket"), load_default="page")


@pages.app_template_global()
def own_evenings(most: int) -> list[Evening]:
    caller = person()
    return [Evening(stored, caller) for stored in hosting.own_tournaments(current(), caller, most)]


@pages.get("/tournaments/<tournament_id>")
def show(tournament_id: str) -> Response:
    return _whole(Evening.at(tournament_id), "projector" if query(Asked)["projector"] else "page")


@pages.get("/tournaments/<tournament_id>/disputes")
def disputes(tournament_id: str) -> Response:
    evening = Evening.at(tournament_id)
    hosting.must_host(evening.stored, evening.caller)
    return _whole(evening, "docket")


@pages.get("/tournaments/<tournament_id>/live")
def live(tournament_id: str) -> Response:
    return polled(update_of(Evening.at(tournament_id), query(Asked)["page"], held()))


@pages.before_request
def admit_socket() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    if request.url_rule and request.url_rule.websocket and request.view_args:
        g.players, g.page = Evening.at(request.view_args["tournament_id"]).own, query(Asked)["page"]


@websocket.route(pages, "/tournaments/<tournament_id>/socket")
def socket(connection: Server, tournament_id: str) -> None:
    sockets.follow(connection, tournament_id, (), Pusher(connection, tournament_id, g.page).send)


@pages.get("/tournaments/<tournament_id>/tables/<at>")
def at_table(tournament_id: str, at: str) -> Response:
    """The strip above one of its tables."""
    evening, shown = Evening.at(tournament_id), query(Shown)
    player = evening.follower(shown["player"])
    # Only a call that comes while the page is open moves it, so nobody is kept from looking round.
    if player and shown["version"] and evening.called_to(player) not in ("", shown["called"]):
        return go_to(evening.seat_url(player))
    may_start = rounds.may_start(evening.stored, at, evening.caller, current().clock.now())
    version = f"{evening.stored.version}{'+' * may_start}"
    if shown["version"] == version:
        return reply("", 204)
    about = {"table": evening.tables.get(at), "player": player, "may_start": may_start, "version": version}
    return reply(render_template("tournaments/strip_live.html", evening=evening, **about))


@pages.get("/tournaments/<tournament_id>/standings.csv")
@limited(rates.AUDITS)
def standings(tournament_id: str) -> Response:
    response = Response(standings_csv(current().tournaments.load(tournament_id)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="standings.csv")
    return response


def _whole(evening: Evening, page: str) -> Response:
    with drawing() as drawn:
        return reply(drawn.whole(render_template(f"tournaments/{page}.html", evening=evening, page=page)))
