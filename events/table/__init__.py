"""A table, whichever game is on it: its start and end, timers, undo, and who plays each seat."""
