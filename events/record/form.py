"""The format check: are the events, and the words kept beside them, in the shape that a record needs?"""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from events.canonical import Json
from events.chain import Event, decode_event
from events.record.report import Check, failed, quoted
from events.record.strict_json import place
from events.record.versions import version_of
from events.refusal import N_

LATEST_TIME = 2**47
"""In the year 6429: late enough for any game, and early enough for any calendar library."""
LONGEST_NAME = 40

_FORMS = {
    "table": r"[A-Za-z0-9_-]{1,64}",
    "seed": r"[0-9a-f]{64}",
    "public_key": r"[0-9a-f]{64}",
    "signature": r"[0-9a-f]{128}",
}
_KINDS: dict[str, tuple[type, ...]] = {
    "seq": (int,),
    "step": (int,),
    "at": (int,),
    "type": (str,),
    "seat": (int, type(None)),
    "data": (dict,),
    "hash": (str,),
}


def parse_events(entries: Iterable[Any]) -> tuple[list[Event], Check | None]:
    """The events up to the first entry that is none, and what is wrong with that one."""
    events: list[Event] = []
    for seq, entry in enumerate(entries, 1):
        try:
            event = decode_event(entry) if isinstance(entry, bytes) else msgspec.convert(entry, Event)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return events, _malformed(seq, entry)
        if not 0 <= event.at <= LATEST_TIME:
            return events, _wrong_field(seq, "at")
        events.append(event)
    return events, None


def _malformed(seq: int, entry: Any) -> Check:
    if isinstance(entry, dict):
        for name, kinds in _KINDS.items():
            if name not in entry or type(entry[name]) not in kinds:
                return _wrong_field(seq, name)
        for name in entry:
            if name not in _KINDS:
                template = N_("Event %(seq)s has a field that no event has: %(field)s.")
                return failed("format", seq, template, field=quoted(name))
    return failed("format", seq, N_("Event %(seq)s cannot be read as an event."))


def _wrong_field(seq: int, name: str) -> Check:
    template = N_("In event %(seq)s, “%(field)s” is missing or of the wrong kind.")
    return failed("format", seq, template, field=name)


def envelope_fault(record: Json) -> Check | None:
    for name, form in _FORMS.items():
        if not re.fullmatch(form, record[name]):
            return _misshapen(name)
    for index, name in enumerate(record["names"]):
        if not (name is None or (isinstance(name, str) and len(name) <= LONGEST_NAME)):
            return _misshapen("names", index)
    for part in ("annotations", "disputes"):
        for index, item in enumerate(record[part]):
            if not isinstance(item, dict) or type(item.get("seq")) is not int:
                return _misshapen(part, index)
    return None


def metadata_fault(record: Json, events: Iterable[Event], players: range) -> Check | None:
    """Whether the version, names, notes and disputes fit a history that is sound."""
    if record["version"] != (version := version_of(events)):
        template = N_("The record claims to be of version %(found)s, but its game needs version %(needed)s.")
        return failed("format", None, template, found=record["version"], needed=version)
    if len(record["names"]) not in players:
        template = N_("The record does not have one name for each player: it has %(found)s.")
        return failed("format", None, template, found=len(record["names"]))
    for part in ("annotations", "disputes"):
        for index, item in enumerate(record[part]):
            if not 1 <= item["seq"] <= len(record["events"]):
                template = N_("“%(place)s” is about event %(event)s, which this game does not have.")
                return failed("format", None, template, place=place((part, index)), event=item["seq"])
    return None


def _misshapen(*path: str | int) -> Check:
    template = N_("“%(place)s” does not have the form that a record gives it.")
    return failed("format", None, template, place=place(path))
