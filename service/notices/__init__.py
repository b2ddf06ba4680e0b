"""Telling people that a table waits for them: on whatever page they have open, and by Web Push."""
