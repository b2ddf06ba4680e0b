"""The operator's work on a whole store: backup, restore, rebuilding the indexes, and deleting.

It goes by the shape of keys, not by feature, so a new `keys.table` part needs no line here.
"""
