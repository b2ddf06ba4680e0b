"""Was this game fair? Both entry points answer with a Report, whatever they are given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from events.canonical import Json, canonical
from events.chain import Event
from events.pace import Pace
from events.record.authors import SignedMove
from events.record.cautions import cautions, record_older
from events.record.form import envelope_fault, metadata_fault, parse_events
from events.record.links import broken_link, check_commitment, truncation_fault
from events.record.narrator import Narrator
from events.record.people import PeopleLog, check_people
from events.record.reading import Unreadable, as_receipt_file, as_record
from events.record.receipts import Receipt, check_receipts, has_seen_more, read_receipts
from events.record.redeciding import Replay, replay
from events.record.report import TITLES, Check, Report, failed, not_reached, passed
from events.record.signatures import check_attestations, check_seal, check_signature, check_signer
from events.record.signed_moves import check_signed_moves
from events.refusal import N_

_OF_PLAY = ("chance", "moves", "timers", "result")


@dataclass
class _Log:
    checks: dict[str, Check]
    events: list[Event]
    """Those before the first break in the chain."""
    is_whole: bool
    play: Replay
    people: PeopleLog = field(default_factory=PeopleLog)
    signed: dict[int, SignedMove] = field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        return self.is_whole and self.checks["commitment"].ok and not self.play.fault


def verify_record(
    record: Json,
    receipts: Json | Sequence[Json] | None = None,
    public_key: str | None = None,
    pace: Pace = iter,
) -> Report:
    """`receipts` is a player's receipt file, or several; `public_key` is the key that should have signed."""
    if fault := _unreadable(record) or envelope_fault(record):
        return Report((fault,))
    log = _check_log(record["table"], record["seed"], record["events"], ended=True, witness=None, pace=pace)
    checks, table = log.checks, log.play.table
    if table and all(check.ok for check in checks.values()):
        players = len(table.nonces)
        names = range(players, players + 1) if players else range(table.seats + 1)
        checks["format"] = metadata_fault(record, log.events, names) or checks["format"]
    checks["attestations"] = check_attestations(
        record["disputes"], record["table"], record["public_key"], log.play.reversals, pace
    )
    checks["signature"] = (
        check_signature(record, log.events[-1]) if log.is_whole else not_reached("signature")
    )
    checks["seal"] = check_seal(record)
    people = _check_people(log, record["seed"], record.get("people"), pace)
    files: list[Json] = []
    kept: list[Receipt | None] = []
    if receipts is not None:
        try:
            files = [*map(as_receipt_file, receipts if isinstance(receipts, list | tuple) else [receipts])]
            kept = read_receipts(files, pace)
            checks["receipts"] = check_receipts(record, log.events, people, files, kept)
        except Unreadable as error:
            checks["receipts"] = failed("receipts", None, error.template, **error.values)
    ours, narrator = (
        [file for file in files if file["table"] == record["table"]],
        Narrator(log.events, record["names"]),
    )
    _who_moved(record["table"], log, narrator, record, ours, pace)
    vouched_for = receipts is not None and checks["receipts"].ok and checks["receipts"].checked
    checks["signer"] = check_signer(record, public_key, vouched_for=vouched_for)
    if checks["signer"].ok and not (checks["signature"].ok and checks["signature"].checked):
        checks["signer"] = not_reached("signer")
    report = _report(log, narrator, record["disputes"])
    if report.ok and has_seen_more(kept, log.people.hashes):
        return replace(report, cautions=(*report.cautions, record_older(narrator)))
    return report


