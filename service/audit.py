"""Checks a table as it is stored now. Nothing cached is believed, except as a witness against the store."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from redis import ResponseError

from events.chain import Event, decode_event
from events.record.redeciding import replay
from events.record.report import Check, Report, failed
from events.record.signatures import check_signature
from events.record.verifying import verify_events
from events.refusal import N_
from events.table.history import History
from service.attestations import game_key
from service.disputes import shelf
from service.disputes.exchange import recorded
from service.problems import Damaged
from service.roster import Roster
from service.sitting import Sitting
from service.store import keys
from service.store.indexes import tables_of
from service.store.tables import Unfolded
from service.timeglas import Timeglas

_OF_THE_LOG = ("format", "commitment", "chain", "chance", "moves", "timers", "result")


@dataclass(frozen=True)
class Audit:
    report: Report
    roster: Roster
    sitting: Sitting | None
    """The table up to its last sound step, if it has one."""
    entries: int
    """How many the stream holds, sound or not."""

    @property
    def keeps_secrets(self) -> bool:
        """An end counts only if it is sound: a forged one must not lift the screens."""
        return not (self.sitting and self.sitting.table.has_ended)

    @property
    def sound_until(self) -> int:
        return self.sitting.history.last.seq if self.sitting else 0


def examine(timeglas: Timeglas, table_id: str) -> Audit:
    cached = timeglas.store.cached(table_id)
    try:
        # Whatever tells how long the log should be is read before it, since a move can come in between.
        ended, length = _traces(timeglas, table_id, (cached or timeglas.store.unfolded(table_id)).roster)
        stored = timeglas.store.unfolded(table_id)
    except (msgspec.DecodeError, UnicodeError, AttributeError, TypeError, ResponseError):
        fault = failed("format", None, N_("The table's seed, players or log are missing from the store."))
        return Audit(Report((fault,)), cached.roster if cached else Roster(), None, 0)

    roster, witness = stored.roster, cached.history.last if cached else None
    if (length := max((length, *roster.disputed))) > len(stored.events):
        witness = Event(length, 0, 0, "", None, {}, hash="")
    try:
        disputes = [recorded(dispute) for dispute in shelf.stored(timeglas, table_id)]
    except Damaged:
        disputes = None
    report = verify_events(
        stored.chain_id,
        stored.seed,
        stored.events,
        ended or roster.imported or roster.annulled or bool(roster.rematch),
        witness=witness,
        disputes=disputes or [],
        public_key=game_key(timeglas, roster.signed_by),
    )
    sitting = _sound_part(table_id, stored, report)
    checks = {check.name: check for check in report.checks}
    if disputes is None:
        checks["attestations"] = failed(
            "attestations", None, N_("This table's stored disputes cannot be read.")
        )
    elif sitting and checks["attestations"].ok:
        checks["attestations"] = _tampered_dispute(timeglas, sitting) or checks["attestations"]
    if sitting and roster.imported and sitting.table.has_ended:
        signed = {"table": stored.chain_id, "public_key": roster.signed_by, "signature": roster.signature}
        checks["signature"] = check_signature(signed, sitting.history.last)
    return Audit(Report(tuple(checks.values())), roster, sitting, len(stored.events))


def _traces(timeglas: Timeglas, table_id: str, roster: Roster) -> tuple[bool, int]:
    """What the rest of the store remembers: whether the game has ended, and how far its log once reached."""
    redis = timeglas.redis
    seqs = [int(seq) for seq in redis.hvals(keys.table(table_id, "keys")) if seq.isdigit()]
    with suppress(ResponseError):  # There is no stream.
        newest = redis.xinfo_stream(keys.table(table_id, "events"))["last-generated-id"]
        seqs.append(int(newest.partition(b"-")[0]))
    holder = min(roster.holders, default=None)
    ended = holder is not None and redis.zscore(tables_of(holder, ended=True), table_id) is not None
    return ended, max(seqs, default=0)


def _sound_part(table_id: str, stored: Unfolded, report: Report) -> Sitting | None:
    faults = [check.seq or 1 for check in report.checks if not check.ok and check.name in _OF_THE_LOG]
    events = [decode_event(entry) for entry in stored.events[: min(faults) - 1 if faults else None]]
    if faults and replay(stored.seed, events, whole=True).fault:
        # The fault lies within the last of these steps, and half a step is no position.
        events = [event for event in events if event.step != events[-1].step]
    if not events:
        return None
    return Sitting(table_id, History(stored.chain_id, stored.seed).extended(events), stored.roster)


def _tampered_dispute(timeglas: Timeglas, sitting: Sitting) -> Check | None:
    cases, roster = shelf.cases(timeglas, sitting), sitting.roster
    for seq in sorted(set(roster.disputed) - {case.dispute.seq for case in cases}):
        if seq <= sitting.history.last.seq:
            return failed("attestations", seq, N_("The dispute about event %(seq)s is gone from the store."))
    if roster.annulled and sitting.table.has_ended and not any(case.annuls for case in cases):
        return failed(
            "attestations", None, N_("The game is labelled annulled, but no signed ruling says so.")
        )
    for case in cases:
        if not case.is_whole and not _is_ahead(case, sitting):
            template = N_(
                "The dispute about event %(seq)s does not hold the evidence that was signed for it."
            )
            return failed("attestations", case.dispute.seq, template)
    return None


def _is_ahead(case: shelf.Case, sitting: Sitting) -> bool:
    """Whether it holds a refusal from after the sound part of the log, which cannot be judged by that."""
    seqs = (attestation.get("seq") for attestation in case.dispute.attestations)
    return any(isinstance(seq, int) and seq > sitting.history.last.seq for seq in seqs)
