"""Passing one device round. It shows no seat until a player says "I am …".

Only that claim is stored. Whether it still holds follows from the log, so a move writes nothing more.
"""

from collections.abc import Callable
from dataclasses import replace as changed

from msgspec.structs import replace

from events.errors import Forbidden, TooMany
from events.people.caller import Caller
from events.people.roster import PassedDevice
from events.refusal import N_
from events.table.reducer import kind_of
from service.context import Context
from service.model.stored_table import StoredTable
from service.store.tables import Change

DEVICES_A_TABLE = 50


def passed_device(stored: StoredTable, caller: Caller) -> PassedDevice | None:
    """The caller's device, if it is being passed round at this table.

    So is a device that has a private link from one that is, until someone stops the passing.
    """
    if not stored.roster.passed or stored.table.has_ended or len(caller.held_seats(stored.roster)) < 2:
        return None
    linked = {
        passed.device: passed for passed in stored.roster.passed if passed.device in caller.token_hashes
    }
    return linked.get(_device_of(caller), PassedDevice(_device_of(caller))) if linked else None


def with_seats_covered(stored: StoredTable, caller: Caller) -> Caller:
    """The caller, without the seats of those who do not have the device now."""
    passed = passed_device(stored, caller)
    if passed is None or stored.table.status != "playing":
        return caller
    held = caller.held_seats(stored.roster)
    holder = _holder(stored, passed, held)
    return changed(caller, covered=frozenset(stored.roster.players[s].id for s in held if s != holder))


def start(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    return _set(ctx, table_id, caller, lambda stored, was: was or PassedDevice(_device_of(caller)))


def stop(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    return _set(ctx, table_id, caller, lambda stored, was: None)


def hand_to(ctx: Context, table_id: str, caller: Caller, player: str | None) -> StoredTable:
    """That player says "I am …". With None, the device is covered again."""

    def held(stored: StoredTable, was: PassedDevice | None) -> PassedDevice:
        if player:
            Caller(caller.token_hashes).seat_as(stored.roster, player)
        return PassedDevice(_device_of(caller), player, stored.history.last.seq)

    return _set(ctx, table_id, caller, held)


def _device_of(caller: Caller) -> str:
    """Private links share all of a browser's secrets, but each browser keeps its own one last."""
    return caller.token_hashes[-1]


def _holder(stored: StoredTable, passed: PassedDevice, held: list[int]) -> int | None:
    """The seat that has the device: until its decision is over or, if it had none, until one is awaited."""
    history, seat = stored.history, stored.roster.seat_of(passed.holder)
    if seat not in held or not 0 < passed.since <= history.last.seq:
        return None
    decisions = (
        history.positions[event.step - 1].waiting_for
        for event in history.events[passed.since :]
        if (kind := kind_of(stored.table.game, event.type)) and kind.opens_decision
    )
    if seat in history.positions[history.events[passed.since - 1].step - 1].waiting_for:
        is_over = seat not in stored.table.waiting_for or next(decisions, None) is not None
    else:
        is_over = any(asked in held for awaited in decisions for asked in awaited)
    return None if is_over else seat


def _set(
    ctx: Context,
    table_id: str,
    caller: Caller,
    choose: Callable[[StoredTable, PassedDevice | None], PassedDevice | None],
) -> StoredTable:
    def decide(stored: StoredTable) -> Change | None:
        roster = stored.roster
        if not caller.held_seats(roster):
            raise Forbidden(N_("That needs a seat of your own at this table."))
        devices = {passed.device: passed for passed in roster.passed}
        was = devices.pop(_device_of(caller), None)
        if len(devices) >= DEVICES_A_TABLE:
            raise TooMany(N_("At most %(limit)s devices are passed round a table."), limit=DEVICES_A_TABLE)
        now = choose(stored, was)
        unlinked = (passed for passed in devices.values() if passed.device not in caller.token_hashes)
        passed = (*devices.values(), now) if now else (*unlinked,)
        if set(passed) == set(roster.passed) or roster.kind == "solo":
            return None
        return Change(roster=replace(roster, passed=passed))

    return ctx.store.change(table_id, decide)
