"""Checks on a Redis that someone else runs. No message here holds its password."""

import re
import time
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import redis
from redis.exceptions import NoPermissionError, OutOfMemoryError

from service.ops.hosting.console import HostingError, warn
from service.settings import Settings
from service.store import keys
from service.store.connection import ANSWER_SECONDS, NotReplicatedError, connect

ACL = "~timeglas* ~rq:* &timeglas* +@all"
RETRY_SECONDS = 0.5


class UnreachableError(HostingError):
    pass


def check_url(url: str) -> None:
    """Raise ValueError for a URL that would fail later, or quietly mean another server than was meant."""
    try:
        parts = urlsplit(url)
        if parts.scheme == "unix":
            sound = bool(parts.path) and not parts.hostname
        elif parts.scheme.endswith("+sentinel"):
            sound = "@" not in parts.path + parts.query
        else:
            sound = bool(parts.hostname and re.fullmatch(r"/?\d*", parts.path)) and "@" not in parts.query
        # The pool accepts any option; a connection, which is not opened here, refuses unknown ones.
        connect(url).connection_pool.make_connection()
    except (ValueError, TypeError, redis.RedisError):
        sound = False
    if not sound or parts.fragment:
        raise ValueError(
            "use redis://[USER:PASSWORD@]HOST[:PORT][/DB], rediss://…, unix:///PATH or "
            "redis+sentinel://[USER:PASSWORD@]HOST[:PORT],HOST[:PORT]/NAME[/DB], "
            "and percent-encode any of / ? # @ in the password."
        )


def whereabouts(url: str) -> str:
    parts = urlsplit(url)
    return unquote(parts.path) if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


def require_reachable(url: str, *, half_restored: bool = False) -> None:
    place = whereabouts(url)
    try:
        with connect(url) as client:
            client.ping()
            _require_channels(client)
            with suppress(NotReplicatedError):
                if client.exists(keys.RESTORING) and not half_restored:
                    raise HostingError(
                        f"A restore into Redis at {place} is unfinished. If it was cut short, run it again."
                    )
    except redis.AuthenticationError:
        raise HostingError(f"Redis at {place} wants another user name or password in --redis-url.") from None
    except NoPermissionError:
        raise HostingError(
            f"Redis at {place} does not let this user do all that Timeglas needs. Give it: {ACL}"
        ) from None
    except (redis.RedisError, UnicodeError) as error:
        raise UnreachableError(
            f"Cannot reach Redis at {place}: {_cause(error)}. Check --redis-url."
        ) from None


def _require_channels(client: redis.Redis) -> None:
    """A new user has none, and each write would then be stored, and fail as it is announced."""
    # A Redis that is full refuses subscribers too, and must still be backed up and cleared.
    with suppress(OutOfMemoryError), client.pubsub() as channels:
        channels.subscribe(keys.CHANGES, keys.due("timers"))
        channels.get_message(timeout=ANSWER_SECONDS)


def require_fit_to_serve(settings: Settings, *, wait: bool = False) -> None:
    """With `wait`, a Redis that is down is waited for. One that lacks its replicas always is."""
    url, place, has_said = settings.redis_url, whereabouts(settings.redis_url), False
    while trouble := _not_ready(url, wait):
        if not has_said:
            warn(f"{trouble} Timeglas waits for it.")
        has_said = True
        time.sleep(RETRY_SECONDS)
    if not settings.allow_unsafe_redis:
        with connect(url) as client:
            if risks := " ".join(f"Redis at {place} {risk}" for risk in _risks(client)):
                raise HostingError(f"{risks} To run on it as it is, pass --allow-unsafe-redis.")


def _not_ready(url: str, wait: bool) -> str | None:
    try:
        require_reachable(url)
        with connect(url) as client, suppress(redis.ConnectionError, redis.TimeoutError, redis.ResponseError):
            client.exists(keys.FORMAT)
    except NotReplicatedError:
        return too_few_replicas(url)
    except UnreachableError as error:
        if not wait:
            raise
        return error.message
    return None


def too_few_replicas(url: str) -> str:
    return (
        f"Redis at {whereabouts(url)} has too few replicas. To go without, and risk the last moves in a "
        "failover, add ?wait_for_replicas=0 to --redis-url."
    )


def _risks(client: redis.Redis) -> list[str]:
    try:
        facts = client.info()
        durable = facts.get("aof_enabled") and client.config_get("appendfsync").get("appendfsync") == "always"
    except redis.RedisError:  # Hosted services often withhold CONFIG.
        return ["does not tell how it is set up. It needs appendonly yes, appendfsync always and noeviction."]
    risks = []
    if not durable:
        risks.append("is not durable: a crash can lose moves. Set appendonly yes and appendfsync always.")
    if facts.get("maxmemory_policy", "noeviction") != "noeviction":
        risks.append("may evict games when its memory is full. Set maxmemory-policy noeviction.")
    if re.match(r"[0-6]\.", str(facts.get("redis_version"))):
        risks.append(f"is version {facts['redis_version']}; Timeglas is written for 7 and later.")
    return risks


def _cause(error: Exception) -> str:
    if isinstance(error, redis.TimeoutError):
        return "it does not answer"
    if isinstance(error.__context__, OSError) and error.__context__.strerror:
        return error.__context__.strerror
    if isinstance(error, redis.InvalidResponse):
        return "what answers there is not Redis"
    return " ".join(str(error).split()).rstrip(".")
