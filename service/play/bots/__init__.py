"""Puts the pure bots to work: when they move, and the jobs that move them."""
