"""A dispute's evidence, made ready for its page and for the report."""

from viewer.disputes.evidence import Evidence, every_case, evidence_of

__all__ = ["Evidence", "every_case", "evidence_of"]
