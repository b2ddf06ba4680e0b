"""The one way to connect to Redis."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry

from service.store import keys
from service.store.sentinels import through_sentinels

CONNECT_SECONDS = 2
ANSWER_SECONDS = 3
STALLED_SECONDS = 0.2
BUSY_SECONDS = 30
REPLICA_MS = 1000
POOL_SIZE = 64

# These say nothing of what is stored, and must work while there is no replica.
_NEEDS_NO_REPLICA = ("PING", "TIME", "INFO", "CONFIG", "CLIENT", "SCRIPT")


class NotReplicatedError(redis.RedisError):
    """The primary has answered, but a failover could still take that answer back."""


class _Pool(redis.BlockingConnectionPool):
    """Once Redis has left a command unanswered, one probe waits for it, and everyone else fails at once."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.answering = threading.Event()
        self.answering.set()
        self._probing = threading.Lock()

    def get_connection(self, *arguments: Any, **options: Any) -> Any:
        """While Redis answers, a full pool only means that this process is busy, which is no outage."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            self._must_be_answering()
            try:
                return super().get_connection(*arguments, **options)  # type: ignore[no-untyped-call]
            except redis.ConnectionError as error:
                if not isinstance(error.__context__, Empty) or time.monotonic() >= deadline:
                    raise

    def _must_be_answering(self) -> None:
        if not self.answering.is_set():
            if self._probing.acquire(blocking=False):
                threading.Thread(target=self._probe, daemon=True).start()
            if not self.answering.wait(STALLED_SECONDS):
                raise redis.ConnectionError("it does not answer")

    def _probe(self) -> None:
        connection = self.connection_class(**self.connection_kwargs)
        try:
            connection.send_command("PING")
            connection.read_response()
            self.answering.set()
        except redis.TimeoutError:
            pass
        except redis.RedisError:  # A refusal is quick by itself.
            self.answering.set()
        finally:
            self._probing.release()
            connection.disconnect()


@contextmanager
def noticing_silence(pool: redis.ConnectionPool) -> Iterator[None]:
    """Round a command of any client that uses the pool of one from `connect`."""
    try:
        yield
    except redis.TimeoutError:
        assert isinstance(pool, _Pool)
        pool.answering.clear()
        raise


class _Client(redis.Redis):
    def execute_command(self, *words: Any, **options: Any) -> Any:
        with noticing_silence(self.connection_pool):
            return super().execute_command(*words, **options)  # type: ignore[no-untyped-call]


class _ReplicatedClient(_Client):
    """Holds back each answer until replicas have all that it rests on. Reads too: they give out receipts."""

    replicas: int

    def parse_response(self, connection: Any, command_name: str, **options: Any) -> Any:
        answer = super().parse_response(connection, command_name, **options)  # type: ignore[no-untyped-call]
        if not command_name.startswith(_NEEDS_NO_REPLICA):
            _await_replicas(connection, self.replicas)
        return answer

    def pipeline(self, transaction: bool = True, shard_hint: Any = None) -> Pipeline:
        if not transaction:
            return super().pipeline(transaction, shard_hint)
        pipeline = _ReplicatedPipeline(self.connection_pool, self.response_callbacks, transaction, shard_hint)
        pipeline.replicas = self.replicas
        return pipeline


class _ReplicatedPipeline(Pipeline):
    replicas: int

    def parse_response(self, connection: Any, command_name: Any, **options: Any) -> Any:
        answer = super().parse_response(connection, command_name, **options)  # type: ignore[no-untyped-call]
        # Of a transaction's answers only the last, EXEC's, is a list.
        if isinstance(answer, list):
            _await_replicas(connection, self.replicas)
        return answer


def _await_replicas(connection: Any, replicas: int) -> None:
    # WAIT covers only this connection's writes. A PUBLISH counts as one, and follows everyone else's.
    barrier = [("PUBLISH", keys.REPLICATED, ""), ("WAIT", replicas, REPLICA_MS)]
    connection.send_packed_command(connection.pack_commands(barrier))
    try:
        _, reached = connection.read_response(), connection.read_response()
    except redis.ResponseError:
        connection.disconnect()  # An answer may be unread.
        raise
    if reached < replicas:
        raise NotReplicatedError(f"{reached} of {replicas} replicas answered")


def connect(url: str, *, answer_seconds: float = ANSWER_SECONDS) -> redis.Redis:
    """A client for a `redis://`, `rediss://`, `unix://` or `redis+sentinel://` URL, which answers in bytes.

    It connects on first use. A command is never sent twice: only its caller knows whether that is safe.
    """
    parts = urlsplit(url)
    address, query = url.partition("?")[0], dict(parse_qsl(parts.query))
    fails_over = parts.scheme.endswith("+sentinel")
    # Redis replicates after it has answered, so a failover could otherwise take back an answered move.
    replicas, options = int(query.pop("wait_for_replicas", 1 if fails_over else 0)), dict[str, Any]()
    if replicas < 0:
        raise ValueError("wait_for_replicas is a count")
    if fails_over:
        address, options = through_sentinels(url, query)
    pool = _Pool.from_url(
        f"{address}?{urlencode(query)}",
        max_connections=POOL_SIZE,
        timeout=ANSWER_SECONDS,
        protocol=2,
        socket_connect_timeout=CONNECT_SECONDS,
        socket_timeout=answer_seconds,
        retry=Retry(NoBackoff(), retries=0),
        **options,
    )
    client = (_ReplicatedClient if replicas else _Client).from_pool(pool)
    if isinstance(client, _ReplicatedClient):
        client.replicas = replicas
    return client


def answers(url: str, *, seconds: float = ANSWER_SECONDS) -> bool:
    try:
        with connect(url, answer_seconds=seconds) as client:
            return bool(client.ping())
    except (redis.RedisError, ValueError):
        return False
