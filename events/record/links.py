"""The chain and the commitment: is this the log that was written, under the seed that was promised?"""

from collections.abc import Iterable, Sequence

from events.chain import Event, link
from events.chance import commitment
from events.record.report import Check, failed, not_reached, passed
from events.refusal import N_

ENDINGS = ("GameEnded", "TableAbandoned")


def broken_link(table_id: str, seed: str, events: Iterable[Event]) -> Check | None:
    previous = table_id
    for seq, event in enumerate(events, 1):
        if event.seq != seq:
            template = N_("Event %(seq)s is missing or out of place: another event stands where it belongs.")
            return failed("chain", seq, template)
        if not _is_linked(seed, previous, event):
            template = N_("Event %(seq)s is not as it was written: its hash does not match its contents.")
            return failed("chain", seq, template)
        previous = event.hash
    return None


def truncation_fault(events: Sequence[Event], ended: bool | None, witness: Event | None) -> Check | None:
    if not events:
        return failed("chain", 1, N_("The log has no events."))
    if ended and events[-1].type not in ENDINGS:
        template = N_("The log stops before the game has ended: event %(seq)s and all after it are missing.")
        return failed("chain", len(events) + 1, template)
    if witness and (witness.seq > len(events) or events[witness.seq - 1].hash != witness.hash):
        template = N_("The log no longer holds event %(seq)s as this server wrote it.")
        return failed("chain", min(witness.seq, len(events) + 1), template)
    return None


def check_commitment(seed: str, events: Sequence[Event]) -> Check:
    if not events:
        return not_reached("commitment")
    if events[0].data.get("seed_commitment") != commitment(seed):
        template = N_(
            "The seed (the secret number behind the shuffle) is not the one that was locked in event %(seq)s."
        )
        return failed("commitment", 1, template)
    return passed("commitment", N_("The seed is the one that the table committed to before anyone sat down."))


def _is_linked(seed: str, previous: str, event: Event) -> bool:
    try:
        return link(seed, previous, event) == event.hash
    except (TypeError, ValueError, RecursionError):
        return False
