"""A later record of an imported game brings the rulings that were made since."""

from msgspec.structs import replace

from events.canonical import Json
from events.people.caller import Caller
from events.people.disputes import PROPOSALS_A_DISPUTE, REASON, RULING
from events.people.draft import Draft
from events.people.state import Eraser
from service.audit.disputes import case_store, exchange
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import Dispute
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import people
from service.slices import in_slices


def add_rulings(ctx: Context, table_id: str, record: Json, importer: Caller) -> int:
    """How many were new. `record` is verified, and of this table's game. Nothing here is lost or unerased.

    Anyone can seal a record again, with other words. So unless the game's server sealed it, or the table's
    host brings it, only disputes with a signed ruling are taken, and without their words.
    """
    added = 0

    def merge(draft: Draft) -> None:
        nonlocal added
        stored, roster, added = StoredTable(table_id, draft.history, draft.roster), draft.roster, 0
        if not roster.imported:  # A game that was played here takes nothing from a file.
            return
        is_vouched_for = record["seal"]["public_key"] == roster.signed_by or importer.hosts(roster)
        known = {case.dispute.id: case for case in case_store.cases(ctx, stored)}
        merged = known.copy()
        for theirs in in_slices(exchange.read(stored, record["disputes"])):
            ours = known.get(theirs.id)
            if ours and ours.dispute.seq != theirs.seq:
                continue
            if not is_vouched_for:
                theirs = _signed_part(theirs, ours)
            case = Case.of(ctx, stored, _merged(ours, theirs) if ours else theirs)
            # A ruling that does not name its dispute could be copied into any number of them.
            if is_vouched_for or (case.is_whole and case.ruling and case.ruling.dispute):
                merged[theirs.id] = case
                added += bool(case.ruling and not (ours and ours.ruling))
        after = [case.dispute for case in merged.values()]
        exchange.must_fit(stored, len(after), sum(len(dispute.statements) for dispute in after))
        for dispute_id, case in merged.items():
            if dispute_id not in known or case.dispute != known[dispute_id].dispute:
                exchange.add_imported(draft, case)

    people.act(ctx, table_id, importer, merge)
    return added


def _signed_part(theirs: Dispute, ours: Case | None) -> Dispute:
    seat = ours.dispute.seat if ours else theirs.seat
    left_out: dict[str, Eraser] = {REASON: "import", RULING: "import"}
    return Dispute(theirs.id, theirs.seq, theirs.at, seat, None, theirs.attestations, erased_by=left_out)


def _merged(case: Case, theirs: Dispute) -> Dispute:
    """Theirs may be the older of the two, so whatever is here stays as it is."""
    ours = case.dispute
    gets_ruling = not case.ruling and any(one["kind"] == "ruling" for one in theirs.attestations)
    reason = theirs if ours.erased_by.get(REASON) == "import" else ours
    ruled = (
        theirs if gets_ruling or (ours.erased_by.get(RULING) == "import" and theirs.ruling_reason) else ours
    )
    said = {one.id for one in ours.statements}
    proposals = {one.id: one for one in ours.proposals}
    for one in theirs.proposals:
        was = proposals.get(one.id, one)
        is_later = len(one.agreed + one.objected) >= len(was.agreed + was.objected)
        proposals[one.id] = replace(one, reason=was.reason) if is_later else was
    dispute = replace(
        theirs if gets_ruling else ours,
        reason=reason.reason,
        ruling_reason=ruled.ruling_reason,
        statements=(*ours.statements, *(one for one in theirs.statements if one.id not in said)),
        proposals=tuple(proposals.values())[:PROPOSALS_A_DISPUTE],
    )
    readable, erased_by = dispute.words, theirs.erased_by | ours.erased_by
    return replace(dispute, erased_by={which: by for which, by in erased_by.items() if which not in readable})
