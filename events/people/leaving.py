"""Leaving a game: a bot in one's own seat or in someone else's, resigning, and abandoning."""

from math import ceil

from events.errors import Conflict, Forbidden, TooMany
from events.people import facts
from events.people.draft import Draft
from events.people.state import HOST, Proposal
from events.refusal import N_
from events.table.commands import Abandon, HandOver, Resign
from events.table.facts import BotLevel
from events.table.history import History

EVENTS_A_TABLE = 5000
OPEN_TAB_MS = 1_800_000
"""Once a decision has waited this long, a tab that was left open no longer counts as being there."""
STAND_IN_LEVEL: BotLevel = "strong"
"""The bot that others call in for a player. It is fixed, so that a rival cannot choose a weak one."""


def must_have_room(history: History) -> None:
    """Limits undoing and taking seats back. Nothing that a game needs in order to end is limited."""
    if history.last.seq >= EVENTS_A_TABLE:
        raise TooMany(
            N_(
                "This table has reached %(limit)s events, so there is no more undoing or taking seats back. "
                "The game can still be played to its end."
            ),
            limit=EVENTS_A_TABLE,
        )


def hand_over(draft: Draft, member_id: str, bot: BotLevel) -> None:
    """Gives the caller's seat to a bot. For someone else's seat, a host only has a vote, like any player."""
    seat, draft.is_essential = _persons_seat(draft, member_id), True
    if member_id in draft.held or not draft.caller.hosts(draft.roster):
        draft.act_as(member_id)
        draft.step(HandOver(seat, bot))
        # A provisional device may be a rival's, so the table still waits for this seat's consent.
        draft.add(facts.SeatLeftToBot(member_id, provisional=not draft.is_trusted(member_id)))
    elif draft.is_impartial:
        _must_not_be_connected(draft, member_id)
        _call_bot_in(draft, member_id, (draft.office,), bot)
    else:
        vote_for_bot(draft, member_id)


def take_back(draft: Draft, member_id: str) -> None:
    seat, draft.is_essential = _persons_seat(draft, member_id), True
    for_another = member_id not in draft.held and draft.is_impartial
    if for_another:
        _must_not_be_connected(draft, member_id)
    else:
        draft.act_as(member_id)
    must_have_room(draft.history)
    draft.step(HandOver(seat, None, by_host=for_another))
    draft.add(facts.SeatTakenBack(member_id))


def resign(draft: Draft, member_id: str | None) -> None:
    (seat, member), draft.is_essential = draft.act_as(member_id), True
    draft.must_be_trusted(member.id)
    draft.step(Resign(seat))
    # Those who would have abandoned the game may now be winning it.
    for proposal in draft.people.proposed("abandon"):
        draft.add(facts.ProposalClosed(proposal.id))
    hosts, playing = draft.people.sharing([draft.people.host]), draft.playing
    if member.id in hosts and playing and not set(hosts) & set(playing) and not draft.tournament:
        after = sorted(playing, key=lambda other: draft.roster.seats_of([other]) < [seat])
        draft.add(facts.HostChanged(next(filter(draft.is_connected, after), after[0])))


def awaited_since(history: History, seat: int) -> int | None:
    """When the table began to wait for the person in that seat. A move by the clock does not end that."""
    table = history.table
    if seat not in table.waiting_for or table.bots[seat] or table.is_halted:
        return None
    since, prompted = history.events[table.prompts[seat] - 1].at, table.prompts[seat]
    for event in reversed(history.events):
        is_taken_back = event.type == "SeatHandedOver" and event.data["player"] == seat
        is_resumed = event.type == "TableResumed" and _was_asked_for(history, event.step)
        if is_taken_back or is_resumed or event.type == "TableRestored":
            return max(since, event.at)
        if "move" in event.data and event.seat == seat:
            if event.data["by"] != "clock":
                break
            since = event.at
        elif event.seq < prompted and not table.turn_deadline:
            break
    return since


def _was_asked_for(history: History, step: int) -> bool:
    """Whether people had asked for the pause that this step ends. An automatic pause counts as waiting."""
    return history.positions[step - 2].is_halted


def away_from(draft: Draft, member: str) -> int | None:
    """The time from which the player counts as away. None if the table is not waiting for them."""
    if (asked := _asked(draft, member)) is None:
        return None
    waited, wait_ms = draft.wait_ends(asked), draft.situation.wait_ms
    return max(waited, min(draft.last_seen.get(member, 0) + wait_ms, waited - wait_ms + OPEN_TAB_MS))


def is_away(draft: Draft, member: str) -> bool:
    return draft.has_waited(_asked(draft, member)) and (away_from(draft, member) or 0) <= draft.now


def _asked(draft: Draft, member: str) -> int | None:
    seat = draft.roster.seat_of(member)
    return None if seat is None or draft.people.kind == "solo" else awaited_since(draft.history, seat)


def bot_voters(draft: Draft, member: str) -> list[str]:
    """The members for whom the caller can agree to a bot in that seat."""
    return [] if member in draft.held else draft.held or [HOST] * draft.hosts


