"""Metrics and logs. Neither holds a secret, a table's id or anyone's words."""
