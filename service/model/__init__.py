"""A stored table, who is at it, who is asking, and what can go wrong. Nothing here has an effect."""
