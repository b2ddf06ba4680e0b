"""Reviewing together: where the one who presents is looking. It lapses unless their page keeps it up."""

import msgspec

from events.canonical import canonical
from events.facts import Eyes
from events.refusal import N_
from service.annotations.writing import must_be_welcome
from service.caller import Caller, new_id
from service.problems import Conflict, Forbidden
from service.sitting import Sitting
from service.store import keys
from service.timeglas import Timeglas
from service.views import allowed_eyes, history_at

LAPSES_AFTER_MS = 60_000


class Stage(msgspec.Struct, frozen=True):
    id: str
    """Tells the presenting tab from its person's other tabs."""
    holder: str
    player: str | None
    at: int
    eyes: Eyes


def on_stage(timeglas: Timeglas, table_id: str) -> Stage | None:
    stored = timeglas.redis.get(_key(table_id))
    return msgspec.json.decode(stored, type=Stage) if stored else None


def may_displace(sitting: Sitting, caller: Caller, stage: Stage) -> bool:
    return stage.holder in caller.holders or caller.hosts(sitting.roster)


def take(
    timeglas: Timeglas, sitting: Sitting, caller: Caller, seat: int | None, at: int, eyes: Eyes
) -> Stage:
    """`seat` is one of the caller's own. The host may take over from anyone."""
    if not sitting.table.has_ended:
        raise Conflict(N_("A game can be presented once it has ended."))
    must_be_welcome(sitting.roster, caller)
    player = None if seat is None else sitting.roster.players[seat].id
    stage = _looking(Stage(new_id(8), caller.holders[0], player, at, eyes), sitting, caller, at, eyes)
    other = on_stage(timeglas, sitting.id)
    displaces = other is not None and may_displace(sitting, caller, other)
    if not timeglas.redis.set(_key(sitting.id), canonical(stage), px=LAPSES_AFTER_MS, nx=not displaces):
        raise Conflict(N_("Someone else is presenting. They or the host can end that."))
    timeglas.store.write_beside(sitting.id, [])
    return stage


def show(timeglas: Timeglas, sitting: Sitting, caller: Caller, stage_id: str, at: int, eyes: Eyes) -> bool:
    """Moves the presenter's position, or only keeps it up. False if they no longer present."""
    stage = on_stage(timeglas, sitting.id)
    if not stage or stage.id != stage_id or stage.holder not in caller.holders:
        return False
    moved = _looking(stage, sitting, caller, at, eyes)
    if not _swap(timeglas, sitting.id, stage, moved):
        return False
    if moved != stage:
        timeglas.store.write_beside(sitting.id, [])
    return True


def end(timeglas: Timeglas, sitting: Sitting, caller: Caller) -> None:
    if stage := on_stage(timeglas, sitting.id):
        if not may_displace(sitting, caller, stage):
            raise Forbidden(N_("Someone else is presenting. They or the host can end that."))
        timeglas.store.write_beside(sitting.id, [("DEL", _key(sitting.id))])


def _looking(stage: Stage, sitting: Sitting, caller: Caller, at: int, eyes: Eyes) -> Stage:
    at, eyes = history_at(sitting, at).last.seq, allowed_eyes(sitting, caller, eyes)
    return msgspec.structs.replace(stage, at=at, eyes=eyes)


def _swap(timeglas: Timeglas, table_id: str, old: Stage, new: Stage) -> bool:
    """Only if it still stands, so that a presenter in mid-drag cannot undo the host's taking over."""
    script = """return redis.call('GET', KEYS[1]) == ARGV[1]
        and redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])"""
    return bool(
        timeglas.redis.eval(script, 1, _key(table_id), canonical(old), canonical(new), LAPSES_AFTER_MS)
    )


def _key(table_id: str) -> str:
    return keys.table(table_id, "stage")
