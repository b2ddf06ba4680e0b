"""Devices: a member's own links, and the one way back in for someone who has lost theirs.

Whoever asks may be a rival in a private window. So the other players can only add a device, which the
earlier devices can remove. Those also get time to refuse first, except as `_passes` says.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from events.errors import Conflict, Forbidden, NotFound, TooMany
from events.people import facts
from events.people.caller import Caller
from events.people.draft import Draft
from events.people.roster import Request, Roster
from events.people.state import HOST, Admission, Member, People, Proposal
from events.refusal import N_
from events.table.commands import ReissueLink

Judgement = Literal["accept", "remove", "shut-out"]
"""What to do with an admitted device. "shut-out" keeps it, and removes the earlier ones."""

DEVICES_A_MEMBER = 50
UNANSWERED_REQUESTS = 5
UNANSWERED_IN_A_TOURNAMENT = 20


def share(draft: Draft, member_id: str, token_hash: str) -> None:
    """Adds a further secret that opens the caller's own seat."""
    _, member = draft.act_as(member_id)
    _link(draft, member, draft.devices, draft.device(token_hash))


def claim(draft: Draft, link: str, once: bool = False) -> None:
    """Gives the caller whatever the secret with the hash `link` opens here."""
    maker = draft.device(link)
    opened = [one for one in (*draft.people.seats, draft.people.opener) if maker in one.devices]
    if not opened:
        raise Forbidden(
            N_("This link is incomplete, or no longer works. Open the table, and choose “Get back in”.")
        )
    for member in opened:
        _link(draft, member, [maker], draft.device(), maker if once and member.id != HOST else "")


def _link(draft: Draft, member: Member, makers: Iterable[str], device: str, replaces: str = "") -> None:
    admission = member.earliest(makers) or ""
    if device not in member.devices or member.rank(admission) < member.rank(member.devices[device]):
        # The limit is for each admission, so that no device can crowd out another's links.
        if [*member.devices.values()].count(admission) >= DEVICES_A_MEMBER:
            raise TooMany(N_("A seat has at most %(limit)s links and devices."), limit=DEVICES_A_MEMBER)
        draft.add(facts.DeviceLinked(member.id, device, admission, replaces))


def askable(roster: Roster, caller: Caller) -> list[str]:
    """The members that the caller could ask to be. A host who plays gets the role back with their seat."""
    people = roster.people
    if people.kind == "solo" or roster.imported:
        return []
    own = [people.seats[seat].id for seat in caller.held_seats(roster)]
    seats = [member.id for member in people.seats if member.devices and member.id not in own]
    apart = people.host == HOST and roster.hosts and not set(people.sharing([HOST])[:1]) & set(seats)
    return [*seats, HOST] if apart and not caller.is_among(roster.hosts) else seats


def ask(draft: Draft, member: str, code: str) -> None:
    """A device has one request at a time, and asking for the same again changes nothing."""
    people, waiting = draft.people, draft.roster.waiting(draft.now)
    if member in draft.held:
        raise Conflict(N_("That seat is yours already."))
    if member not in askable(draft.roster, draft.caller):
        raise NotFound(N_("There is no such seat at this table."))
    device, draft.by = draft.device(), ""
    for earlier in (request for request in waiting if request.device == device):
        if member in earlier.members:
            return
        _close(draft, earlier)
    unanswered = [one for one in waiting if one.device != device and one.id not in people.proposals]
    if len(unanswered) >= (UNANSWERED_REQUESTS if draft.game else UNANSWERED_IN_A_TOURNAMENT):
        raise TooMany(N_("Too many are asking for seats here. A player must refuse some of them first."))
    with_role = people.host == HOST and people.sharing([HOST])[:1] == [member] and not draft.hosts
    request = Request(draft.situation.new_id(), (member, HOST)[: 1 + with_role], device, draft.now, code)
    draft.roster = replace(draft.roster, requests=(*draft.roster.requests, request))


def is_about_the_caller(draft: Draft, request: Request) -> bool:
    members = filter(None, map(draft.people.member, request.members))
    return any(member.earliest(draft.devices) is not None for member in members)


