"""The one reducer: a table's state is `reduce(evolve, events, None)`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from events.chain import Event
from events.facts import Fact, GameEnded, HourglassTurned
from events.game import Game
from events.games import edition
from events.table import facts, pausing, timers
from events.table.state import UNDOS_A_TURN, Earlier, Table

T = TypeVar("T")
_BY_PEOPLE = ("ActionUndone", "SeatHandedOver", "PlayerResigned")


def kind_of(game: Game[Any], event_type: str) -> type[Fact] | None:
    return _facts(game.id, game.rules_version).get(event_type)


def fact_of(game: Game[Any], event: Event) -> Fact:
    return msgspec.convert(event.data, _facts(game.id, game.rules_version)[event.type])


def evolve(table: Table | None, event: Event) -> Table:
    if table is None:
        created = msgspec.convert(event.data, facts.TableCreated)
        game = edition(created.game, created.rules_version)
        return Table(game, created.seats, created.options, created.seed_commitment, created.position)
    fact = fact_of(table.game, event)
    if (table.timed_out or table.timing_out) and is_by_a_person(event):
        table = pausing.attended(table, event.at)
    table = _REDUCERS.get(type(fact), _played)(table, fact, event)
    return _decision_opened(table, event) if fact.opens_decision else table


def is_by_a_person(event: Event) -> bool:
    return event.data.get("by") == "player" or event.type in _BY_PEOPLE


def _with(values: Sequence[T], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _all_prompted(table: Table, event: Event) -> tuple[int, ...]:
    return (event.seq,) * len(table.nonces)


def _decision_opened(table: Table, event: Event) -> Table:
    seconds = table.options["turn_seconds"]
    deadline = event.at + seconds * 1000 if seconds else None
    prompts = _all_prompted(table, event)
    if table.timing_out:
        table = replace(table, timed_out=table.timed_out | table.timing_out, timing_out=frozenset())
    return replace(table, prompts=prompts, turn_deadline=deadline, earlier=(), undos_left=UNDOS_A_TURN)


def _played(table: Table, fact: Fact, event: Event) -> Table:
    """A fact of the game itself, and what it means to the table."""
    game, data = table.game, event.data
    state = game.evolve(table.state, fact)
    is_timed = table.hourglass_deadline is not None
    if not (is_timed or "move" in data or "command" in data or type(fact) is HourglassTurned):
        # Most events are consequences that touch only the game, so this is the path to keep short.
        return replace(table, state=state)

    changes: dict[str, Any] = {"state": state}
    if "move" in data and event.seat is not None:
        changes["prompts"] = _with(table.prompts, event.seat, event.seq)
        undoable = data["by"] == "player" and data["move"]["type"] in game.undoable
        changes["earlier"] = (
            (*table.earlier, Earlier(event.step, event.seat, table.state)) if undoable else ()
        )
        if data["by"] == "clock" and not table.bots[event.seat]:
            changes["timing_out"] = table.timing_out | {event.seat}
    elif command := data.get("command"):
        if command["type"] == "expire_hourglass":
            changes.update(prompts=_all_prompted(table, event), expiries=table.expiries | {event.seq: fact})
        elif command["type"] == "reverse_expiry":
            changes["expiries"] = {seq: was for seq, was in table.expiries.items() if seq != command["seq"]}

    if type(fact) is HourglassTurned:
        changes["hourglass_deadline"] = fact.deadline
    elif is_timed and game.hourglass and not game.hourglass.runs(state):
        changes["hourglass_deadline"] = None
    return replace(table, **changes)


def _started(table: Table, fact: facts.GameStarted, event: Event) -> Table:
    state = table.game.blank(len(fact.nonces), table.options) if table.branch is None else table.branch_state
    return replace(table, status="playing", state=state, nonces=fact.nonces, bots=fact.bots)


def _timer_restarted(table: Table, fact: facts.TimerRestarted, event: Event) -> Table:
    if fact.timer == "hourglass":
        return replace(table, hourglass_deadline=fact.deadline)
    return replace(table, turn_deadline=fact.deadline)


def _time_given_back(table: Table, fact: facts.TimeGivenBack, event: Event) -> Table:
    hourglass, turn = table.hourglass_deadline, table.turn_deadline
    hourglass = hourglass and timers.extended(table, "hourglass", hourglass, fact.since, fact.until)
    turn = turn and timers.extended(table, "turn", turn, fact.since, fact.until)
    return replace(table, hourglass_deadline=hourglass, turn_deadline=turn, outages_until=fact.until)


def _undone(table: Table, fact: facts.ActionUndone, event: Event) -> Table:
    *kept, last = table.earlier
    prompts = _all_prompted(table, event)
    return replace(
        table, state=last.state, earlier=tuple(kept), undos_left=table.undos_left - 1, prompts=prompts
    )


def _handed_over(table: Table, fact: facts.SeatHandedOver, event: Event) -> Table:
    return replace(table, bots=_with(table.bots, fact.player, fact.bot))


def _resigned(table: Table, fact: facts.PlayerResigned, event: Event) -> Table:
    bots = _with(table.bots, fact.player, table.bots[fact.player] or "easy")
    return replace(table, bots=bots, resigned=tuple(sorted((*table.resigned, fact.player))))


def _closed(table: Table, **changes: Any) -> Table:
    table = replace(table, hourglass_deadline=None, turn_deadline=None, pause=None, pause_waits=False)
    return replace(table, earlier=(), **changes)


def _ended(table: Table, fact: GameEnded, event: Event) -> Table:
    return _closed(table, status="finished", state=table.game.evolve(table.state, fact), result=fact.result)


_REDUCERS: dict[type[Fact], Callable[[Table, Any, Event], Table]] = {
    facts.GameStarted: _started,
    facts.TimerRestarted: _timer_restarted,
    facts.TimeGivenBack: _time_given_back,
    facts.PauseAsked: lambda table, fact, event: replace(table, pause_waits=True),
    facts.TablePaused: lambda table, fact, event: pausing.paused(table, fact.reason, event.at),
    facts.TableResumed: lambda table, fact, event: pausing.resumed(table, event.at),
    facts.ActionUndone: _undone,
    facts.SeatHandedOver: _handed_over,
    facts.PlayerResigned: _resigned,
    facts.LinkReissued: lambda table, fact, event: table,
    facts.TableRestored: lambda table, fact, event: replace(table, restored_at=event.at),
    facts.TableAbandoned: lambda table, fact, event: _closed(table, status="abandoned"),
    GameEnded: _ended,
}


@cache
def _facts(game_id: str, rules_version: int) -> dict[str, type[Fact]]:
    kinds: list[type[Fact]] = [facts.TableCreated, *_REDUCERS, *edition(game_id, rules_version).facts]
    return {kind.__name__: kind for kind in kinds}
