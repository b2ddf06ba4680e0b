"""All of people's words that go into a report."""

from dataclasses import dataclass

from events.canonical import Json
from service.disputes import Case
from service.sitting import Sitting


@dataclass(frozen=True)
class Material:
    sitting: Sitting
    title: str
    notes: list[Json]
    cases: list[Case]