def vote_for_bot(draft: Draft, member: str, in_advance: bool = False) -> None:
    """Agrees to a bot in someone else's seat. Given `in_advance`, that stands until they move."""
    seat, own = _persons_seat(draft, member), _must_have_a_say(draft, member)
    due = away_from(draft, member)
    if draft.table.status != "playing" or draft.table.bots[seat] or not (due or in_advance):
        raise Conflict(N_("The table is not waiting for that player."))
    if is_away(draft, member):
        draft.is_essential = True
    elif due and not in_advance:
        _must_not_be_connected(draft, member)
        message = N_("A bot can take over once the player has been away long enough. Wait %(minutes)s min.")
        raise Conflict(message, minutes=ceil((due - draft.now) / 60_000))
    _close_stale(draft)
    proposal = bot_proposal(draft, member) or _propose(
        draft, Proposal(draft.situation.new_id(), "bot", (member,))
    )
    draft.answer(proposal.id, own, True)


def withdraw_bot_vote(draft: Draft, member: str) -> None:
    """Withdraws the caller's vote for a bot in that seat."""
    own = _must_have_a_say(draft, member)
    if proposal := bot_proposal(draft, member):
        draft.answer(proposal.id, own, None)


def bot_proposal(draft: Draft, member: str) -> Proposal | None:
    found = (one for one in draft.people.proposed("bot") if one.members == (member,))
    return next((proposal for proposal in found if not _is_stale(draft, proposal)), None)


def abandon_votes(draft: Draft) -> list[str]:
    return [*draft.in_seat_order([m for one in draft.people.proposed("abandon") for m in one.said(True)])]


def vote_to_abandon(draft: Draft, member_id: str | None, agrees: bool) -> None:
    seat, member = draft.act_as(member_id)
    if draft.table.status != "playing":
        raise Conflict(N_("Only a game that is being played can be abandoned by agreement."))
    if seat in draft.table.resigned:
        raise Forbidden(N_("A player who has resigned has no say in abandoning the game."))
    draft.must_be_trusted(member.id)
    draft.is_essential, proposed = agrees, draft.people.proposed("abandon")
    if agrees or proposed:
        proposal = proposed[0] if proposed else _propose(draft, Proposal(draft.situation.new_id(), "abandon"))
        draft.answer(proposal.id, [*filter(draft.is_trusted, draft.held)], agrees or None)


def settle(draft: Draft) -> None:
    _close_stale(draft)
    for proposal in draft.people.proposed("abandon"):
        agreed, is_running = proposal.said(True), draft.table.status == "playing"
        if not agreed:
            draft.add(facts.ProposalClosed(proposal.id))
        elif is_running and set(draft.playing) <= set(agreed):
            draft.step(Abandon("agreed"))
    for proposal in draft.people.proposed("bot"):
        if is_away(draft, proposal.members[0]):
            _call_bot_in(draft, proposal.members[0], draft.in_seat_order(proposal.said(True)), STAND_IN_LEVEL)
            draft.add(facts.ProposalClosed(proposal.id, passed=True))


def _close_stale(draft: Draft) -> None:
    for proposal in draft.people.proposed("bot"):
        if _is_stale(draft, proposal):
            draft.add(facts.ProposalClosed(proposal.id))


def _is_stale(draft: Draft, proposal: Proposal) -> bool:
    """The player has moved since, or nobody wants the bot any more."""
    (seat,), agreed_at = draft.roster.seats_of(proposal.members), proposal.agreed_at
    if agreed_at is None or not proposal.answers or draft.table.has_ended or draft.table.bots[seat]:
        return True
    moves = (e for e in reversed(draft.history.events) if e.seat == seat and e.data.get("by") == "player")
    return next((move.at >= agreed_at for move in moves), False)


def _propose(draft: Draft, proposal: Proposal) -> Proposal:
    draft.add(facts.Proposed(proposal))
    return proposal


def _call_bot_in(draft: Draft, member: str, by: tuple[str, ...], bot: BotLevel) -> None:
    # The game's chain has only `by_host` for a hand-over that the player did not ask for.
    draft.step(HandOver(draft.roster.seats_of([member])[0], bot, by_host=True))
    draft.add(facts.BotCalledIn(member, by))


def _persons_seat(draft: Draft, member: str) -> int:
    seat = draft.roster.seat_of(member)
    if seat is None or not (draft.held or draft.caller.hosts(draft.roster)):
        raise Forbidden(N_("That needs a seat of your own at this table."))
    if draft.people.seats[seat].bot:
        raise Conflict(N_("This seat has been a bot's from the start."))
    return seat


def _must_have_a_say(draft: Draft, member: str) -> list[str]:
    if not (own := bot_voters(draft, member)):
        raise Forbidden(N_("Only the other players have a say in that."))
    return own


def _must_not_be_connected(draft: Draft, member: str) -> None:
    if draft.is_connected(member):
        raise Conflict(N_("That player is connected, and decides about their own seat."))
