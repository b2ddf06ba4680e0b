"""Erased words stay in Redis's append-only file until that is rewritten. This asks for the rewrite."""

import logging
import threading
from contextlib import suppress
from time import sleep

from redis import Redis, RedisError, ResponseError

from service.model.ids import new_id
from service.store import keys

DELAY_SECONDS = 10.0
"""Erasures within this time share one rewrite."""
LOOK_SECONDS = 0.1
RETRY_SECONDS = 60.0
"""After a rewrite that failed, as one does on a nearly full disk."""
_CLEAR_IF_SAME = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end"

log = logging.getLogger(__name__)
_waiting: set[Redis] = set()
_lock = threading.Lock()


class RewriteFailedError(RedisError):
    pass


def schedule_aof_rewrite(redis: Redis) -> None:
    """Call it after words have been erased. The request is stored, so that a restart does not lose it."""
    with suppress(RedisError):
        redis.set(keys.ERASED, new_id(8))
    _plan(redis, DELAY_SECONDS)


def _plan(redis: Redis, seconds: float) -> None:
    with _lock:
        if redis not in _waiting:
            _waiting.add(redis)
            threading.Thread(target=_rewrite_later, args=(redis, seconds), daemon=True).start()


def resume_aof_rewrite(redis: Redis) -> None:
    if redis.exists(keys.ERASED):
        schedule_aof_rewrite(redis)


def _rewrite_later(redis: Redis, seconds: float) -> None:
    sleep(seconds)
    with _lock:
        _waiting.discard(redis)
    rewrite_aof(redis)


def rewrite_aof(redis: Redis) -> bool:
    """Says whether the rewrite has been made."""
    try:
        if request := redis.get(keys.ERASED):
            _rewrite(redis)
            redis.eval(_CLEAR_IF_SAME, 1, keys.ERASED, request)
    except RewriteFailedError:
        log.warning(
            "Redis failed to rewrite its append-only file, which holds erased words. Is the disk full?"
        )
        _plan(redis, RETRY_SECONDS)
        return False
    except RedisError as error:
        if "in progress" in str(error):
            # That rewrite may have begun before the erasure.
            schedule_aof_rewrite(redis)
        elif isinstance(error, ResponseError):
            log.info("Redis would not rewrite its append-only file, which may still hold erased words")
        return False
    return True


def _rewrite(redis: Redis) -> None:
    # Without such a file, the command would make one.
    if not redis.info("persistence").get("aof_enabled"):
        return
    try:
        redis.bgrewriteaof()
    except ResponseError as error:
        # It could not even open the new file.
        raise RewriteFailedError if "Can't execute" in str(error) else error from None
    while (state := redis.info("persistence"))["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]:
        sleep(LOOK_SECONDS)
    if state["aof_last_bgrewrite_status"] != "ok":
        raise RewriteFailedError