def voters(draft: Draft, request: Request) -> list[str]:
    """The members for whom the caller can answer this request. A host without a seat answers as HOST."""
    if request.device in draft.devices or is_about_the_caller(draft, request):
        return []
    has_a_say = draft.held if draft.game else [one for who in request.members for one in _others(draft, who)]
    return [member for member in draft.held if member in has_a_say] or [HOST] * draft.hosts


def may_grant(draft: Draft, request: Request) -> bool:
    is_own = is_about_the_caller(draft, request) and not draft.caller.operates
    return draft.is_impartial and request.device not in draft.devices and not is_own


def answer(draft: Draft, request_id: str, agrees: bool) -> None:
    request = next((one for one in draft.roster.waiting(draft.now) if one.id == request_id), None)
    if request is None:
        raise NotFound(N_("That request has been settled already."))
    is_asker = request.device in draft.devices
    if not agrees and (is_asker or is_about_the_caller(draft, request) or draft.is_impartial):
        draft.is_essential = True
        _close(draft, request)
    elif is_asker:
        raise Forbidden(N_("Nobody can agree to their own request."))
    elif may_grant(draft, request):
        draft.by = draft.office
        for member in request.members:
            _admit(draft, request, member, (draft.office,))
            if not any(map(draft.is_connected, request.members)):
                _shut_out(draft, member, request.id)
        _close(draft, request, passed=True)
    elif members := voters(draft, request):
        if request.id not in draft.people.proposals:
            draft.add(facts.Proposed(Proposal(request.id, "device", request.members)))
        draft.answer(request.id, members, agrees)
    else:
        raise Forbidden(N_("Only the other players have a say in that."))


def awaited(draft: Draft, request: Request) -> list[str]:
    """The other people who have yet to agree."""
    proposal = draft.people.proposals.get(request.id)
    agreed = proposal.said(True) if proposal else ()
    return [member for member in _others(draft, request.members[0]) if member not in agreed]


def passes_at(draft: Draft, proposal: Proposal) -> int | None:
    """When the device gets in, unless the answers change."""
    if proposal.agreed_at is None or not any(_has_enough(draft, proposal, one) for one in proposal.members):
        return None
    return draft.wait_ends(proposal.agreed_at)


def settle(draft: Draft) -> None:
    waiting = draft.roster.waiting(draft.now)
    for request in draft.roster.requests:
        if request not in waiting:
            _close(draft, request)
        elif proposal := draft.people.proposals.get(request.id):
            passing = [member for member in proposal.members if _passes(draft, request, proposal, member)]
            for member in passing:
                _admit(draft, request, member, draft.in_seat_order(proposal.said(True)))
            if len(passing) == len(proposal.members) or _cannot_pass(draft, request, proposal):
                _close(draft, request, passed=bool(passing))


def _others(draft: Draft, member: str) -> Sequence[str]:
    if draft.game:
        return [other for other in draft.playing if other != member]
    assert draft.tournament
    own = draft.people.sharing([HOST]) if member == HOST else [member]
    return [other for other in draft.tournament.others(member) if other not in own]


def _count(proposal: Proposal, agrees: bool) -> int:
    """A host's answer counts only if no seat gave the same, since that seat may be the host's."""
    said = proposal.said(agrees)
    return len({proposal.answers[member].voice for member in said if member != HOST}) or len(said)


def _has_enough(draft: Draft, proposal: Proposal, member: str) -> bool:
    if draft.game or member != HOST:
        return _count(proposal, True) > _count(proposal, False)
    others, agreed = _others(draft, HOST), proposal.said(True)
    everyone = {min(draft.people.sharing([other])) for other in others}
    return 2 * len({proposal.answers[other].voice for other in others if other in agreed}) > len(everyone)


def _passes(draft: Draft, request: Request, proposal: Proposal, member: str) -> bool:
    if draft.has_waited(proposal.agreed_at) and _has_enough(draft, proposal, member):
        return True
    if (member == HOST and not draft.game) or awaited(draft, request):
        return False
    answers = (proposal.answers[other] for other in _others(draft, request.members[0]))
    witnesses = {answer.voice for answer in answers if not answer.provisional}
    return len(witnesses) >= 2 and not any(map(draft.is_connected, request.members))


