"""The routes of audits, disputes and the operator."""

from viewer.audit.routes import audit, disputes, operator

BLUEPRINTS = (audit.pages, disputes.pages, operator.pages)
