"""A table's settings, its name, and erasing a player's name."""

from itertools import count

from msgspec.structs import replace

from events.errors import Conflict, Forbidden
from events.people import facts
from events.people.caller import Caller
from events.people.draft import Draft
from events.people.roster import Roster
from events.refusal import N_


def set_listed(draft: Draft, listed: bool) -> None:
    if not draft.caller.hosts(draft.roster) and (listed or not draft.caller.seats(draft.roster)):
        raise Forbidden(N_("The host can list a table, and any of its players can unlist it."))
    draft.is_essential = not listed
    _change(draft, listed=listed)


def allow_guests(draft: Draft, allowed: bool) -> None:
    draft.caller.must_host(draft.roster)
    _change(draft, guests=allowed)


def allow_suggestions(draft: Draft, allowed: bool) -> None:
    draft.caller.must_host(draft.roster)
    if draft.table.has_ended and draft.people.settings.suggestions != allowed:
        raise Conflict(N_("The game is over."))
    _change(draft, suggestions=allowed)


def offers_suggestions(roster: Roster) -> bool:
    return roster.people.settings.suggestions or plays_alone(roster)


def plays_alone(roster: Roster) -> bool:
    """Whether nobody else is affected. In a tournament, a game against bots counts too."""
    return not roster.placement and (roster.kind == "solo" or sum(not one.bot for one in roster.players) == 1)


def take_suggestion(draft: Draft, member: str | None) -> None:
    _, asker = draft.act_as(member)
    if not offers_suggestions(draft.roster):
        raise Forbidden(N_("The host has not allowed suggestions at this table."))
    draft.is_essential = True  # There is at most one for each move.
    draft.add(facts.SuggestionGiven(asker.id))


def rename(draft: Draft, name: str) -> None:
    draft.caller.must_host(draft.roster)
    if draft.roster.placement:
        raise Conflict(N_("You cannot name a tournament table: it is named after its round and number."))
    if name != draft.roster.name:
        draft.roster, draft.is_essential = replace(draft.roster, name=name), not name
        draft.add(facts.Renamed())


def erasable_seats(roster: Roster, caller: Caller) -> list[int]:
    """A player erases their own name, and the host anyone's."""
    seats = range(len(roster.players)) if caller.hosts(roster) else caller.seats(roster)
    return [seat for seat in seats if not roster.players[seat].erased]


def erase_name(draft: Draft, member: str | None) -> None:
    roster, seat = draft.roster, draft.roster.seat_of(member)
    if seat is None or not draft.caller.hosts(roster):
        seat, _ = draft.act_as(member)
    if not (player := roster.players[seat]).erased:
        draft.roster, draft.is_essential = roster.with_name(player.id, stand_in(roster.names, seat)), True
        draft.add(facts.NameErased(player.id))


def stand_in(names: list[str], seat: int) -> str:
    """What replaces an erased name. It reads the same in English and Danish."""
    return next(name for number in count(seat + 1) if (name := f"Anon {number}") not in names)


def _change(draft: Draft, **changes: bool) -> None:
    if (settings := replace(draft.people.settings, **changes)) != draft.people.settings:
        draft.add(facts.SettingsChanged(settings))
