"""Tournaments: joining one, seating its rounds, and its standings."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response

from events.canonical import Json
from events.errors import Conflict
from events.people.caller import Caller
from events.people.state import Settings
from events.refusal import N_
from service.api import tournament_schemas as schemas
from service.api.auth import Visit, at_table, for_anyone, known_bearer
from service.api.routing import blueprint
from service.api.schemas import View
from service.audit.operator import is_operator
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model.ids import new_secret
from service.model.stored_tournament import StoredTournament
from service.play.views import full_view
from service.tournaments import arbiter, hosting, people, rounds
from service.tournaments.pausing import set_all_paused

routes = blueprint("tournaments", "Tournaments")


def in_tournament(view: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the view the tournament and the caller, in place of `tournament_id`."""

    @wraps(view)
    def authenticated(tournament_id: str, **parts: Any) -> Any:
        ctx = current()
        stored, token_hashes = ctx.tournaments.load(tournament_id), known_bearer().token_hashes
        return view(stored, Caller(token_hashes, is_operator(ctx, token_hashes)), **parts)

    return authenticated


@routes.post("/tournaments")
@for_anyone
@routes.arguments(schemas.NewTournament)
@routes.response(201, schemas.CreatedTournament)
@limited(rates.TABLES)
def create_tournament(new: Json) -> Response:
    """Opens a tournament. The host's token also has a host's rights at all its tables."""
    token = new_secret()
    about = new["name"], new["game"], new["table_size"], new["options"]
    stored = hosting.open_tournament(
        current(), Caller.holding(token), *about, Settings(suggestions=new["suggestions"])
    )
    return answer({"id": stored.id, "host_token": token}, 201)


@routes.get("/tournaments/<tournament_id>")
@in_tournament
@routes.response(200, schemas.Tournament)
def show_tournament(stored: StoredTournament, caller: Caller) -> Response:
    """Its players, rounds and standings."""
    return answer(schemas.shown(stored))


@routes.post("/tournaments/<tournament_id>/players")
@in_tournament
@routes.arguments(schemas.NewPlayer)
@routes.response(201, schemas.JoinedPlayer)
@limited(rates.GUESTS)
def join(stored: StoredTournament, caller: Caller, new: Json) -> Response:
    """Joins it, from the next round on. The token plays each seat that is reserved for this player."""
    if caller.seats(stored.roster):
        raise Conflict(N_("That token’s player has joined already."))
    token = new_secret()
    return answer(
        {"id": people.join(current(), stored.id, Caller.holding(token), new["name"]), "token": token}, 201
    )


@routes.put("/tournaments/<tournament_id>/players/<player_id>/attendance")
@in_tournament
@routes.arguments(schemas.NewAttendance)
@routes.response(200, schemas.Tournament)
def attend(stored: StoredTournament, caller: Caller, new: Json, player_id: str) -> Response:
    """Sits out, leaves or returns, as that player or the host. A player who leaves a game resigns it."""
    return answer(schemas.shown(people.attend(current(), stored.id, caller, player_id, new["attendance"])))


@routes.delete("/tournaments/<tournament_id>/players/<player_id>/name")
@in_tournament
@routes.response(200, schemas.Tournament)
def erase_name(stored: StoredTournament, caller: Caller, player_id: str) -> Response:
    """The player or the host erases the name, here and at all the tournament's tables."""
    return answer(schemas.shown(people.erase_name(current(), stored.id, caller, player_id)))


@routes.post("/tournaments/<tournament_id>/rounds")
@in_tournament
@routes.response(201, schemas.Tournament)
@limited(rates.ROUNDS)
def seat_round(stored: StoredTournament, caller: Caller) -> Response:
    """The host seats the next round. 409 while one is being played."""
    return answer(schemas.shown(rounds.seat_round(current(), stored.id, caller)), 201)


@routes.post("/tournaments/<tournament_id>/swaps")
@in_tournament
@routes.arguments(schemas.Swap)
@routes.response(200, schemas.Tournament)
def swap(stored: StoredTournament, caller: Caller, pair: Json) -> Response:
    """The host swaps two players whose games have not begun. Both must send a new nonce.

    Sent again, it changes nothing. To swap back, name them in the other order.
    """
    return answer(schemas.shown(rounds.swap(current(), stored.id, caller, pair["one"], pair["other"])))


@routes.post("/tables/<table_id>/start")
@at_table
@routes.response(200, View)
def start(visit: Visit) -> Response:
    """Starts a tournament's table without the players who have not yet sent a nonce."""
    stored = rounds.start_without_missing(current(), visit.stored.id, visit.caller)
    return answer(full_view(current(), stored, Visit(stored, visit.caller).seat))


@routes.post("/tournaments/<tournament_id>/pause")
@in_tournament
@routes.response(200, schemas.Tournament)
def pause_all(stored: StoredTournament, caller: Caller) -> Response:
    """The host pauses every table of the round. One that has not begun starts paused."""
    return answer(schemas.shown(set_all_paused(current(), stored.id, caller, True)))


@routes.delete("/tournaments/<tournament_id>/pause")
@in_tournament
@routes.response(200, schemas.Tournament)
def go_on_with_all(stored: StoredTournament, caller: Caller) -> Response:
    """The host resumes them all."""
    return answer(schemas.shown(set_all_paused(current(), stored.id, caller, False)))


@routes.get("/tournaments/<tournament_id>/disputes")
@in_tournament
@routes.response(200, schemas.Docket)
@limited(rates.AUDITS)
def list_disputes(stored: StoredTournament, caller: Caller) -> Response:
    """For the host: the disputes at all its tables, the open ones first. Each is ruled on at its table."""
    found = arbiter.docket(current(), stored, caller)
    listed = [{"table": table.id, "id": case.dispute.id, "status": case.status} for table, case in found]
    return answer({"disputes": listed})


@routes.post("/tournaments/<tournament_id>/end")
@in_tournament
@routes.response(200, schemas.Tournament)
def end(stored: StoredTournament, caller: Caller) -> Response:
    """The host ends it, between rounds."""
    return answer(schemas.shown(hosting.end(current(), stored.id, caller)))