def verify_events(
    table_id: str,
    seed: str,
    raw_events: Iterable[bytes | None],
    ended: bool | None = None,
    *,
    witness: Event | None = None,
    rest: Json | None = None,
    pace: Pace = iter,
) -> Report:
    """Checks a table's stream as it is stored, one entry to an event.

    A log that was cut at a step looks like a game that still runs. It is caught if `ended` is true, or by
    `witness`: the newest event known from elsewhere, such as a cache. `rest` has, as a record would, the
    `public_key`, `names` and `disputes`, and any `people`, `signed_moves` and `signed_commands`.
    """
    log = _check_log(table_id, seed, raw_events, ended, witness, pace)
    if rest is None:
        return Report(_in_order(log))
    disputes, narrator = rest["disputes"], Narrator(log.events, rest["names"])
    reversals = log.play.reversals
    log.checks["attestations"] = check_attestations(disputes, table_id, rest["public_key"], reversals, pace)
    _check_people(log, seed, rest.get("people"), pace)
    _who_moved(table_id, log, narrator, rest, (), pace)
    return _report(log, narrator, disputes)


def _check_people(log: _Log, seed: str, entries: Sequence[Any] | None, pace: Pace) -> list[str] | None:
    """Their hashes, if those can be relied on. A record of an earlier release has none, and no such check."""
    if entries is None:
        return []
    if not log.is_sound:
        log.checks["people"] = not_reached("people")
        return None
    log.checks["people"], log.people = check_people(pace(entries), seed, log.events)
    return log.people.hashes or None


def _who_moved(
    table_id: str, log: _Log, narrator: Narrator, rest: Json, files: Sequence[Json], pace: Pace
) -> None:
    moves, commands = rest.get("signed_moves", ()), rest.get("signed_commands", ())
    check, log.signed = check_signed_moves(
        table_id, narrator, log.play, moves, commands, files, whole=log.is_sound, pace=pace
    )
    if check:
        log.checks[check.name] = check


def _in_order(log: _Log) -> tuple[Check, ...]:
    return tuple(log.checks[name] for name in TITLES if name in log.checks)


def _report(log: _Log, narrator: Narrator, disputes: Sequence[Json]) -> Report:
    report = Report(_in_order(log))
    return (
        replace(report, cautions=cautions(narrator, log.signed, log.people, disputes))
        if report.ok
        else report
    )


def _unreadable(record: Any) -> Check | None:
    try:
        canonical(record)
        as_record(record)
    except Unreadable as error:
        return failed("format", None, error.template, **error.values)
    except (TypeError, ValueError, RecursionError):
        return failed("format", None, N_("The record holds something that JSON cannot."))
    return None


def _check_log(
    table_id: str, seed: str, entries: Iterable[Any], ended: bool | None, witness: Event | None, pace: Pace
) -> _Log:
    events, malformed = parse_events(pace(entries))
    promised = check_commitment(seed, events)
    broken = broken_link(table_id, seed, pace(events))
    broken = broken or (None if malformed else truncation_fault(events, ended, witness))
    if broken and broken.seq:
        events = events[: broken.seq - 1]
    is_whole = not (malformed or broken)
    play = replay(seed, events if promised.ok else [], whole=is_whole, pace=pace)

    checks = [
        malformed or passed("format", N_("Every event is well formed.")),
        promised,
        broken or (not_reached("chain") if malformed else _chain_holds(events)),
    ]
    if is_whole and promised.ok and not play.fault:
        checks += _fair_play(play)
    else:
        checks += [play.fault if play.fault and play.fault.name == n else not_reached(n) for n in _OF_PLAY]
    return _Log({check.name: check for check in checks}, events, is_whole, play)


def _chain_holds(events: Sequence[Event]) -> Check:
    template = N_("The chain holds up to event %(last)s: none was changed, dropped or moved.")
    return passed("chain", template, last=len(events))


def _fair_play(play: Replay) -> list[Check]:
    status = play.table.status if play.table else "open"
    ending = {
        "finished": N_("The scores and the winners follow from the moves."),
        "abandoned": N_("The table was abandoned, so it has no result."),
    }
    return [
        passed("chance", N_("Every shuffle and draw follows from the seed and the players' nonces.")),
        passed("moves", N_("Every move was legal and had its proper effects (%(n)s in all)."), n=play.moves),
        passed("timers", N_("Time never ran backwards, and no timer was cut short or ignored.")),
        passed("result", ending.get(status, N_("The game has not ended, so it has no result yet."))),
    ]
