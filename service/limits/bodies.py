"""The shape of a JSON body: checking a schema against a vast one would hold up everybody's moves."""

from typing import Any

from events.record.strict_json import DEEPEST
from events.refusal import N_
from service.problems import Malformed

MOST_VALUES = 1000


def too_deep() -> Malformed:
    return Malformed(N_("The body is nested too deeply: the limit is %(limit)s levels."), limit=DEEPEST)


def must_be_modest(raw: bytes, body: Any) -> None:
    if len(raw) < MOST_VALUES and raw.count(b"[") + raw.count(b"{") <= DEEPEST:
        return
    level, depth, values = [body], 0, 0
    while level:
        depth, values = depth + 1, values + sum(map(len, level))
        if depth > DEEPEST:
            raise too_deep()
        if values > MOST_VALUES:
            raise Malformed(N_("The body holds more than %(limit)s values."), limit=MOST_VALUES)
        members = (one for part in level for one in (part.values() if isinstance(part, dict) else part))
        level = [member for member in members if isinstance(member, dict | list)]
