"""Says how an event differs from the one that the rules would have written."""

from typing import Any

import msgspec

from events.canonical import canonical
from events.chain import Event
from events.record.report import Check, Wording, failed_in_secret, quoted
from events.record.strict_json import Path, place
from events.refusal import N_

_ABSENT = Wording(N_("nothing"))


def difference(name: str, expected: Event, found: Event) -> Check:
    if expected.type != found.type:
        template = N_("Event %(seq)s should be %(expected)s by the rules, but it is %(found)s.")
        return failed_in_secret(
            name, expected.seq, template, expected=quoted(expected.type), found=quoted(found.type)
        )
    ours, theirs = (msgspec.structs.asdict(event) | {"hash": ""} for event in (expected, found))
    path, right, wrong = _first_difference(ours, theirs, ())
    if name == "chance":
        template = N_("In event %(seq)s, the seed makes “%(field)s” %(expected)s, but the log has %(found)s.")
    else:
        template = N_("In event %(seq)s, the rules make “%(field)s” %(expected)s, but the log has %(found)s.")
    field = place(path).removeprefix("data.")
    return failed_in_secret(
        name, expected.seq, template, field=field, expected=_shown(right), found=_shown(wrong)
    )


def _shown(value: Any) -> object:
    return value if value is _ABSENT else quoted(value)


def _first_difference(ours: Any, theirs: Any, path: Path) -> tuple[Path, Any, Any]:
    if isinstance(ours, list | tuple) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            if key not in ours or key not in theirs:
                return (*path, key), ours.get(key, _ABSENT), theirs.get(key, _ABSENT)
            if canonical(ours[key]) != canonical(theirs[key]):
                return _first_difference(ours[key], theirs[key], (*path, key))
    return path, ours, theirs
