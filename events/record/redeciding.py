"""Plays a log again from its commands, and finds the first event that the rules would not have written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import msgspec
from marshmallow import ValidationError

from events.canonical import canonical
from events.chain import Event
from events.chance import NONCE
from events.facts import Fact, GameEnded, HourglassTurned
from events.games import edition
from events.pace import Pace
from events.record.differences import difference
from events.record.report import Check, Wording, failed, failed_in_secret
from events.refusal import N_, Refusal
from events.table import commands
from events.table.commands import Command, Move, command_of
from events.table.decide import decide, respect_timers
from events.table.facts import TableCreated, TimeGivenBack, TimerRestarted
from events.table.history import unchained
from events.table.opening import opening_fact
from events.table.reducer import evolve, kind_of
from events.table.state import Table


@dataclass
class Replay:
    table: Table | None = None
    """The state after the last sound event."""
    moves: int = 0
    reversals: dict[int, int] = field(default_factory=dict)
    """For each event that reversed an expiry, that expiry's `seq`."""
    prompts: dict[int, int] = field(default_factory=dict)
    """For each move by a player, the event at which its prompt began."""
    fault: Check | None = None


class _Fault(Exception):
    def __init__(self, check: Check) -> None:
        self.check = check


def replay(seed: str, events: Sequence[Event], *, whole: bool, pace: Pace = iter) -> Replay:
    """`events` are linked and numbered from 1. Unless they are `whole`, the last step may be cut short."""
    found, done = Replay(), 0
    try:
        for step in pace(count(1)):
            if done == len(events):
                break
            first, command = events[done], None
            if found.table is None:
                facts = [_opening(first, seed)]
            else:
                _require_forwards(events[done - 1], first)
                command = _command(found.table, first)
                facts = _decided(found.table, command, first, seed)
                if isinstance(command, Move) and command.by == "player":
                    found.prompts[first.seq] = found.table.prompts[command.seat]
            for fact, expected in zip(
                facts, unchained(facts, done + 1, step, first.at, command), strict=True
            ):
                if done == len(events):
                    if not whole:
                        return found
                    template = N_("Event %(seq)s is missing: by the rules, the step before it is not over.")
                    raise _Fault(failed(_check_name(type(fact)), done + 1, template))
                _require_same(found.table, fact, expected, events[done])
                found.table = evolve(found.table, events[done])
                done += 1
            found.moves += isinstance(command, Move)
            if isinstance(command, commands.ReverseExpiry):
                found.reversals[first.seq] = command.seq
    except _Fault as fault:
        found.fault = fault.check
    except RecursionError:
        found.fault = failed("moves", done + 1, N_("Event %(seq)s cannot be read as an event."))
    return found


def _opening(first: Event, seed: str) -> Fact:
    try:
        created = msgspec.convert(first.data, TableCreated)
        game = edition(created.game, created.rules_version)
        return opening_fact(game, created.seats, game.options.load(created.options), seed, created.position)
    except (msgspec.ValidationError, ValidationError, LookupError):
        template = N_("Event %(seq)s does not open a table with a known game and valid options.")
        raise _Fault(failed("moves", 1, template)) from None
    except Refusal as refusal:
        raise _Fault(_refused("moves", 1, refusal)) from None


def _require_forwards(before: Event, event: Event) -> None:
    if event.at < before.at:
        template = N_("Time runs backwards: event %(seq)s is dated %(ms)s ms before the one it follows.")
        raise _Fault(failed("timers", event.seq, template, ms=before.at - event.at))


def _command(table: Table, first: Event) -> Command:
    try:
        command = command_of(first)
        if isinstance(command, Move):
            return Move(command.seat, table.game.moves.parse(command.move), command.by)
    except (msgspec.ValidationError, ValidationError):
        template = N_(
            "Event %(seq)s has no cause: it is no well-formed move or command, and follows from none."
        )
        raise _Fault(failed(_check_name(kind_of(table.game, first.type)), first.seq, template)) from None
    if isinstance(command, commands.Start):
        if not all(map(NONCE.match, command.nonces)):
            template = N_("Event %(seq)s has a nonce that is not up to 64 printable ASCII characters.")
            raise _Fault(failed("chance", first.seq, template))
        if any(bot and nonce for bot, nonce in zip(command.bots, command.nonces, strict=False)):
            template = N_("Event %(seq)s gives a bot a nonce, which would let the server choose the deal.")
            raise _Fault(failed("chance", first.seq, template))
    return command


def _decided(table: Table, command: Command, first: Event, seed: str) -> list[Fact]:
    try:
        return decide(table, command, first.at, seed)
    except Refusal as refusal:
        raise _Fault(_untimely(table, command, first) or _refused("moves", first.seq, refusal)) from None


def _untimely(table: Table, command: Command, first: Event) -> Check | None:
    try:
        respect_timers(table, command, first.at)
    except Refusal:
        if isinstance(command, commands.GiveTimeBack):
            return failed("timers", first.seq, N_("Event %(seq)s gives back time that no timer had lost."))
        if table.pause:
            return failed("timers", first.seq, N_("Event %(seq)s came while the table was paused."))
        if table.next_deadline is None:
            return failed("timers", first.seq, N_("Event %(seq)s acts on a timer, but none was running."))
        late = first.at - table.next_deadline[0]
        if late < 0:
            template = N_("Event %(seq)s cuts a timer short: it came %(ms)s ms before the deadline.")
        else:
            template = N_("Event %(seq)s came %(ms)s ms after a deadline, and is not what that called for.")
        return failed("timers", first.seq, template, ms=abs(late))
    return None


def _refused(name: str, seq: int, refusal: Refusal) -> Check:
    reason = Wording(refusal.template, **refusal.values)
    if refusal.rule is None:
        template = N_("Event %(seq)s should have been refused: “%(reason)s”")
    else:
        template = N_("Event %(seq)s breaks rule %(rule)s, and should have been refused: “%(reason)s”")
    return failed_in_secret(name, seq, template, rule=refusal.rule, reason=reason)


def _require_same(table: Table | None, fact: Fact, expected: Event, event: Event) -> None:
    # Canonical bytes are compared, because to Python true equals 1.
    if _heading(expected) == _heading(event) and canonical(expected.data) == canonical(event.data):
        return
    name = _check_name(type(fact), kind_of(table.game, event.type) if table else None)
    if expected.at != event.at:
        name = "timers" if (expected.step, expected.type) == (event.step, event.type) else name
    raise _Fault(difference(name, expected, event))


def _heading(event: Event) -> tuple[Any, ...]:
    return event.step, event.at, event.type, event.seat


def _check_name(*kinds: type[Fact] | None) -> str:
    """The check that answers for events of these kinds."""
    if GameEnded in kinds:
        return "result"
    if any(kind and kind.by_chance for kind in kinds):
        return "chance"
    return "moves" if {HourglassTurned, TimerRestarted, TimeGivenBack}.isdisjoint(kinds) else "timers"
