"""The card that says why a table is paused, and what the reader can do about it."""

from collections.abc import Iterator

from events.people import pausing
from events.people.draft import Draft
from events.people.state import Proposal
from viewer.render.dates import time_of_day
from viewer.render.language import _
from viewer.table.questions import Button, Question, link, names_of


def cards(draft: Draft, table_id: str) -> Iterator[Question]:
    table, proposal, own = draft.table, pausing.current_pause(draft), pausing.voters(draft)
    ask, go_on = (link(draft, table_id, f"pausing.{word}") for word in ("ask", "go_on"))
    just_go_on = (Button(_("Go on"), go_on, "primary"),) if own else ()
    if proposal is None:
        if table.pause:
            how = _("It goes on with anyone’s move or press, and the turn starts afresh.")
            yield Question(
                "pause", _("Nobody seemed to be playing, so the game is waiting."), (how,), just_go_on
            )
        return
    state = _("No timer runs.") if table.is_halted else _("It begins once the sand has stopped.")
    askers = proposal.said(True)
    if draft.roster.placement:
        details = (state,) if table.status == "playing" else ()
        yield Question("pause", _("The organiser has called a pause."), details, just_go_on)
        return
    headline = _("%(names)s asked for a pause.", names=names_of(draft, askers))
    if not own or set(own) & set(askers):
        yield Question("pause", headline, (state,), just_go_on)
    else:
        yield _for_the_others(draft, proposal, Question("pause", headline, (state,), ()), ask, go_on)


def _for_the_others(draft: Draft, proposal: Proposal, card: Question, ask: str, go_on: str) -> Question:
    due, join = pausing.can_end_at(draft, proposal), Button(_("I need a pause too"), ask)
    if draft.now >= due:
        return Question(card.id, card.headline, card.details, (Button(_("End the pause"), go_on), join))
    when = _("From %(time)s you can end it without them.", time=time_of_day(due, draft.now))
    return Question(card.id, card.headline, (*card.details, *[when] * draft.table.is_halted), (join,))


def state_of(draft: Draft) -> object:
    """What in the card can change with the time, or with an ordinary move."""
    proposal = pausing.current_pause(draft)
    return draft.table.pause, proposal and draft.now >= pausing.can_end_at(draft, proposal)
