"""Who is a party to a dispute, and whose agreement they need in order to rule on it."""

from service.audit.disputes.dispute_types import Dispute
from service.audit.disputes.step import Step
from service.model.caller import Caller
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.play.attestations import Office, Verdict


def office_of(roster: Roster, caller: Caller) -> Office:
    """Of someone with a host's rights."""
    return "host" if caller.is_among(roster.hosts) else "operator"


def own_seats(roster: Roster, caller: Caller) -> list[int]:
    """The seats of whoever rules. A host's are also those held on their other devices."""
    token_hashes = caller.token_hashes + (roster.hosts if caller.is_among(roster.hosts) else ())
    return Caller(token_hashes).seats(roster)


def must_agree(
    stored: StoredTable, caller: Caller, dispute: Dispute, verdict: Verdict, annuls: bool = False
) -> tuple[int, ...]:
    """The seats whose agreement this ruling needs. A person keeps their say while a bot plays for them."""
    own, result = set(own_seats(stored.roster, caller)), stored.table.result
    if verdict == "rejected":
        keeps_a_win = bool(result and own.intersection(result.winners))
        in_favour = keeps_a_win if dispute.seat is None else dispute.seat not in own
    else:
        step = Step.of(stored.history, dispute.seq)
        gives_up_the_win = bool(result and result.winners and own.issuperset(result.winners))
        in_favour = (
            dispute.seat in own or (step.is_expiry and step.mover in own) or (annuls and not gives_up_the_win)
        )
    people = (seat for seat, player in enumerate(stored.roster.players) if not player.bot)
    return tuple(seat for seat in people if seat not in own) if own and in_favour else ()
