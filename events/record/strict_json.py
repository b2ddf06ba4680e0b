"""JSON as editors and operating systems save it, narrowed to what has one canonical form."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

from events.record.report import quoted
from events.refusal import N_, WordedError

LARGEST_FILE_MB = 16
LARGEST_FILE = LARGEST_FILE_MB * 1024 * 1024
DEEPEST = 32
LARGEST_NUMBER = 2**53 - 1

_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9_-]{1,40}")
_TOO_DEEP = N_("The file is nested more than %(limit)s levels deep, at %(place)s.")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)

Path = tuple[str | int, ...]


class Unreadable(WordedError):
    """A file that cannot be checked at all: not JSON, not a record, or from a newer Timeglas."""


class TooDeep(Unreadable):
    pass


class RepeatedKey(Unreadable):
    pass


class WrongNumber(Unreadable):
    """JSON allows it, but it is a fraction, or too large."""


class _Flaw(NamedTuple):
    """Stands in for a refused value, since the parser's hooks do not know where they are."""

    kind: type[Unreadable]
    template: str
    value: str


def read_json(raw: bytes) -> Any:
    if len(raw) > LARGEST_FILE:
        raise Unreadable(N_("The file is larger than the limit of %(limit)s MB."), limit=LARGEST_FILE_MB)
    text = _decoded(raw)
    if not text.strip():
        raise Unreadable(N_("The file is empty."))
    if text.lstrip().startswith("<"):
        raise Unreadable(N_("The file is a web page, not JSON. Download the file itself, not its page."))
    try:
        return parse_json(text)
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None


def parse_json(text: str) -> Any:
    """Raises JSONDecodeError for what is not JSON, and Unreadable for what has no canonical form."""
    try:
        document = _DECODER.decode(text)
    except RecursionError:
        raise TooDeep(_TOO_DEEP, limit=DEEPEST, place=_first_too_deep(text)) from None
    _inspect(document, ())
    return document


def place(path: Path) -> str:
    """Such as `events[3].data.at`; the whole document is `$`."""
    parts = (
        f".{part}" if isinstance(part, str) and _PLAIN_KEY.fullmatch(part) else f"[{quoted(part)}]"
        for part in path
    )
    return "".join(parts).removeprefix(".") or "$"


def _decoded(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        if error.reason in ("unexpected end of data", "truncated data"):
            raise _cut_off(line) from None
        raise Unreadable(
            N_("The file is not UTF-8, UTF-16 or UTF-32 text: line %(line)s has a byte that does not fit."),
            line=line,
        ) from None


def _cut_off(line: int) -> Unreadable:
    return Unreadable(N_("The file is cut off: it stops in the middle, on line %(line)s."), line=line)


def _syntax_error(error: json.JSONDecodeError) -> Unreadable:
    rest = error.doc[error.pos :].strip()
    if error.msg == "Extra data":
        template = N_("The file goes on after its JSON has ended, on line %(line)s, column %(column)s.")
    elif error.doc.lstrip()[0] in "{[" and (
        error.msg.startswith("Unterminated")
        or re.fullmatch(r"-|\\?u[0-9a-fA-F]{0,4}", rest)
        or any(word.startswith(rest) for word in ("true", "false", "null"))
    ):
        return _cut_off(error.doc.rstrip().count("\n") + 1)
    else:
        template = N_("The file is not valid JSON: it goes wrong on line %(line)s, column %(column)s.")
    return Unreadable(template, line=error.lineno, column=error.colno)


def _first_too_deep(text: str) -> str:
    """As line:column, because a document that the parser gave up on has no paths."""
    depth = start = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        start = token.start()
        if depth > DEEPEST:
            break
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    return f"{line}:{column}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _Flaw:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return _Flaw(RepeatedKey, N_("The key %(value)s appears twice in %(place)s."), quoted(key))


def _integer(digits: str) -> int | _Flaw:
    if len(digits) < 20 and abs(number := int(digits)) <= LARGEST_NUMBER:
        return number
    return _Flaw(
        WrongNumber, N_("The number at %(place)s is too large: the limit is %(value)s."), str(LARGEST_NUMBER)
    )


def _float(digits: str) -> _Flaw:
    kind = WrongNumber if digits[-1].isdigit() else Unreadable
    return _Flaw(kind, N_("Only whole numbers are allowed, but %(place)s is %(value)s."), digits[:40])


def _inspect(value: Any, path: Path) -> None:
    if isinstance(value, _Flaw):
        raise value.kind(value.template, value=value.value, place=place(path))
    if isinstance(value, str):
        if _SURROGATE.search(value):
            raise Unreadable(
                N_("The text at %(place)s holds half a character (a lone surrogate)."), place=place(path)
            )
    elif isinstance(value, dict | list):
        if len(path) >= DEEPEST:
            raise TooDeep(_TOO_DEEP, limit=DEEPEST, place=place(path))
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                _inspect(key, (*path, key))
            if not (member is None or isinstance(member, int) or (type(member) is str and member.isascii())):
                _inspect(member, (*path, key))


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_float, parse_constant=_float
)
