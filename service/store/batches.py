"""Group commit: whatever is asked for while one call is on its way goes together in the next."""

import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class _Batch(Generic[Item, Answer]):
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.answers: Sequence[Answer] = ()
        self.error: BaseException | None = None
        self.done = threading.Event()


class Batches(Generic[Item, Answer]):
    """No item waits for a batch to fill: one that comes alone is sent at once."""

    def __init__(self, send: Callable[[list[Item]], Sequence[Answer]]) -> None:
        self._send = send
        self._filling: _Batch[Item, Answer] = _Batch()
        self._joining, self._sending = threading.Lock(), threading.Lock()

    def submit(self, item: Item) -> Answer:
        with self._joining:
            batch, place = self._filling, len(self._filling.items)
            batch.items.append(item)
        if place == 0:
            self._lead(batch)
        batch.done.wait()
        if batch.error:
            raise batch.error
        return batch.answers[place]

    def _lead(self, batch: _Batch[Item, Answer]) -> None:
        with self._sending:
            with self._joining:
                self._filling = _Batch()
            try:
                batch.answers = self._send(batch.items)
            except BaseException as error:
                batch.error = error
            batch.done.set()
