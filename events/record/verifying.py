"""Was this game fair? Both entry points answer with a Report, whatever they are given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from events.canonical import Json, canonical
from events.chain import Event
from events.pace import Pace
from events.record.form import envelope_fault, margin_fault, parse_events
from events.record.links import broken_link, check_commitment, loose_end
from events.record.reading import Unreadable, as_receipt_file, as_record
from events.record.receipts import check_receipts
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
        checks["format"] = margin_fault(record, log.events, names) or checks["format"]
    checks["attestations"] = check_attestations(
        record["disputes"], record["table"], record["public_key"], log.play.reversals, pace
    )
    checks["signature"] = (
        check_signature(record, log.events[-1]) if log.is_whole else not_reached("signature")
    )
    checks["seal"] = check_seal(record)
    files: list[Json] = []
    if receipts is not None:
        try:
            files = [*map(as_receipt_file, receipts if isinstance(receipts, list | tuple) else [receipts])]
            checks["receipts"] = check_receipts(record, log.events, files, pace)
        except Unreadable as error:
            checks["receipts"] = failed("receipts", None, error.template, **error.values)
    ours = [file for file in files if file["table"] == record["table"]]
    checks |= _who_moved(record["table"], log, record.get("signed_moves", ()), ours, pace)
    vouched_for = receipts is not None and checks["receipts"].ok and checks["receipts"].checked
    checks["signer"] = check_signer(record, public_key, vouched_for=vouched_for)
    if checks["signer"].ok and not (checks["signature"].ok and checks["signature"].checked):
        checks["signer"] = not_reached("signer")
    return _report(checks)


def verify_events(
    table_id: str,
    seed: str,
    raw_events: Iterable[bytes | None],
    ended: bool | None = None,
    *,
    witness: Event | None = None,
    disputes: Sequence[Json] | None = None,
    public_key: str = "",
    signed_moves: Iterable[Json] | None = None,
    pace: Pace = iter,
) -> Report:
    """Checks a table's stream as it is stored, one entry to an event.

    A log that was cut at a step looks like a game that still runs. It is caught if `ended` is true, or by
    `witness`: the newest event known from elsewhere, such as a cache. With `disputes`, as a record holds
    them, their attestations are checked against `public_key`. `signed_moves` are as in a record too.
    """
    log = _check_log(table_id, seed, raw_events, ended, witness, pace)
    if disputes is not None:
        reversals = log.play.reversals
        log.checks["attestations"] = check_attestations(disputes, table_id, public_key, reversals, pace)
    if signed_moves is not None:
        log.checks |= _who_moved(table_id, log, signed_moves, (), pace)
    return _report(log.checks)


def _who_moved(
    table_id: str, log: _Log, signed: Iterable[Any], files: Sequence[Json], pace: Pace
) -> dict[str, Check]:
    whole = log.is_whole and log.checks["commitment"].ok and not log.play.fault
    check = check_signed_moves(table_id, log.events, log.play, signed, files, whole=whole, pace=pace)
    return {check.name: check} if check else {}


def _report(checks: dict[str, Check]) -> Report:
    return Report(tuple(checks[name] for name in TITLES if name in checks))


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
    broken = broken or (None if malformed else loose_end(events, ended, witness))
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
