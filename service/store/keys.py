"""Every Redis key. They are a stored format."""

ID = r"[A-Za-z0-9_-]{1,64}"
"""Nothing else that a request names may become part of a key."""

SIGNING_KEY = "timeglas:signing-key"
OPERATORS = "timeglas:operators"
"""The hashes of the secrets in operator links."""
SAMPLES_GIVEN = "timeglas:samples-given"
"""The games whose sample has been added, whether or not it has been deleted since."""
ERASED = "timeglas:erased"
"""Set while erased words may still be in the append-only file."""
RESTORING = "timeglas:restoring"
"""Set until a restore is whole. No server starts on a store that has it."""
CHANGES = "timeglas:changes"
"""The channel on which every change of a table is announced."""


def table(table_id: str, part: str) -> str:
    """The id is a hash tag, so that a table's keys would stay together in a cluster."""
    return f"timeglas:table:{{{table_id}}}:{part}"


def guest(holder: str) -> str:
    return f"timeglas:guest:{holder}"


def index(name: str) -> str:
    """Indexes are disposable: all that they hold follows from the tables."""
    return f"timeglas:index:{name}"


def due(queue: str) -> str:
    """The tables that have work for this queue, scored by when. Also its dispatcher's wake-up channel."""
    return index(f"due:{queue}")


def fleeting(name: str) -> str:
    """Counts of what the server is doing. Their prefix keeps them out of backups."""
    return f"timeglas-fleeting:{name}"
