"""Decides every command about people, and then whatever follows from it, such as a start.

A command is a function of a Draft, in `lobby`, `settings`, `devices`, `leaving`, `pausing` or `disputes`.
"""

from collections.abc import Callable

from msgspec.structs import replace

from events.errors import TooMany
from events.people import devices, disputes, leaving, lobby, pausing
from events.people.draft import Draft
from events.people.roster import Roster
from events.refusal import N_

Command = Callable[[Draft], object]

EVENTS_A_MEMBER = 500


def decide(draft: Draft, command: Command) -> Draft:
    """The draft, with the events of both streams and the texts to store. Or a WordedError."""
    before, actor = draft.roster.entries, draft.actor
    command(draft)
    is_limited = actor and not (draft.is_essential or draft.caller.operates)
    if (
        is_limited
        and draft.roster.entries is not before
        and sum(e.by == actor for e in before) >= EVENTS_A_MEMBER
    ):
        raise TooMany(N_("One person can make at most %(limit)s such changes here."), limit=EVENTS_A_MEMBER)
    draft.by = ""
    devices.settle(draft)
    if draft.game:
        lobby.settle(draft)
        leaving.settle(draft)
        pausing.settle(draft)
        disputes.settle(draft)
    draft.roster = _without_departed(draft.roster)
    return draft


def wait(draft: Draft) -> None:
    """The empty command. A worker sends it so that waits which are over take effect."""


def _without_departed(roster: Roster) -> Roster:
    """The names and token hashes of those who are no longer here are erased."""
    members = (*roster.people.seats, roster.people.opener)
    in_use = {device for member in members for device in member.devices} | {r.device for r in roster.requests}
    tokens = {device: token for device, token in roster.tokens.items() if device in in_use}
    names = {
        id: name
        for id, name in roster.member_names.items()
        if id.startswith("seat-") or roster.people.member(id)
    }
    if (tokens, names) == (roster.tokens, roster.member_names):
        return roster
    return replace(roster, tokens=tokens, member_names=names)
