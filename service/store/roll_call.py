"""Asking every web process whether it has dealt with all the moves that came before some time.

Questions and answers go by pub/sub, so they cost the disk nothing.
"""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NoReturn

import msgspec
import redis

from service.settings import Settings
from service.store import keys
from service.store.kinds import Members
from service.store.writes import Write

ASK_AGAIN_SECONDS = 0.01
RETRY_SECONDS = 0.1
LOOK_SECONDS = 2.0
GONE_SECONDS = 15
"""A listener that nobody has held for so long is no longer waited for."""


class Unsettled(msgspec.Struct, frozen=True, array_like=True):
    """Moves at one table that are still being handled, or that the store failed."""

    table: str
    first: int
    last: int | None
    """From the first's arrival to the last's failure. None for one that is still being handled."""


class Answer(msgspec.Struct, frozen=True):
    listener: str
    since: int
    until: int
    """It has read every move that came between the two."""
    unsettled: list[Unsettled]
    process: int = 0
    processes: int = 1
    """So many share the listener. Any of them may have taken a move from its backlog."""

    def clears(self, table_id: str, began: int, closes: int) -> bool:
        return self.since <= closes <= self.until and not any(
            moves.table == table_id and moves.first < closes and (moves.last is None or moves.last >= began)
            for moves in self.unsettled
        )


def timer_started(at: int) -> Write:
    """A call that has the time, for web processes that rest while no timer runs."""
    return "PUBLISH", keys.ROLL_CALL, at


def listener_name(settings: Settings) -> str:
    """It outlives a web process, as do the requests that wait at the port."""
    return f"{socket.gethostname()} {settings.host} {settings.port}"


class RollCall:
    def __init__(self, client: redis.Redis) -> None:
        self._redis = client
        self._listeners = Members(client, keys.LISTENERS, str)
        self._answers: dict[tuple[str, int], Answer] = {}
        self._answered = threading.Condition()
        self._hearing = threading.Lock()
        self._listener, self._process, self._processes = "", 0, 1

    def join(self, listener: str) -> None:
        self._redis.sadd(keys.LISTENERS, listener)

    def leave(self, listener: str) -> None:
        self._redis.srem(keys.LISTENERS, listener)

    def alive(self) -> dict[str, bool]:
        """For each listener, whether anyone holds its port."""
        names = list(self._listeners.all())
        counts = self._redis.pubsub_numsub(*map(keys.listening, names))
        return {name: bool(count) for name, (_, count) in zip(names, counts, strict=True)}

    def is_clear(self, table_id: str, began: int, closes: int, wait_seconds: float) -> bool:
        """Whether no move for this timer, sent before it closed, can still be on its way to the store."""
        listeners = self._listeners.all()
        if not listeners:
            # Workers alone cannot take a move. An app that is run without `timeglas web` is on no roll.
            return not self._redis.exists(keys.UP_AT)

        def all_clear() -> bool:
            answers = (answer for listener in listeners for answer in self._latest(listener))
            return all(answer and answer.clears(table_id, began, closes) for answer in answers)

        return self._call_until(all_clear, wait_seconds)

    def anyone_answers(self, now: int, wait_seconds: float) -> bool:
        """For a web process that is starting: whether another is taking moves."""
        [(_, hearing)] = self._redis.pubsub_numsub(keys.ROLL_CALL)
        return bool(hearing) and self._call_until(
            lambda: any(answer.until >= now for answer in [*self._answers.values()]), wait_seconds
        )

    def _call_until(self, is_answered: Callable[[], bool], wait_seconds: float) -> bool:
        gives_up = time.monotonic() + wait_seconds
        while not is_answered():
            if time.monotonic() >= gives_up:
                return False
            if self._hearing.acquire(blocking=False):
                threading.Thread(target=self._hear_answers, daemon=True).start()
            self._redis.publish(keys.ROLL_CALL, "")
            with self._answered:
                self._answered.wait_for(is_answered, ASK_AGAIN_SECONDS)
        return True

    def answering(self, listener: str) -> int:
        """How many processes at this port hear a call."""
        [(_, count)] = self._redis.pubsub_numsub(keys.answering(listener))
        return int(count)

    def take_place(self, settings: Settings, process: int) -> None:
        """For a web process, before it hears calls: which of its port's processes it is."""
        self._listener, self._process, self._processes = (
            listener_name(settings),
            process,
            settings.web_processes,
        )

    def answer(self, answer: Answer) -> None:
        answer = msgspec.structs.replace(answer, process=self._process, processes=self._processes)
        self._redis.publish(keys.ROLL_CALL_ANSWERS, msgspec.json.encode(answer))

    def hear_calls(self, on_call: Callable[[], None], on_timer: Callable[[int], None]) -> NoReturn:
        """`on_timer` is given the time when one started."""
        while True:
            with suppress(redis.RedisError):
                for call in self._messages(keys.ROLL_CALL, keys.answering(self._listener)):
                    if call:
                        on_timer(int(call))
                    elif call is not None:
                        on_call()
            time.sleep(RETRY_SECONDS)

    def stay(self, listener: str, closed: threading.Event) -> None:
        """For whoever holds the port: shows that it is open, and strikes off those that are gone."""
        while not closed.is_set():
            missing: dict[str, float] = {}
            with suppress(redis.RedisError):
                for _ in self._messages(keys.listening(listener)):
                    if closed.is_set():
                        return
                    missing = self._tidy(listener, missing)
            time.sleep(RETRY_SECONDS)

    def _tidy(self, own: str, missing: dict[str, float]) -> dict[str, float]:
        alive, now = self.alive(), time.monotonic()
        missing = {name: missing.get(name, now) for name in alive if not alive[name] and name != own}
        with suppress(redis.ResponseError):
            if own not in alive:
                self.join(own)
            for name, since in missing.items():
                if now - since >= GONE_SECONDS:
                    self.leave(name)
        return missing

    def _hear_answers(self) -> NoReturn:
        while True:
            with suppress(redis.RedisError):
                for raw in filter(None, self._messages(keys.ROLL_CALL_ANSWERS)):
                    self._keep(raw)
            time.sleep(RETRY_SECONDS)

    def _keep(self, raw: bytes) -> None:
        answer = msgspec.json.decode(raw, type=Answer)
        with self._answered:
            self._answers[answer.listener, answer.process] = answer
            self._answered.notify_all()

    def _latest(self, listener: str) -> list[Answer | None]:
        """From each of its processes."""
        first = self._answers.get((listener, 0))
        return [self._answers.get((listener, process)) for process in range(first.processes if first else 1)]

    def _messages(self, *channels: str) -> Iterator[bytes | None]:
        """With None now and then. They end if the connection falls silent, as it may after a failover."""
        with self._redis.pubsub() as subscription:
            subscription.subscribe(*channels)
            heard = True
            while heard:
                yield None
                subscription.ping()
                heard, ends = False, time.monotonic() + LOOK_SECONDS
                while message := subscription.get_message(timeout=max(ends - time.monotonic(), 0)):
                    heard = True
                    if message["type"] == "message":
                        yield message["data"]
