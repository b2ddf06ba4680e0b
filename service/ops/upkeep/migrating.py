"""Converts data that an earlier release stored to today's format.

`service/ops/hosting/upgrading.py` calls this after a backup and before anything is served, and a restore
calls it for an older backup. Both mark the store afterwards.
"""

from service.context import Context
from service.ops.upkeep.rebuilding import rebuild


def migrate(ctx: Context) -> None:
    """It may be cut short and run again, so it must leave alone what is converted already."""
    # Format 1 had no list of the games that can be watched.
    rebuild(ctx)
