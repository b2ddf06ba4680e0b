"""How far this web process has read its sockets, which moves it has yet to store, and when it stalled."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from cachetools import TTLCache

from service.store.clock import Clock
from service.store.errors import StoreError
from service.store.outages import Outages
from service.store.roll_call import RETRY_SECONDS, Answer, RollCall, Unsettled

TICK_SECONDS = 0.25 if sys.platform == "linux" else 0.025
"""How often it catches up unasked. Where the kernel does not say when a request came, this has to."""
REST_MS = 10_000
"""The same while no timer runs at any table."""
PROBE_MS = 200
STALL_MS = 1000
"""So long without having both read its sockets and found the store writable is an outage."""
OTHERS_SECONDS = 0.5
FAILED_TABLES = 10_000
FAILED_SECONDS = 60
"""A player whose move the store failed is spared a deadline that falls within so long."""


@dataclass(eq=False)
class Arrival:
    table: str
    at: int
    """The earliest that it can have come; 0 if nothing is known."""


class Arrivals:
    def __init__(self, clock: Clock, roll_call: RollCall, outages: Outages, listener: str) -> None:
        self._clock, self._roll_call, self._outages, self._listener = clock, roll_call, outages, listener
        self._since = self._until = self._up_at = 0
        self._handling: set[Arrival] = set()
        self._failed: TTLCache[str, Unsettled] = TTLCache(FAILED_TABLES, FAILED_SECONDS)
        self._wake, self._is_called = threading.Event(), False
        self._rests_until = 0
        """If it is resting, it need not show that it is up before this time."""
        self._timers_heard = 0

    def begin(self, table_id: str) -> Arrival:
        """As soon as a move has been read, with no wait in between."""
        arrival = Arrival(table_id, 0 if self._rests_until else self._until)
        self._handling.add(arrival)
        return arrival

    def end(self, arrival: Arrival, failed: bool) -> None:
        if failed:
            known = self._failed.get(arrival.table)
            first = min(known.first, arrival.at) if known else arrival.at
            self._failed[arrival.table] = Unsettled(arrival.table, first, self._clock.reckoned())
        self._handling.discard(arrival)

    def unsettled(self) -> list[Unsettled]:
        handling = [Unsettled(arrival.table, arrival.at, None) for arrival in self._handling]
        return [*handling, *self._failed.values()]

    def keep_up(self, catch_up: Callable[[], None]) -> None:
        """`catch_up` returns once every request that had come when it was called has been read."""
        threading.Thread(target=self._tick, args=[catch_up], daemon=True).start()

    def _tick(self, catch_up: Callable[[], None]) -> NoReturn:
        while True:
            self._wake.wait(REST_MS / 1000 if self._rests_until else TICK_SECONDS if self._since else 0)
            self._wake.clear()
            called, self._is_called = self._is_called, False
            try:
                now = self._clock.now()
                catch_up()
                self._until = now
                # Before any answer, so that whoever applies a deadline on it finds the outage stored.
                if self._since:
                    self._note_stall(now)
                else:
                    self._start()
                if called:
                    self._roll_call.answer(Answer(self._listener, self._since, now, self.unsettled()))
            except StoreError:
                self._rests_until = 0
                time.sleep(RETRY_SECONDS)

    def _start(self) -> None:
        if not self._roll_call.anyone_answers(self._clock.now(), OTHERS_SECONDS):
            self._outages.note_start(self._clock.now())
        # What an earlier process had read died with it, so this one answers for no earlier deadline.
        self._since = self._up_at = self._clock.now()
        hearing = self._hear_call, self._hear_timer
        threading.Thread(target=self._roll_call.hear_calls, args=hearing, daemon=True).start()

    def _hear_call(self) -> None:
        self._is_called = True
        self._wake.set()

    def _hear_timer(self, started: int) -> None:
        """From then on it has to show that it is up."""
        self._timers_heard += 1
        if self._rests_until:
            self._up_at, self._rests_until = max(self._up_at, min(started, self._rests_until)), 0
            self._wake.set()

    def _note_stall(self, caught_up: int) -> None:
        if self._clock.now() - self._up_at < PROBE_MS:
            return
        heard = self._timers_heard
        has_timers = self._outages.note_uptime(caught_up)
        # If it has rested through the start of a timer, it cannot tell when that was.
        since = self._rests_until if self._rests_until and not has_timers else self._up_at
        now = self._clock.now()
        if now - since > STALL_MS:
            self._outages.note(since, now)
        self._up_at = now
        self._rests_until = 0 if has_timers or heard != self._timers_heard else now + REST_MS
