"""What a table or a tournament asks of the reader about its people. Every question is the same card."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from events.people import devices, leaving
from events.people.draft import Draft
from events.people.roster import Request
from events.people.state import HOST
from viewer.render.addresses import address
from viewer.render.dates import time_of_day
from viewer.render.language import _, listed


class Button(NamedTuple):
    label: str
    url: str
    look: str = ""


@dataclass(frozen=True)
class Question:
    id: str
    headline: str
    details: tuple[str, ...]
    buttons: tuple[Button, ...]
    is_warning: bool = False


def name_of(draft: Draft, member: str) -> str:
    if member == HOST:
        return _("the host") if draft.game else _("the organiser")
    seat = draft.roster.seat_of(member)
    return _("Someone who left") if seat is None else draft.roster.names[seat]


def link(draft: Draft, place_id: str, endpoint: str, **values: str) -> str:
    return address(f"pages.{endpoint}", **{"table_id" if draft.game else "tournament_id": place_id}, **values)


def requests(draft: Draft, place_id: str, only: set[str] | None = None) -> Iterator[Question]:
    for request in draft.roster.waiting(draft.now):
        if (not only or only.intersection(request.members)) and (
            question := _request(draft, place_id, request)
        ):
            yield question


def newcomers(draft: Draft, place_id: str) -> Iterator[Question]:
    for admission, members in devices.newcomers(draft).items():
        remove, accept = (
            link(draft, place_id, "devices.judge", admission=admission, verdict=verdict)
            for verdict in ("remove", "accept")
        )
        yield Question(
            f"newcomer-{admission}",
            _("Another device can now act as %(name)s.", name=_person(draft, [one.id for one in members])),
            (_("It can make your moves and see your secrets."),),
            (Button(_("Throw it out"), remove, "danger"), Button(_("It is mine"), accept)),
            is_warning=True,
        )


def at_table(draft: Draft, table_id: str, player: str | None) -> list[Question]:
    """`player` is the one whose tab it is."""
    found = [*requests(draft, table_id), *newcomers(draft, table_id)]
    if draft.table.status == "playing" and (draft.held or draft.hosts):
        found += (*_absences(draft, table_id), *_abandoning(draft, table_id, player))
    return found


def _request(draft: Draft, place_id: str, request: Request) -> Question | None:
    proposal = draft.people.proposals.get(request.id)
    agree, refuse = (
        link(draft, place_id, "devices.answer", request_id=request.id, answer=word)
        for word in ("agree", "refuse")
    )
    id, name = f"request-{request.id}", _person(draft, (proposal or request).members)
    passes_at, state = proposal and devices.passes_at(draft, proposal), []
    if passes_at:
        state.append(
            _(
                "Unless someone says no, the device gets in at %(time)s.",
                time=time_of_day(passes_at, draft.now),
            )
        )
    if request.device in draft.devices:
        headline = _(
            "You have asked to get back in as %(name)s. Tell the others your number: %(code)s.",
            name=name,
            code=request.code,
        )
        return Question(
            id, headline, (*state,) or (_way_in(draft, request),), (Button(_("Never mind"), refuse),)
        )
    if devices.is_about_the_caller(draft, request) and not draft.caller.operates:
        details = (_("If it is not you, say so. Your no is final."), *state)
        headline = _("Someone wants to get in as %(name)s.", name=name)
        return Question(
            id, headline, details, (Button(_("That is not me"), refuse, "danger"),), is_warning=True
        )
    voters, grants = devices.voters(draft, request), devices.may_grant(draft, request)
    if not (voters or grants):
        return None
    said = proposal and not grants and proposal.answers.get(voters[0])
    buttons = Button(_("Let them in"), agree, "" if said else "primary"), Button(_("Refuse"), refuse)
    if said:
        state.insert(0, _("You have agreed.") if said.agrees else _("You have refused."))
    else:
        state.insert(0, _("Agree only if they tell you the number %(code)s.", code=request.code))
    if grants:
        state.append(_("That shuts their old devices out, unless one is connected."))
    headline = _("Someone says they are %(name)s, and wants to get back in.", name=name)
    return Question(id, headline, (*state,), (buttons[said.agrees],) if said else buttons)


def _way_in(draft: Draft, request: Request) -> str:
    proposal, others = draft.people.proposals.get(request.id), devices.awaited(draft, request)
    if not draft.game and HOST in (proposal or request).members:
        return _("You get in when most of the players have agreed, and the wait is over.")
    if len(others) > 4:
        return _("Any of the other players can let you in.")
    if others:
        return _("%(names)s can let you in.", names=names_of(draft, others))
    if HOST not in request.members and draft.people.host == HOST:
        return _("Ask %(name)s to let you in.", name=name_of(draft, HOST))
    return _(
        "Nobody else plays here. Use your private link if you kept it, "
        "or send this page’s address to the server’s owner, who can let you in."
    )


def _absences(draft: Draft, table_id: str) -> Iterator[Question]:
    for member in draft.people.seats:
        proposal = leaving.bot_proposal(draft, member.id)
        if not (proposal or leaving.is_away(draft, member.id)):
            continue
        mind, wait = (
            link(draft, table_id, f"leaving.{one}", player_id=member.id) for one in ("mind", "wait")
        )
        id, name, own = f"away-{member.id}", name_of(draft, member.id), leaving.bot_voters(draft, member.id)
        if proposal:
            due, names = leaving.away_from(draft, member.id), names_of(draft, proposal.said(True))
            when = (
                (_("It takes over at %(time)s, unless they are back.", time=time_of_day(due, draft.now)),)
                if due
                else ()
            )
            buttons = (Button(_("Withdraw my vote"), wait),) if set(own) & proposal.answers.keys() else ()
            yield Question(
                id,
                _("%(names)s asked for a bot to play for %(name)s.", names=names, name=name),
                when * bool(own),
                buttons,
            )
        elif own:
            details = (_("A bot can play for them until they are back."),)
            yield Question(
                id,
                _("%(name)s seems to be away.", name=name),
                details,
                (Button(_("Let a bot play"), mind, "primary"),),
            )


def _abandoning(draft: Draft, table_id: str, player: str | None) -> Iterator[Question]:
    if votes := leaving.abandon_votes(draft):
        buttons: tuple[Button, ...] = ()
        if player in votes:
            buttons = (
                Button(_("Withdraw my vote"), link(draft, table_id, "leaving.withdraw", player_id=player)),
            )
        elif player in draft.playing and draft.is_trusted(player):
            buttons = (
                Button(_("Agree to abandon"), link(draft, table_id, "leaving.vote", player_id=player)),
            )
        headline = _("%(names)s voted to abandon the game.", names=names_of(draft, votes))
        yield Question("abandon-votes", headline, (_("It ends if you all agree."),), buttons)


def _person(draft: Draft, members: Sequence[str]) -> str:
    """A seat, a role, or both."""
    name, *role = (name_of(draft, member) for member in members)
    return f"{name} ({role[0]})" if role else name


def names_of(draft: Draft, members: Collection[str]) -> str:
    """In seat order, since ids are random. Whoever has no seat comes last."""
    seated = draft.in_seat_order(members)
    return listed([name_of(draft, member) for member in dict.fromkeys((*seated, *members))])
