"""Every setting, declared once. `like_this` is the flag `--like-this` and the variable `TIMEGLAS_LIKE_THIS`.

It is also `like_this` in the data folder's timeglas.toml.
The command line makes its flags from these, and passes the values to its children as variables.
"""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

T = TypeVar("T")

MOST_WEB_PROCESSES = 32
DAY_MS = 86_400_000
IDLE_DAYS = 30
"""After so long, a lobby closes by default, and a running game leaves the lists of what waits."""


def setting(default: T, read: Callable[[str], T], metavar: str, help: str, secret: bool = False) -> T:
    """`read` raises a ValueError whose text follows the flag's name."""
    return field(default=default, repr=not secret, metadata={"read": read, "metavar": metavar, "help": help})


def found_at_start() -> str | None:
    """No flag sets it: the supervising process works it out for its children."""
    return field(default=None, repr=False, metadata={"read": str})


def public_settings() -> dict[str, "Field[Any]"]:
    return {one.name: one for one in fields(Settings) if "help" in one.metadata}


def variable_of(name: str) -> str:
    return f"TIMEGLAS_{name.upper()}"


def as_text(value: object) -> str:
    """As it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return ",".join(value) if isinstance(value, tuple) else "" if value is None else str(value)


def _host(host: str) -> str:
    host = host.removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"[\w.-]+|[\da-fA-F.]*(:[\da-fA-F.]*){2,}(%\w+)?", host):
        raise ValueError(f"{host!r} is not an address such as 192.168.1.20; a port goes in --port.")
    return host


def _port(port: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", port) or int(port) > 65535:
        raise ValueError(f"{port!r} is not a number from 0 to 65535.")
    return int(port)


def _processes(count: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", count) or not 1 <= int(count) <= MOST_WEB_PROCESSES:
        raise ValueError(f"{count!r} is not a number from 1 to {MOST_WEB_PROCESSES}.")
    return int(count)


def _backups(count: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", count):
        raise ValueError(f"{count!r} is not a number from 0 to 9999.")
    return int(count)


def _path(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("give a path.")
    return str(Path(os.path.expanduser(text)).absolute())


def _origin(url: str) -> str:
    """The URL as a browser writes its origin, so that the two can be compared."""
    try:
        parts = urlsplit(url)
        if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.IGNORECASE) or not parts.hostname:
            raise ValueError
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
        usual_port = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    except ValueError:
        raise ValueError("give an address such as https://games.example.org, with no path.") from None
    return f"{parts.scheme}://{host}" if usual_port else f"{parts.scheme}://{host}:{parts.port}"


def _domain(name: str) -> str:
    try:
        plain = re.sub(r"^https?://|\.?/?$", "", name.lower()).encode("idna").decode()
        if not re.fullmatch(r"localhost|([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+", plain):
            raise ValueError
    except ValueError:
        raise ValueError("give a name such as games.example.org, with no port or path.") from None
    return plain


def _fixed_port(port: str) -> int:
    if not _port(port):
        raise ValueError("give a number from 1 to 65535.")
    return int(port)


def _directory(url: str) -> str:
    if not re.fullmatch(r"https://[^\s/?#]+\S*", url):
        raise ValueError("give an address such as https://ca.example.org/acme/directory.")
    return url


def _page(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+\S*", url, re.IGNORECASE) or not url.isprintable():
        raise ValueError("give a page's address, such as https://example.org/timeglas-checker.html.")
    return url


def _days(text: str) -> float:
    if not 0 < (days := float(text)) <= 36_500:
        raise ValueError(f"{days:g} is not a number above 0 and at most 36500.")
    return days


def _passphrase(phrase: str) -> str:
    if not (phrase.strip() and phrase.strip().isprintable()):
        raise ValueError("it is blank, or holds characters that cannot be typed.")
    return phrase


def _networks(listed: str) -> tuple[str, ...]:
    try:
        return tuple(str(ip_network(one, strict=False)) for one in listed.replace(",", " ").split())
    except ValueError:
        raise ValueError("give addresses or networks, such as 127.0.0.1,::1 or 10.0.0.0/8.") from None


def _origins(listed: str) -> tuple[str, ...]:
    try:
        return tuple(map(_origin, listed.replace(",", " ").split()))
    except ValueError:
        raise ValueError("give addresses such as https://push.example.org, with no path.") from None


def _email(address: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[\w-]+)+", address):
        raise ValueError("give an e-mail address, such as games@example.org.")
    return address


def _one_of(word: str, *choices: str) -> str:
    if word.lower() not in choices:
        raise ValueError(f"{word!r} is not one of {', '.join(map(repr, choices))}.")
    return word.lower()


def on_or_off(word: str) -> bool:
    return _one_of(word, "on", "off") == "on"


@dataclass(frozen=True)
class Settings:
    redis_url: str = setting(
        "redis://127.0.0.1:6379/0",
        str,
        "URL",
        "The Redis that all web and worker processes share.",
        secret=True,
    )
    host: str = setting("127.0.0.1", _host, "ADDRESS", "The address to listen on.")
    port: int = setting(8000, _port, "PORT", "The port to listen on; 0 takes any free one.")
    public_url: str | None = setting(
        None,
        _origin,
        "URL",
        "The address that players use, when the server is behind a proxy or in a container.",
    )
    web_processes: int = setting(
        1, _processes, "COUNT", "How many processes answer at the port. Each can use one core."
    )
    checker_url: str | None = setting(
        None, _page, "URL", "Where a copy of the standalone checker is hosted; audit pages link to it."
    )
    abandon_after_days: float | None = setting(
        None, _days, "DAYS", "Abandon a game at which nothing has happened for this long. Never, by default."
    )
    passphrase: str | None = setting(
        None,
        _passphrase,
        "WORDS",
        "Admit only those who know it, from now on. Prefer the variable: other users can see a flag.",
        secret=True,
    )
    trusted_proxies: tuple[str, ...] = setting(
        (),
        _networks,
        "ADDRESSES",
        "Believe X-Forwarded-For and -Proto from these addresses or networks, with commas between.",
    )
    rate_limits: bool = setting(
        True,
        on_or_off,
        "[on|off]",
        "Limit how often one address may ask for things. Turn them off for load tests.",
    )
    push_services: tuple[str, ...] = setting(
        (),
        _origins,
        "URLS",
        "Also send turn notices through these push services, with commas between.",
    )
    push_contact: str | None = setting(
        None, _email, "EMAIL", "Where push services can reach you about this server's turn notices."
    )
    log_format: str = setting(
        "text",
        lambda word: _one_of(word, "text", "json"),
        "[text|json]",
        "json writes one object a line, and tells more.",
    )
    backup_dir: str | None = setting(
        None, _path, "DIR", "Where daily backups go: best on another disk. By default, in the data folder."
    )
    keep_backups: int = setting(14, _backups, "COUNT", "How many backups to keep; 0 makes none.")
    allow_unsafe_redis: bool = setting(
        False, on_or_off, "", "Use a Redis of your own even if it can lose moves, or does not say."
    )
    domain: str | None = setting(
        None, _domain, "NAME", "Serve HTTPS at this name, with a certificate that renews itself."
    )
    http_port: int = setting(80, _fixed_port, "PORT", "With --domain: where the internet's port 80 arrives.")
    https_port: int = setting(443, _fixed_port, "PORT", "With --domain: where its port 443 arrives.")
    acme_directory: str | None = setting(
        None, _directory, "URL", "With --domain: another certificate authority than Let's Encrypt."
    )
    acme_root: str | None = setting(None, _path, "FILE", "The certificate by which to trust that authority.")

    passphrase_digest: str | None = found_at_start()
    data_dir: str | None = found_at_start()
    """Only if the games are in it."""

    @classmethod
    def from_texts(cls, texts: Mapping[str, str | None]) -> "Settings":
        given = ((one, texts.get(one.name)) for one in fields(cls))
        return cls(**{one.name: one.metadata["read"](text) for one, text in given if text})

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls.from_texts({one.name: os.environ.get(variable_of(one.name)) for one in fields(cls)})

    def as_environment(self) -> dict[str, str]:
        return {variable_of(one.name): as_text(getattr(self, one.name)) for one in fields(self)}

    @property
    def has_passphrase(self) -> bool:
        return bool(self.passphrase or self.passphrase_digest)

    @property
    def abandon_after_ms(self) -> int:
        return round((self.abandon_after_days or IDLE_DAYS) * DAY_MS)
