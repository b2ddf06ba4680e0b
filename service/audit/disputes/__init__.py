"""Disputed moves: their evidence and their words. The rules are in `events.people.disputes`."""

from service.audit.disputes.case_store import Case, cases, find
from service.audit.disputes.exchange import add_imported, exported, read
from service.audit.disputes.merging import add_rulings
from service.audit.disputes.raising import annul, dispute

__all__ = ["Case", "add_imported", "add_rulings", "annul", "cases", "dispute", "exported", "find", "read"]
