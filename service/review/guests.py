"""Who may write on a game, and under what name. A guest has a name but no seat."""

from events.canonical import Json
from events.errors import Forbidden
from events.people.caller import Caller
from events.people.roster import Roster
from events.refusal import N_
from service.context import Context
from service.model.validation import checked_name
from service.store import keys

THE_HOST = N_("The host")


def name_guest(ctx: Context, token_hash: str, name: str) -> None:
    ctx.side_store.write_for_server(
        [ctx.side_store.value(keys.guest(token_hash), str).put(checked_name(name))]
    )


def guest_name(ctx: Context, token_hash: str) -> str | None:
    return ctx.side_store.value(keys.guest(token_hash), str).get()


def known_name(ctx: Context, caller: Caller) -> str | None:
    """The name that the caller last gave as a guest."""
    return next(filter(None, (guest_name(ctx, token_hash) for token_hash in caller.token_hashes)), None)


def may_write(roster: Roster, caller: Caller) -> bool:
    return roster.people.settings.guests is not False or bool(caller.seats(roster)) or caller.hosts(roster)


def may_share(roster: Roster, caller: Caller) -> bool:
    """What is shared goes into the record."""
    return not roster.closed_to_guests or bool(caller.seats(roster)) or caller.hosts(roster)


def must_be_allowed_to_share(roster: Roster, caller: Caller) -> None:
    must_be_allowed_to_write(roster, caller)
    if not may_share(roster, caller):
        raise Forbidden(
            N_("This game is listed, so guests can write only privately until the host allows more.")
        )


def must_be_allowed_to_write(roster: Roster, caller: Caller) -> None:
    if not may_write(roster, caller):
        raise Forbidden(N_("The host has closed this table to guests."))


def byline(ctx: Context, roster: Roster, caller: Caller, seat: int | None) -> Json:
    """The fields that say who writes something new, and when. `seat` is one of the caller's own."""
    if not caller.token_hashes:
        raise Forbidden(N_("Writing needs a token: a seat's, the host's or a guest's."))
    must_be_allowed_to_write(roster, caller)
    written = {"token_hash": caller.token_hashes[0], "at": ctx.clock.now()}
    if seat is not None:
        return written | {"player": roster.players[seat].id}
    if name := known_name(ctx, caller) or (caller.hosts(roster) and THE_HOST):
        return written | {"name": name}
    raise Forbidden(N_("Give your name before you write a note or a variation."))
