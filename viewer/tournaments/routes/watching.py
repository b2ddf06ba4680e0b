"""A tournament's page, the projector's, the arbiter's list and the standings as a file."""

from flask import Blueprint, Response, render_template

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.slices import in_slices
from viewer.live.part import Page, for_page
from viewer.render.numbers import number
from viewer.tournaments.evening import Evening
from viewer.tournaments.parts import TournamentPage, page_of, regions_of
from viewer.tournaments.spreadsheet import standings_csv

pages = Blueprint("tournament", __name__)
pages.add_app_template_global(in_slices)
pages.add_app_template_filter(number)


@pages.get("/tournaments/<tournament_id>")
def show(tournament_id: str) -> str:
    return _whole(Evening.at(tournament_id))


@pages.get("/tournaments/<tournament_id>/disputes")
def disputes(tournament_id: str) -> str:
    return _whole(Evening.at(tournament_id))


@pages.get("/tournaments/<tournament_id>/standings.csv")
@limited(rates.AUDITS)
def standings(tournament_id: str) -> Response:
    response = Response(standings_csv(current().tournaments.load(tournament_id)), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename="standings.csv")
    return response


def _whole(evening: Evening) -> str:
    page = page_of(Page.being_drawn().name)
    live = for_page(TournamentPage.name, lambda: regions_of(evening, page))
    return render_template(f"tournaments/{page}.html", evening=evening, page=page, live=live)
