"""The people's reducer: their state is `reduce(evolve, entries, People())`. It checks no rule."""

from msgspec.structs import replace

from events.people import facts
from events.people.facts import Entry
from events.people.state import HOST, Dispute, Member, People, Proposal, vacancy


def evolve(people: People, entry: Entry) -> People:
    match fact := entry.fact:
        case facts.Opened(opened):
            return opened
        case facts.Migrated(migrated, _, disputes):
            return replace(migrated, disputes={dispute.id: dispute for dispute in disputes})
        case facts.Joined() | facts.SeatFreed() | facts.StarterChosen():
            return replace(people, seats=_seats(people, fact), seated_at=entry.at)
        case facts.HostChanged(member):
            return replace(people, host=member)
        case facts.SettingsChanged(settings):
            return replace(people, settings=settings)
        case facts.Renamed():
            return people
        case facts.SuggestionGiven():
            return replace(people, has_suggestions=True)
        case facts.Proposed(proposal):
            if proposal.terms:
                author = people.host if proposal.terms.by == "host" else proposal.terms.by
                people = _written(people, people.disputes[proposal.terms.dispute], proposal.id, author)
            return _with_proposal(people, proposal)
        case facts.Answered(proposal_id, answers):
            was = people.proposals[proposal_id]
            standing = {member: answer for member, answer in (was.answers | answers).items() if answer}
            is_agreed = any(answer.agrees for answer in standing.values())
            agreed_at = (was.agreed_at or entry.at) if is_agreed else None
            return _with_proposal(people, replace(was, answers=standing, agreed_at=agreed_at))
        case facts.ProposalClosed(proposal_id, passed):
            return _closed(people, people.proposals[proposal_id], passed)
        case facts.DisputeRaised(dispute) | facts.DisputeImported(dispute):
            return _with_dispute(people, dispute)
        case facts.StatementAdded(dispute_id, statement):
            dispute = people.disputes[dispute_id]
            dispute = replace(dispute, statements=(*dispute.statements, statement))
            return _written(people, dispute, statement.id, entry.by)
        case facts.WordsErased(dispute_id, text, by):
            dispute = people.disputes[dispute_id]
            return _with_dispute(people, replace(dispute, erased_by=dispute.erased_by | {text: by}))
    return _after_member_fact(people, fact, entry.at)


def _seats(people: People, fact: facts.LobbyFact) -> tuple[Member, ...]:
    seats, ids = list(people.seats), [member.id for member in people.seats]
    if isinstance(fact, facts.Joined):
        seat = len(seats) if fact.seat is None else fact.seat
        seats[seat : seat + 1] = [fact.member]
        return tuple(seats)
    seat = ids.index(fact.member)
    if isinstance(fact, facts.StarterChosen):
        return (*seats[seat:], *seats[:seat])
    seats[seat : seat + 1] = [vacancy(seat)] if people.has_fixed_seats else []
    return tuple(seats)


def _after_member_fact(people: People, fact: facts.MemberFact, at: int) -> People:
    if fact.member == HOST:
        people = replace(people, opener=_member(people.opener, fact))
    seats = tuple(_member(each, fact) if each.id == fact.member else each for each in people.seats)
    people = replace(
        people, seats=seats, seated_at=at if isinstance(fact, facts.GotReady) else people.seated_at
    )
    for proposal in people.proposals.values():
        answers = proposal.answers
        if isinstance(fact, facts.DeviceAdmitted) and proposal.id == fact.admission.id:
            rest = tuple(member for member in proposal.members if member != fact.member)
            people = _with_proposal(people, replace(proposal, members=rest))
        elif isinstance(fact, facts.AdmissionRevoked):
            # What a removed device answered goes with it.
            kept = {who: said for who, said in answers.items() if who != fact.member or not said.provisional}
            people = _with_proposal(people, replace(proposal, answers=kept))
    return people


def _member(member: Member, fact: facts.MemberFact) -> Member:
    devices = member.devices
    match fact:
        case facts.GotReady(_, nonce):
            return replace(member, nonce=nonce)
        case facts.NameErased():
            return replace(member, erased=True)
        case facts.SeatLeftToBot(_, provisional):
            return replace(member, left=not provisional)
        case facts.BotCalledIn():
            return replace(member, minded=True)
        case facts.SeatTakenBack():
            return replace(member, minded=False, left=False)
        case facts.DeviceLinked(_, device, admission, replaces):
            devices = {one: came for one, came in devices.items() if one != replaces} | {device: admission}
        case facts.DeviceAdmitted(_, device, admitted):
            member = replace(member, admissions=(*member.admissions, admitted))
            devices = {device: admitted.id} | devices
        case facts.AdmissionAccepted(_, admission, into):
            devices = {one: into if came == admission else came for one, came in devices.items()}
        case facts.AdmissionRevoked(_, admission):
            devices = {one: came for one, came in devices.items() if came != admission}
        case facts.DevicesShutOut(_, admission):
            devices = {
                one: came for one, came in devices.items() if member.rank(came) >= member.rank(admission)
            }
    in_use = tuple(admission for admission in member.admissions if admission.id in devices.values())
    return replace(member, devices=devices, admissions=in_use)


def _closed(people: People, proposal: Proposal, passed: bool) -> People:
    people = replace(people, proposals={id: one for id, one in people.proposals.items() if id != proposal.id})
    if not proposal.terms:
        return people
    was = people.disputes[proposal.terms.dispute]
    now = replace(was, ruling=proposal) if passed else replace(was, set_aside=(*was.set_aside, proposal))
    return _with_dispute(people, now)


def _with_proposal(people: People, proposal: Proposal) -> People:
    return replace(people, proposals=people.proposals | {proposal.id: proposal})


def _with_dispute(people: People, dispute: Dispute) -> People:
    return replace(people, disputes=people.disputes | {dispute.id: dispute})


def _written(people: People, dispute: Dispute, text: str, author: str) -> People:
    return _with_dispute(people, replace(dispute, authors=dispute.authors | {text: author}))
