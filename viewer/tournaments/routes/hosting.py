"""What a tournament's host does: opening it, seating rounds, swapping people, and ending it."""

from flask import Blueprint, Response, url_for
from marshmallow import Schema, fields
from msgspec.structs import replace

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.tournaments import hosting, rounds
from service.tournaments.pausing import set_all_paused
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done, go_to
from viewer.table.routes.new_table import chosen_options, chosen_settings, game_named, setting_up
from viewer.tournaments.evening import Evening

pages = Blueprint("tournament_host", __name__)


class NewTournament(Schema):
    name = text()
    seats = fields.Integer(load_default=0)


class Round(Schema):
    number = fields.Integer(required=True)


class Swap(Schema):
    one = text()
    other = text()
    seen = fields.Integer(load_default=0)


@pages.get("/new/<game_id>/tournament")
def offer(game_id: str) -> str:
    # With a turn clock, nobody who walks away can hold up a round.
    return setting_up("tournaments/new.html", game_id, "live")


@pages.post("/new/<game_id>/tournament")
@limited(rates.TABLES)
def create(game_id: str) -> Response:
    game, new = game_named(game_id), form(NewTournament)
    settings = replace(chosen_settings(), listed=False)
    stored = hosting.open_tournament(
        current(), person(), new["name"], game.id, new["seats"], chosen_options(game), settings
    )
    return go_to(url_for("pages.tournament.show", tournament_id=stored.id))


@pages.post("/tournaments/<tournament_id>/rounds")
@limited(rates.ROUNDS)
def seat(tournament_id: str) -> Response:
    rounds.seat_round(current(), tournament_id, person(), form(Round)["number"])
    return done()


@pages.get("/tournaments/<tournament_id>/swap")
def offer_swap(tournament_id: str) -> Response:
    evening = Evening.at(tournament_id)
    hosting.must_host(evening.stored, evening.caller)
    return dialog("tournaments/swap.html", evening=evening, movable=rounds.swappable(evening.stored))


@pages.post("/tournaments/<tournament_id>/swap")
def swap(tournament_id: str) -> Response:
    rounds.swap(current(), tournament_id, person(), **form(Swap))
    return done()


@pages.post("/tables/<table_id>/start-without")
def start(table_id: str) -> Response:
    rounds.start_without_missing(current(), table_id, person())
    return done()


@pages.post("/tournaments/<tournament_id>/pause")
def pause(tournament_id: str) -> Response:
    set_all_paused(current(), tournament_id, person(), True)
    return done()


@pages.post("/tournaments/<tournament_id>/go-on")
def go_on(tournament_id: str) -> Response:
    set_all_paused(current(), tournament_id, person(), False)
    return done()


@pages.post("/tournaments/<tournament_id>/end")
def end(tournament_id: str) -> Response:
    hosting.end(current(), tournament_id, person())
    return done()
