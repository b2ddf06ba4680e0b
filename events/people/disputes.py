"""Disputes and rulings. Nobody rules in their own favour unless the others agree, and a ruling is final."""

from msgspec.structs import replace

from events.errors import Conflict, Forbidden, Malformed, NotFound, TooMany
from events.people import facts
from events.people.draft import Draft
from events.people.state import OPERATOR, Dispute, Eraser, Office, People, Proposal, Statement, Terms, Verdict
from events.refusal import N_
from events.table.commands import ReverseExpiry

DISPUTES_A_SEAT = 20
STATEMENTS_A_SEAT = 50
"""Over all of a table's disputes. A host without a seat has as many."""
PROPOSALS_A_DISPUTE = 5
REASON, RULING = "reason", "ruling"
"""The names of a dispute's texts. Its statements and proposals are named by their ids."""


def text_id(dispute: str, which: str) -> str:
    return f"{dispute} {which}"


def proposal_in(people: People, dispute: str) -> Proposal | None:
    return next(
        (one for one in people.proposed("ruling") if one.terms and one.terms.dispute == dispute), None
    )


def must_be_played_here(draft: Draft) -> None:
    if draft.roster.imported:
        raise Conflict(N_("This game was imported, so its disputes can only be read."))
    if not draft.table.nonces:
        raise Conflict(N_("The game has not started yet."))
    draft.is_essential = True  # Disputes have limits of their own.


def raise_dispute(draft: Draft, member: str | None, dispute: Dispute, reason: str) -> str:
    """Returns the dispute's id. A repeat of the same request adds no second dispute."""
    seat, raiser = draft.act_as(member)
    must_be_played_here(draft)
    for other in draft.people.disputes.values():
        is_alike = (other.seat, other.seq, other.evidence, other.ruling) == (
            seat,
            dispute.seq,
            dispute.evidence,
            None,
        )
        if is_alike and draft.situation.words(text_id(other.id, REASON)) == reason:
            return other.id
    _raise(draft, replace(dispute, seat=seat, authors={REASON: raiser.id}))
    draft.words[text_id(dispute.id, REASON)] = reason
    return dispute.id


def add_statement(draft: Draft, member: str | None, dispute_id: str, text: str, once: bool = False) -> None:
    """By a player, or with no `member` by the host. With `once`, a repeat of their latest is ignored."""
    seat, by = None, None
    if member is None and draft.caller.hosts(draft.roster):
        by = _office(draft)
        draft.by = draft.people.host if by == "host" else by
    else:
        seat, _ = draft.act_as(member)
    must_be_played_here(draft)
    own = [
        said.id for said in find(draft.people, dispute_id).statements if (said.seat, said.by) == (seat, by)
    ]
    if once and own and draft.situation.words(text_id(dispute_id, own[-1])) == text:
        return
    _open(draft, dispute_id)
    if (
        sum(s.seat == seat for each in draft.people.disputes.values() for s in each.statements)
        >= STATEMENTS_A_SEAT
    ):
        raise TooMany(
            N_("Each player can add at most %(limit)s statements in a game."), limit=STATEMENTS_A_SEAT
        )
    statement = Statement(draft.situation.new_id(), draft.now, seat, by)
    draft.words[text_id(dispute_id, statement.id)] = text
    draft.add(facts.StatementAdded(dispute_id, statement))


def rule(draft: Draft, dispute_id: str, verdict: Verdict, reason: str, annuls: bool = False) -> None:
    """Proposes a ruling, which passes at once if it needs nobody's consent."""
    draft.caller.must_host(draft.roster)
    must_be_played_here(draft)
    dispute = _open(draft, dispute_id)
    if annuls and verdict != "upheld":
        raise Malformed(N_("Only a dispute that is upheld can annul the game."))
    # Yes to "Should the game be annulled?" cannot leave it standing.
    annuls = annuls or (dispute.seat is None and verdict == "upheld" and not draft.roster.annulled)
    terms = terms_of(draft, dispute, verdict, annuls)
    if why_not := obstacle(draft, terms):
        raise Conflict(why_not)
    if was := proposal_in(draft.people, dispute_id):
        if was.terms == terms and draft.situation.words(text_id(dispute_id, was.id)) == reason:
            return
        draft.add(facts.ProposalClosed(was.id))
    proposal = Proposal(draft.situation.new_id(), "ruling", terms=terms)
    if awaited(draft.people, proposal) and len(dispute.set_aside) + bool(was) >= PROPOSALS_A_DISPUTE:
        raise TooMany(
            N_("At most %(limit)s rulings can be proposed in one dispute."), limit=PROPOSALS_A_DISPUTE
        )
    draft.words[text_id(dispute_id, proposal.id)] = reason
    draft.add(facts.Proposed(proposal))


