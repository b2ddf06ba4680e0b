"""Bearer tokens. No token means a spectator; a wrong one is refused before anything else is looked at."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import request

from events.errors import Forbidden, Unauthorized
from events.people.caller import Caller
from events.people.roster import Roster
from events.refusal import N_
from service.audit.operator import is_operator
from service.http.context import current
from service.library.search import is_known
from service.model.stored_table import StoredTable
from service.review.guests import guest_name
from service.tournaments.hosting import is_in_any


class Visit:
    def __init__(self, stored: StoredTable, caller: Caller) -> None:
        seats = caller.seats(stored.roster)
        self.stored, self.caller, self.seat = stored, caller, seats[0] if seats else None

    @property
    def player(self) -> str:
        """The id of the caller's own player."""
        if self.seat is None:
            raise Forbidden(N_("That needs a seat of your own at this table."))
        return self.stored.roster.players[self.seat].id


def bearer() -> Caller:
    header = request.headers.get("Authorization")
    if header is None:
        return Caller()
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized(N_("A token goes in the header “Authorization: Bearer …”."))
    return Caller.holding(token.strip())


def known_bearer() -> Caller:
    """Away from a table, any token that this server has given out will do."""
    ctx, caller = current(), bearer()
    if (
        not caller.token_hashes
        or is_known(ctx, caller.token_hashes[0])
        or is_in_any(ctx, caller.token_hashes[0])
        or is_operator(ctx, caller.token_hashes)
    ):
        return caller
    raise Unauthorized(N_("That token is not valid here."))


def checked_visit(stored: StoredTable, caller: Caller) -> Visit:
    return Visit(stored, checked_caller(stored.roster, caller))


def checked_caller(roster: Roster, caller: Caller) -> Caller:
    known = not caller.token_hashes or caller.seats(roster) or caller.hosts(roster)
    if known or guest_name(current(), caller.token_hashes[0]) is not None:
        return caller
    if is_operator(current(), caller.token_hashes):
        return Caller(caller.token_hashes, operates=True)
    if roster.placement and _is_elsewhere_in(roster.placement.tournament, roster, caller):
        return caller
    raise Unauthorized(N_("That token is not valid at this table."))


def _is_elsewhere_in(tournament_id: str, roster: Roster, caller: Caller) -> bool:
    """A tournament's players may watch its other tables. At their own, a token can have been replaced."""
    people = current().tournaments.load(tournament_id).roster
    return any(roster.seat_of(people.players[number].id) is None for number in caller.seats(people))


def for_anyone(view: Callable[..., Any]) -> Callable[..., Any]:
    """For a route that needs no token, but must not pass over a wrong one."""

    @wraps(view)
    def authenticated() -> Any:
        known_bearer()
        return view()

    return authenticated


def at_table(view: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the view a Visit in place of `table_id`."""

    @wraps(view)
    def authenticated(table_id: str, **parts: Any) -> Any:
        return view(checked_visit(current().store.load(table_id), bearer()), **parts)

    return authenticated


def seated(view: Callable[..., Any]) -> Callable[..., Any]:
    """As `at_table`, for a seat's token alone. The table may be a cached one: the command checks again."""

    @wraps(view)
    def authenticated(table_id: str, **parts: Any) -> Any:
        store, caller = current().store, bearer()
        cached = store.cached(table_id)
        visit = cached and Visit(cached, caller)
        if not visit or visit.seat is None:
            visit = checked_visit(store.load(table_id), caller)
        if visit.seat is None:
            raise Forbidden(N_("That needs a seat of your own at this table."))
        try:
            return view(visit, **parts)
        except Forbidden:
            checked_visit(store.load(table_id), caller)  # A token that was revoked meanwhile is a wrong one.
            raise

    return authenticated
