"""Who is watching a table, and telling them when it changes."""
