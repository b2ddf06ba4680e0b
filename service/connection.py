"""The one way to connect to Redis."""

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

CONNECT_SECONDS = 2
ANSWER_SECONDS = 3
POOL_SIZE = 64


def connect(url: str) -> redis.Redis:
    """A client for a `redis://`, `rediss://` or `unix://` URL. It connects on first use and answers in bytes.

    A command is never sent twice: only its caller knows whether repeating it is safe.
    """
    pool = redis.BlockingConnectionPool.from_url(
        url,
        max_connections=POOL_SIZE,
        timeout=ANSWER_SECONDS,
        protocol=2,
        socket_connect_timeout=CONNECT_SECONDS,
        socket_timeout=ANSWER_SECONDS,
        retry=Retry(NoBackoff(), retries=0),
    )
    return redis.Redis.from_pool(pool)
