"""Learning a game by playing it: the page that offers the lessons, and the coach at their tables."""
