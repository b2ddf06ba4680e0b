"""The audit, disputes and the operator's page."""

from viewer.audit.evidence import Evidence, every_case, evidence_of

__all__ = ["Evidence", "every_case", "evidence_of"]
