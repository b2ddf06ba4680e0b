"""A tournament's page, the projector's, the arbiter's list and the standings as a file.

They keep current by asking every second, which needs no socket. The answer is empty until something changes.
"""

from flask import Blueprint, Response, render_template
from marshmallow import Schema

from events.fields import Switch
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.slices import in_slices
from service.tournaments import hosting, rounds
from viewer.http.forms import query, text
from viewer.http.person import person
from viewer.http.replies import go_to, htmx, reply
from viewer.http.sharing import shared_link
from viewer.render.numbers import number
from viewer.tournaments.evening import Evening
from viewer.tournaments.spreadsheet import standings_csv

pages = Blueprint("tournament", __name__)
pages.add_app_template_global(in_slices)
pages.add_app_template_filter(number)


class Shown(Schema):
    """What a page has on show. `called` is the table that it knows its player to be awaited at."""

    version = text()
    called = text()
    player = text()
    projector = Switch()


class Invitation(Schema):
    shown = text()
    projector = Switch()


@pages.app_template_global()
def own_evenings(most: int) -> list[Evening]:
    caller = person()
    return [Evening(stored, caller) for stored in hosting.own_tournaments(current(), caller, most)]


@pages.get("/tournaments/<tournament_id>")
def show(tournament_id: str) -> Response:
    evening, shown = Evening.at(tournament_id), query(Shown)
    if shown["projector"]:
        return _live(evening, "projector")
    # The host has tables to look after here, and goes when they please.
    return (not evening.hosts and _to_new_table(evening, evening.follower())) or _live(evening, "page")


@pages.get("/tournaments/<tournament_id>/invitation")
def invitation(tournament_id: str) -> Response:
    evening, asked = Evening.at(tournament_id), query(Invitation)
    if asked["shown"] == shared_link(evening.link("tournament.show")).url:
        return reply("", 204)
    return reply(
        render_template("tournaments/invitation.html", evening=evening, on_projector=asked["projector"])
    )


@pages.get("/tournaments/<tournament_id>/disputes")
def disputes(tournament_id: str) -> Response:
    evening = Evening.at(tournament_id)
    hosting.must_host(evening.stored, evening.caller)
    return _live(evening, "docket")


@pages.get("/tournaments/<tournament_id>/tables/<at>")
def at_table(tournament_id: str, at: str) -> Response:
    """The strip above one of its tables."""
    evening, shown = Evening.at(tournament_id), query(Shown)
    player = evening.follower(shown["player"])
    if moved := _to_new_table(evening, player):
        return moved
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


def _live(evening: Evening, name: str) -> Response:
    if not htmx():
        return reply(render_template(f"tournaments/{name}.html", evening=evening))
    if query(Shown)["version"] == evening.stored.version:
        return reply("", 204)
    return reply(render_template(f"tournaments/{name}_live.html", evening=evening))


def _to_new_table(evening: Evening, player: str | None) -> Response | None:
    """Only a call that comes while the page is open moves it, so nobody is kept from looking round."""
    shown, table_id = query(Shown), evening.called_to(player)
    if player and table_id and shown["version"] and table_id != shown["called"]:
        return go_to(evening.seat_url(player))
    return None
