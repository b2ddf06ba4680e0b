"""A dispute as one reader sees it, and the live part of its page."""

from collections.abc import Callable
from typing import Any

from events.people import disputes as rules
from events.people import state
from events.people.state import Verdict
from service.audit import checking, disputes
from service.audit.authorship import Authorship
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.http.context import current
from service.play.attestations import Refused
from viewer.audit import Evidence, evidence_of
from viewer.live.part import Part, Update, changes
from viewer.render.long_pages import render_in_slices
from viewer.render.regions import kept
from viewer.table.tab import Tab

DECISIONS: dict[str, tuple[Verdict, bool]] = {
    "uphold": ("upheld", False),
    "annul": ("upheld", True),
    "reject": ("rejected", False),
}


class Hearing(Part):
    name = "hearing"

    def update(self, held: frozenset[int]) -> Update:
        tab = Tab.at(self.page.table_id)
        return changes(
            self.name, held, lambda: hearing(tab, lambda: hearing_context(tab, self.page.dispute_id))
        )


def hearing(tab: Tab, context: Callable[[], dict[str, Any]]) -> str:
    """Every change of a dispute writes the roster, and the end of the game changes what can be ruled."""
    key = tab.stored.roster_revision, tab.stored.table.status, tab.seat, tab.own_seats, tab.hosts
    return kept(Hearing.name, *key, caller=lambda: render_in_slices("disputes/hearing.html", **context()))


def evidence_for(tab: Tab, seq: int, refusals: list[Refused]) -> Evidence:
    stored, sound_until = tab.stored, checking.sound_until(current(), tab.stored.id)
    authorship = Authorship(current(), stored)
    return evidence_of(stored, seq, refusals, stored.roster.names, tab.seat, sound_until, authorship)


def hearing_context(tab: Tab, dispute_id: str) -> dict[str, Any]:
    stored, draft = tab.stored, tab.draft
    held, known = rules.find(draft.people, dispute_id), disputes.cases(current(), stored)
    case = next(case for case in known if case.dispute.id == dispute_id)
    ruling = held.ruling or rules.proposal_in(draft.people, dispute_id)
    offered = {name: rules.terms_of(draft, held, *DECISIONS[name]) for name in _possible_decisions(tab, case)}
    others = (other for other in known if other is not case)
    return {
        "tab": tab,
        "case": case,
        "evidence": evidence_for(tab, case.dispute.seq, list(case.refusals)),
        "is_open": not case.ruling and not stored.roster.imported,
        "related": [
            other for other in others if other.step.number == case.step.number or other.asks_to_annul
        ],
        "settled_by": settled_by(tab, known, held),
        "erasable": {
            "ruling" if ruling and which == ruling.id else which for which in rules.erasable(draft, held)
        },
        "decisions": {
            name: rules.awaited(draft.people, state.Proposal("", "ruling", terms=terms))
            for name, terms in offered.items()
            if not rules.obstacle(draft, terms)
        },
        "limit": WORDS_LENGTH,
    }


def settled_by(tab: Tab, known: list[disputes.Case], held: state.Dispute) -> disputes.Case | None:
    earlier = rules.precedent(tab.stored.roster.people, held)
    return next((case for case in known if earlier and case.dispute.id == earlier.id), None)


def _possible_decisions(tab: Tab, case: disputes.Case) -> list[str]:
    may_annul = tab.stored.table.has_ended and not tab.stored.roster.annulled
    if case.asks_to_annul:
        return ["annul", "reject"] if may_annul else ["uphold"]
    return ["uphold", "annul", "reject"] if may_annul else ["uphold", "reject"]
