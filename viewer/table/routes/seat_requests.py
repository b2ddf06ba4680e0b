"""“That's my seat”: asking, deciding, and what an old device does about a newcomer."""

from flask import Blueprint, Response

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.seating import SeatRequest
from service.model.stored_table import StoredTable
from service.play import newcomers, seat_requests
from viewer.http.person import person
from viewer.http.replies import dialog, done
from viewer.table.tab import Tab

pages = Blueprint("seat_requests", __name__)
pages.add_app_template_global(seat_requests.askable_seats)
pages.add_app_template_global(seat_requests.needs, "request_needs")
pages.add_app_template_global(newcomers.beside, "newcomers_beside")


@pages.app_template_global()
def waiting_requests(stored: StoredTable) -> list[SeatRequest]:
    return seat_requests.waiting(stored, current().clock.now())


@pages.get("/tables/<table_id>/seat-requests")
def offer(table_id: str) -> Response:
    return dialog("seats/getting_back.html", tab=Tab.at(table_id))


@pages.post("/tables/<table_id>/players/<player_id>/request")
@limited(rates.GUESTS)
def ask(table_id: str, player_id: str) -> Response:
    seat_requests.ask(current(), table_id, person().token_hashes[0], player_id)
    return done()


@pages.post("/tables/<table_id>/seat-requests/<request_id>/agree")
def agree(table_id: str, request_id: str) -> Response:
    seat_requests.agree(current(), table_id, person(), request_id)
    return done()


@pages.post("/tables/<table_id>/seat-requests/<request_id>/drop")
def drop(table_id: str, request_id: str) -> Response:
    seat_requests.drop(current(), table_id, person(), request_id)
    return done()


@pages.post("/tables/<table_id>/newcomers/<newcomer_id>/welcome")
def welcome(table_id: str, newcomer_id: str) -> Response:
    newcomers.welcome(current(), table_id, person(), newcomer_id)
    return done()


@pages.post("/tables/<table_id>/newcomers/<newcomer_id>/throw-out")
def throw_out(table_id: str, newcomer_id: str) -> Response:
    newcomers.throw_out(current(), table_id, person(), newcomer_id)
    return done()