def annul(draft: Draft, reason: str) -> None:
    """The host raises the question and upholds it. While it is open, this answers it again."""
    draft.caller.must_host(draft.roster)
    must_be_played_here(draft)
    if draft.roster.annulled:
        raise Conflict(N_("This game is annulled already."))
    if not (asked := question_of_annulment(draft.people)):
        last = draft.history.last
        _raise(draft, asked := Dispute(draft.situation.new_id(), last.seq, draft.now, None, last.step))
    rule(draft, asked.id, "upheld", reason, annuls=True)


def consent(draft: Draft, member: str | None, dispute_id: str, proposal_id: str, agrees: bool) -> None:
    """An answer names its proposal, since the host can make another."""
    seat, answering = draft.act_as(member)
    proposal = proposal_in(draft.people, _open(draft, dispute_id).id)
    if not proposal or not proposal.terms or proposal.id != proposal_id:
        raise Conflict(N_("That is not the ruling that is proposed now. Read it again."))
    if seat not in proposal.terms.needs:
        raise Forbidden(N_("It is the other players who must agree to this ruling."))
    if agrees:
        draft.must_be_trusted(answering.id)
        if why_not := obstacle(draft, proposal.terms):
            raise Conflict(why_not)
    asked = (draft.people.seats[seat].id for seat in proposal.terms.needs)
    draft.answer(proposal.id, [m for m in asked if m == answering.id or draft.is_trusted(m)], agrees)


def terms_of(draft: Draft, dispute: Dispute, verdict: Verdict, annuls: bool) -> Terms:
    own, result = set(own_seats(draft)), draft.table.result
    if verdict == "rejected":
        keeps_a_win = bool(result and own.intersection(result.winners))
        in_favour = keeps_a_win if dispute.seat is None else dispute.seat not in own
    else:
        gives_up_the_win = bool(result and result.winners and own.issuperset(result.winners))
        is_own = dispute.seat in own or (dispute.is_expiry and dispute.timed_out in own)
        in_favour = is_own or (annuls and not gives_up_the_win)
    people = [seat for seat, member in enumerate(draft.people.seats) if not member.bot]
    needs = [seat for seat in people if seat not in own] if own and in_favour else []
    # A provisional device may be any rival's, so its ruling may be in anyone's favour.
    if not (draft.caller.operates or draft.is_trusted(draft.people.host)):
        needs = people
    return Terms(dispute.id, verdict, annuls, _office(draft), tuple(sorted(own)), tuple(needs))


def own_seats(draft: Draft) -> list[int]:
    """The seats of whoever rules. A host's are also those that are played on their other devices."""
    hosts_seats = draft.people.sharing([draft.people.host]) if draft.hosts else []
    trusted = [
        member for member in draft.held if draft.is_trusted(member) or not draft.is_trusted(draft.people.host)
    ]
    return draft.roster.seats_of({*trusted, *hosts_seats})


def awaited(people: People, proposal: Proposal) -> list[int]:
    """The seats whose consent is lacking. Nobody waits for someone who chose to leave their seat to a bot."""
    needs, answers = proposal.terms.needs if proposal.terms else (), proposal.answers
    members = ((seat, people.seats[seat]) for seat in needs)
    return [seat for seat, one in members if not (answers[one.id].agrees if one.id in answers else one.left)]


def obstacle(draft: Draft, terms: Terms) -> str | None:
    """Why that ruling cannot be made, as a catalogue entry."""
    people, annulled = draft.people, draft.roster.annulled
    dispute, asked = people.disputes[terms.dispute], question_of_annulment(people)
    if terms.annuls and not draft.table.has_ended:
        return N_("Only a game that has ended can be annulled.")
    if annulled and (terms.annuls or (dispute.seat is None and terms.verdict == "rejected")):
        return N_("This game is annulled already.")
    if terms.annuls and asked and asked.ruling:
        return N_("It has been ruled that the result stands, and a ruling is final.")
    if (earlier := precedent(people, dispute)) and earlier.terms and earlier.terms.verdict != terms.verdict:
        return N_("The same complaint has had the opposite ruling, and a ruling is final.")
    return None


