"""All of people's words that go into a report."""

from dataclasses import dataclass

from events.canonical import Json
from service.audit.disputes import Case
from service.model.stored_table import StoredTable


@dataclass(frozen=True)
class Material:
    stored: StoredTable
    title: str
    notes: list[Json]
    cases: list[Case]
