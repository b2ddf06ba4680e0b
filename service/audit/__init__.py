"""Checking a game, disputes, and the operator."""