def precedent(people: People, dispute: Dispute) -> Dispute | None:
    """The ruled dispute that has settled this complaint.

    Only the seat's own counts, or that of the player whose time ran out, so a rival cannot pre-empt one.
    """
    if dispute.seat is None:
        return asked if (asked := question_of_annulment(people)) and asked.ruling else None
    for other in people.disputes.values():
        is_heard = other.ruling and other.seat is not None and other.seat in (dispute.seat, dispute.timed_out)
        is_same = other.step == dispute.step and (
            dispute.timed_out is not None or other.attempts == dispute.attempts
        )
        if is_heard and is_same:
            return other
    return None


def question_of_annulment(people: People) -> Dispute | None:
    """The dispute on whether to annul the game. One that was upheld without annulling does not count."""
    asked = [one for one in people.disputes.values() if one.seat is None]
    asked = [one for one in asked if not one.terms or one.terms.annuls or one.terms.verdict == "rejected"]
    return next((one for one in asked if one.ruling), asked[0] if asked else None)


def erasable(draft: Draft, dispute: Dispute) -> dict[str, Eraser]:
    """The texts that the caller may erase, and as whom. No party erases another's words."""
    roster, caller, allowed = draft.roster, draft.caller, dict[str, Eraser]()
    is_arbiter = caller.operates or draft.is_trusted(draft.people.host)
    may_erase_any = is_arbiter and not draft.held and not own_seats(draft)
    for which, author in dispute.authors.items():
        if (
            caller.operates
            if author == OPERATOR
            else draft.is_trusted(author) and author not in caller.covered
        ):
            allowed[which] = "author"
        elif may_erase_any and (author != OPERATOR or roster.imported):
            allowed[which] = _office(draft)
    return allowed


def erase_words(draft: Draft, dispute_id: str, which: str) -> None:
    """Erases one text. The signed evidence stays, and an event records who erased the text."""
    dispute = find(draft.people, dispute_id)
    if which == RULING and (ruling := dispute.ruling or proposal_in(draft.people, dispute_id)):
        which = ruling.id
    if which not in dispute.authors:
        raise NotFound(N_("There are no such words in this dispute."))
    if not (eraser := erasable(draft, dispute).get(which)):
        raise Forbidden(
            N_("Only their author, or someone who rules and does not play, can erase those words.")
        )
    if which not in dispute.erased_by:
        draft.words[text_id(dispute_id, which)], draft.is_essential = None, True
        draft.add(facts.WordsErased(dispute_id, which, eraser))


def settle(draft: Draft) -> None:
    for proposal in draft.people.proposed("ruling"):
        assert proposal.terms
        if not awaited(draft.people, proposal) and not obstacle(draft, proposal.terms):
            draft.add(facts.ProposalClosed(proposal.id, passed=True))
            seq, table = draft.people.disputes[proposal.terms.dispute].seq, draft.table
            if proposal.terms.verdict == "upheld" and table.status == "playing" and seq in table.expiries:
                draft.step(ReverseExpiry(seq))


def find(people: People, dispute_id: str) -> Dispute:
    if dispute_id not in people.disputes:
        raise NotFound(N_("There is no such dispute at this table."))
    return people.disputes[dispute_id]


def _open(draft: Draft, dispute_id: str) -> Dispute:
    if (dispute := find(draft.people, dispute_id)).ruling:
        raise Conflict(N_("This dispute has been ruled on, and a ruling is final."))
    return dispute


def _raise(draft: Draft, dispute: Dispute) -> None:
    if sum(other.seat == dispute.seat for other in draft.people.disputes.values()) >= DISPUTES_A_SEAT:
        raise TooMany(
            N_("Each player can raise at most %(limit)s disputes in a game."), limit=DISPUTES_A_SEAT
        )
    draft.add(facts.DisputeRaised(dispute))


def _office(draft: Draft) -> Office:
    return "operator" if draft.caller.operates and not draft.is_trusted(draft.people.host) else "host"
