"""Who may pause a table, and who may end the pause. Its effect on the timers is in `events.table`."""

from math import ceil

from events.errors import Conflict, Forbidden
from events.people import facts
from events.people.draft import LONG_WAIT_MS, Draft
from events.people.state import Proposal
from events.refusal import N_
from events.table.commands import Pause, Resume

PAUSES_A_GAME = 3


def current_pause(draft: Draft) -> Proposal | None:
    """The pause's proposal. Each member who asked has the answer True, until they say to go on."""
    return next(iter(draft.people.proposed("pause")), None)


def voters(draft: Draft) -> list[str]:
    """The members for whom the caller can ask for a pause, or to go on."""
    if draft.roster.placement:
        return [draft.office] if draft.hosts or draft.caller.operates else []
    resigned = [draft.people.seats[seat].id for seat in draft.table.resigned]
    return [member for member in draft.held if member not in resigned]


def pauses_left(draft: Draft) -> int:
    """Joining someone else's pause costs none, and a tournament's organiser always has one."""
    own = [] if draft.roster.placement else draft.people.sharing(draft.held)
    begun = (entry.by for entry in draft.roster.entries if _begins_a_pause(entry.fact))
    return max(PAUSES_A_GAME - sum(member in own for member in begun), 0)


def ask(draft: Draft) -> None:
    members = _must_have_a_say(draft)
    if (proposal := current_pause(draft)) is None:
        if not pauses_left(draft):
            raise Conflict(N_("You can pause a game %(limit)s times, and have done so."), limit=PAUSES_A_GAME)
        _pause_the_game(draft)
        draft.add(facts.Proposed(proposal := Proposal(draft.situation.new_id(), "pause")))
    draft.answer(proposal.id, members, True)


def go_on(draft: Draft) -> None:
    """The caller asks to resume. A repeat is harmless, even after the pause has ended."""
    members, draft.is_essential = _must_have_a_say(draft), True
    if (proposal := current_pause(draft)) is None:
        if draft.table.pause:
            draft.step(Resume())
    elif draft.now >= (due := can_end_at(draft, proposal)):
        _end(draft, proposal)
    elif asked := [member for member in members if member in proposal.answers]:
        draft.answer(proposal.id, asked, False)
    else:
        message = N_("Others asked for this pause. You can end it in %(minutes)s min.")
        raise Conflict(message, minutes=ceil((due - draft.now) / 60_000))


def can_end_at(draft: Draft, proposal: Proposal) -> int:
    """When the caller can end it without the others who asked."""
    if draft.roster.placement:
        return 0
    paused = (event.at for event in reversed(draft.history.events) if event.type == "TablePaused")
    began = next(paused) if draft.table.is_halted else draft.now
    has_asked = any(member in proposal.answers for member in draft.held)
    return began + LONG_WAIT_MS if has_asked else draft.wait_ends(began)


def settle(draft: Draft) -> None:
    if proposal := current_pause(draft):
        resigned = {draft.people.seats[seat].id for seat in draft.table.resigned}
        if draft.table.has_ended or resigned.issuperset(proposal.said(True)):
            _end(draft, proposal)
        else:
            _pause_the_game(draft)


def _pause_the_game(draft: Draft) -> None:
    """A tournament's table can be paused before its deal, and then starts paused."""
    if draft.table.status == "playing" and not (draft.table.is_halted or draft.table.pause_waits):
        draft.step(Pause("asked"))


def _end(draft: Draft, proposal: Proposal) -> None:
    if draft.table.status == "playing":
        draft.step(Resume())
    draft.add(facts.ProposalClosed(proposal.id))


def _begins_a_pause(fact: facts.Fact) -> bool:
    return isinstance(fact, facts.Proposed) and fact.proposal.kind == "pause"


def _must_have_a_say(draft: Draft) -> list[str]:
    if not (members := voters(draft)):
        raise Forbidden(
            N_("In a tournament, only the organiser pauses a table and ends the pause.")
            if draft.roster.placement
            else N_("Only those who are still playing have a say in a pause.")
        )
    if draft.table.has_ended or (draft.table.status == "open" and not draft.roster.placement):
        raise Conflict(N_("Only a game that is being played can be paused."))
    draft.by = members[0]
    return members
