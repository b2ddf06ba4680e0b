"""Disputed moves: the evidence, what the players say, and the ruling.

A table's roster carries a summary (`disputed`, `open_disputes`, `annulled`), so that pages and lists need
not read its disputes. An import's roster gets it from `imported_roster`.
"""

from service.audit.disputes.case_store import Case, cases, find
from service.audit.disputes.erasing import erase_words
from service.audit.disputes.exchange import exported, import_writes, imported_roster
from service.audit.disputes.merging import add_rulings
from service.audit.disputes.raising import add_statement, dispute
from service.audit.disputes.ruling import annul, answer_proposal, rule

__all__ = [
    "Case",
    "add_rulings",
    "add_statement",
    "annul",
    "answer_proposal",
    "cases",
    "dispute",
    "erase_words",
    "exported",
    "find",
    "import_writes",
    "imported_roster",
    "rule",
]