def _cannot_pass(draft: Draft, request: Request, proposal: Proposal) -> bool:
    seats = [
        member.id for member in draft.people.seats if member.devices and member.id not in request.members
    ]
    others = seats if draft.game else {one for who in request.members for one in _others(draft, who)}
    could_agree = {*others, *proposal.said(True)}.difference(proposal.said(False))
    return 0 < _count(proposal, False) >= len(could_agree)


def _admit(draft: Draft, request: Request, member_id: str, by: tuple[str, ...]) -> None:
    member = draft.people.member(member_id)
    if member and request.device not in member.devices:
        draft.add(facts.DeviceAdmitted(member_id, request.device, Admission(request.id, by)))


def _shut_out(draft: Draft, member_id: str, admission: str) -> None:
    member, seat = draft.people.member(member_id), draft.roster.seat_of(member_id)
    if member and admission in member.devices.values():
        draft.add(facts.DevicesShutOut(member_id, admission))
        if draft.game and draft.table.status == "playing" and seat is not None:
            draft.step(ReissueLink(seat))


def _close(draft: Draft, request: Request, passed: bool = False) -> None:
    if request.id in draft.people.proposals:
        draft.add(facts.ProposalClosed(request.id, passed))
    draft.roster = replace(
        draft.roster, requests=tuple(one for one in draft.roster.requests if one != request)
    )


def newcomers(draft: Draft) -> dict[str, list[Member]]:
    """The admissions that the caller may accept or remove, each with the members that it is for."""
    found: dict[str, list[Member]] = {}
    for member in (*draft.people.seats, draft.people.opener):
        if member.admissions and (own := member.earliest(draft.devices)) is not None:
            for admission in member.admissions[member.rank(own) :]:
                found.setdefault(admission.id, []).append(member)
    return found


def provisional(people: People) -> dict[str, list[Member]]:
    """The admissions that no earlier device has accepted yet, each with the members that it is for."""
    found: dict[str, list[Member]] = {}
    for member in (*people.seats, people.opener):
        for admission in member.admissions[member.rank(member.earliest(member.devices) or "") :]:
            found.setdefault(admission.id, []).append(member)
    return found


def judge(draft: Draft, admission: str, verdict: Judgement) -> None:
    """An earlier device can accept an admitted one or remove it, with all its links, but not the reverse."""
    if admission not in provisional(draft.people):
        raise NotFound(N_("That request has been settled already."))
    if verdict == "shut-out":
        _shut_out_earlier(draft, admission)
        return
    if not (members := newcomers(draft).get(admission)):
        raise Forbidden(N_("Only a device that had the seat before can decide about a new one."))
    draft.by, draft.is_essential = members[0].id, True
    for member in members:
        own = member.earliest(draft.devices) or ""
        accepted = facts.AdmissionAccepted(member.id, admission, own)
        draft.add(accepted if verdict == "accept" else facts.AdmissionRevoked(member.id, admission))


def _shut_out_earlier(draft: Draft, admission: str) -> None:
    if not draft.is_impartial:
        raise Forbidden(
            N_("Only the server’s owner, or an organiser who does not play, can shut a device out.")
        )
    draft.by = draft.office
    for member in provisional(draft.people)[admission]:
        _shut_out(draft, member.id, admission)


def follow(draft: Draft, tournament: Roster, entries: Iterable[facts.Entry]) -> None:
    """A tournament decides about its members' devices and names, and each of their tables records it too."""
    draft.roster = replace(draft.roster, tokens=draft.roster.tokens | tournament.tokens)
    for entry in entries:
        fact, draft.by = entry.fact, entry.by
        if isinstance(fact, facts.DevicesShutOut):
            _shut_out(draft, fact.member, fact.admission)
        elif isinstance(fact, facts.DeviceFact | facts.NameErased) and draft.people.member(fact.member):
            if isinstance(fact, facts.NameErased):
                draft.roster = draft.roster.with_name(fact.member, tournament.member_names[fact.member])
            draft.add(fact)
