"""All of Redis: the connection, the clock, the keys, tables, what is beside them, and the indexes."""
