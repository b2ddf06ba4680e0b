"""Tournaments: opening one, its people, its rounds, and what its host and its pages are shown."""
