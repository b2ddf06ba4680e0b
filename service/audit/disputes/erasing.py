"""Erasing words from a dispute. What is signed stays, and so does who erased them."""

from events.refusal import N_
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import REASON, RULING, Eraser
from service.audit.disputes.parties import office_of, own_seats
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Forbidden, NotFound
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.play.attestations import Office
from service.store.tables import Change


def erase_words(ctx: Context, table_id: str, caller: Caller, dispute_id: str, which: str) -> Case:
    """`which` is REASON, RULING, or the id of a statement or proposal."""

    def decide(stored: StoredTable) -> Change:
        known = case_store.cases(ctx, stored)
        case = case_store.among(known, dispute_id)
        name = RULING if case.dispute.proposal and which == case.dispute.proposal.id else which
        if name not in _authors(case):
            raise NotFound(N_("There are no such words in this dispute."))
        if eraser := erasable(stored.roster, caller, case).get(name):
            return case_store.change(ctx, stored, known, case.dispute.without_words({name: eraser}))
        if caller.hosts(stored.roster):
            raise Forbidden(
                N_("You are playing, so you can erase only your own words until there is a ruling.")
            )
        raise Forbidden(N_("Only their author or the host can erase those words."))

    stored = ctx.store.change(table_id, decide)
    ctx.beside.forget_soon()
    return case_store.find(ctx, stored, dispute_id)


def erasable(roster: Roster, caller: Caller, case: Case) -> dict[str, Eraser]:
    """The words that the caller may erase, and as whom."""
    own: set[int | Office | None] = {*caller.seats(roster)}
    allowed: dict[str, Eraser] = {}
    if caller.hosts(roster):
        office = office_of(roster, caller)
        own |= {office, None}
        if case.ruling or not own_seats(roster, caller):
            allowed = dict.fromkeys(_authors(case), office)
    return allowed | {which: "author" for which, author in _authors(case).items() if author in own}


def _authors(case: Case) -> dict[str, int | Office | None]:
    """None is the host or the operator, where it is not known which."""
    dispute, ruling = case.dispute, case.ruling or case.dispute.proposal
    return {
        REASON: dispute.seat,
        RULING: ruling.by if ruling else None,
        **{said.id: said.by if said.seat is None else said.seat for said in dispute.statements},
        **{past.id: past.by for past in dispute.proposals},
    }
