"""Checks a table as it is stored now. The cache is used only to notice events that the store has lost."""

from dataclasses import dataclass

import msgspec

from events.canonical import Json
from events.chain import Event, decode_event
from events.errors import Damaged
from events.people.roster import Roster
from events.record.form import parse_events
from events.record.redeciding import replay
from events.record.report import Check, Report, failed
from events.record.signatures import check_signature
from events.record.verifying import verify_events
from events.refusal import N_
from events.table.history import History
from service.audit.disputes import case_store
from service.audit.disputes.exchange import recorded
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import recorded_people, signed_moves
from service.play.attestations import game_key
from service.slices import in_slices
from service.store import keys
from service.store.errors import StoreRefusal
from service.store.tables import Unfolded

_OF_THE_LOG = ("format", "commitment", "chain", "chance", "moves", "timers", "result")


@dataclass(frozen=True)
class Audit:
    report: Report
    roster: Roster
    stored: StoredTable | None
    """The table up to its last sound step, if it has one."""
    entries: int
    """How many the stream holds, sound or not."""

    @property
    def keeps_secrets(self) -> bool:
        """An end counts only if it is sound: a forged one must not reveal the secrets."""
        return not (self.stored and self.stored.table.has_ended)

    @property
    def sound_until(self) -> int:
        return self.stored.history.last.seq if self.stored else 0


@dataclass(frozen=True)
class _Reading:
    raw: Unfolded
    ended: bool
    witness: Event | None

    def verified(self, rest: Json | None = None) -> Report:
        raw = self.raw
        return verify_events(
            raw.chain_id, raw.seed, raw.events, self.ended, witness=self.witness, rest=rest, pace=in_slices
        )


def sound_until(ctx: Context, table_id: str) -> int:
    """`Audit.sound_until` without the rest of an audit, for a dispute's finding."""
    reading = _read(ctx, table_id)
    return len(_sound_events(reading.raw, reading.verified())) if reading else 0


def examine(ctx: Context, table_id: str) -> Audit:
    if not (reading := _read(ctx, table_id)):
        fault = failed("format", None, N_("The table's seed, players or log are missing from the store."))
        cached = ctx.store.cached(table_id)
        return Audit(Report((fault,)), cached.roster if cached else Roster(), None, 0)

    raw, roster = reading.raw, reading.raw.roster
    try:
        disputes = [recorded(dispute) for dispute in in_slices(case_store.all_of(ctx, table_id, roster))]
    except Damaged:
        disputes = None
    rest: Json = {
        "public_key": game_key(ctx, roster.signed_by),
        "names": roster.names,
        "disputes": disputes or [],
    }
    unreadable = {}
    try:
        rest |= signed_moves.exported(ctx, table_id, parse_events(in_slices(raw.events))[0])
    except Damaged as error:
        unreadable["signed_moves"] = failed("signed_moves", None, error.template)
    try:
        rest |= {"people": recorded_people.exported(ctx, table_id, roster) or None}
    except Damaged as error:
        unreadable["people"] = failed("people", None, error.template)
    report = reading.verified(rest)
    history = History(raw.chain_id, raw.seed).extended(in_slices(_sound_events(raw, report)))
    stored = StoredTable(table_id, history, roster) if history.events else None
    checks = {check.name: check for check in report.checks} | unreadable
    if disputes is None:
        checks["attestations"] = failed(
            "attestations", None, N_("This table's stored disputes cannot be read.")
        )
    elif stored and checks["attestations"].ok:
        checks["attestations"] = _tampered_dispute(ctx, stored) or checks["attestations"]
    if stored and roster.imported and stored.table.has_ended:
        signed = {"table": raw.chain_id, "public_key": roster.signed_by, "signature": roster.signature}
        checks["signature"] = check_signature(signed, stored.history.last)
    is_sound = all(check.ok for check in checks.values())
    return Audit(
        Report(tuple(checks.values()), report.cautions if is_sound else ()), roster, stored, len(raw.events)
    )


def _read(ctx: Context, table_id: str) -> _Reading | None:
    cached = ctx.store.cached(table_id)
    try:
        # Whatever tells how long the log should be is read before it, since a move can come in between.
        ended, length = _known_elsewhere(ctx, table_id, (cached or ctx.store.unfolded(table_id)).roster)
        raw = ctx.store.unfolded(table_id)
    except (msgspec.DecodeError, UnicodeError, AttributeError, TypeError, StoreRefusal):
        return None
    roster, witness = raw.roster, cached.history.last if cached else None
    if (length := max((length, *roster.disputed))) > len(raw.events):
        witness = Event(length, 0, 0, "", None, {}, hash="")
    return _Reading(raw, ended or roster.imported or roster.annulled or bool(roster.rematch), witness)


def _known_elsewhere(ctx: Context, table_id: str, roster: Roster) -> tuple[bool, int]:
    """What the rest of the store remembers: whether the game has ended, and how far its log once reached."""
    length, token_hash = ctx.store.highest_seq(table_id), min(roster.token_hashes, default=None)
    ended = token_hash is not None and ctx.side_store.ranked(keys.tables_of(token_hash, ended=True)).has(
        table_id
    )
    return ended, length


def _sound_events(raw: Unfolded, report: Report) -> list[Event]:
    faults = [check.seq or 1 for check in report.checks if not check.ok and check.name in _OF_THE_LOG]
    events = [decode_event(entry) for entry in in_slices(raw.events[: min(faults) - 1 if faults else None])]
    if faults and replay(raw.seed, events, whole=True, pace=in_slices).fault:
        # The fault lies within the last of these steps, and half a step is no position.
        events = [event for event in events if event.step != events[-1].step]
    return events


def _tampered_dispute(ctx: Context, stored: StoredTable) -> Check | None:
    cases, roster = case_store.cases(ctx, stored), stored.roster
    for case in cases:
        held = roster.people.disputes[case.dispute.id]
        is_lacking = len(case.dispute.attestations) < len(held.evidence) + bool(held.ruling)
        if is_lacking and not (case.dispute.words or case.dispute.attestations):
            return failed(
                "attestations", held.seq, N_("The dispute about event %(seq)s is gone from the store.")
            )
    if roster.annulled and stored.table.has_ended and not any(case.annuls for case in cases):
        return failed(
            "attestations", None, N_("The game is labelled annulled, but no signed ruling says so.")
        )
    for case in cases:
        if not case.is_whole and not _is_ahead(case, stored):
            template = N_(
                "The dispute about event %(seq)s does not hold the evidence that was signed for it."
            )
            return failed("attestations", case.dispute.seq, template)
    return None


def _is_ahead(case: case_store.Case, stored: StoredTable) -> bool:
    """Whether it holds a refusal from after the sound part of the log, which cannot be judged by that."""
    seqs = (attestation.get("seq") for attestation in case.dispute.attestations)
    return any(isinstance(seq, int) and seq > stored.history.last.seq for seq in seqs)
