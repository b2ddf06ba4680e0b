"""A tournament: who takes part, who sits where in each round, and the standings that the games give."""
