"""Stored tables and tournaments, what people may type, and when work is due. Nothing here has an effect."""
