"""Notes on a game's moves. They are kept beside the chain, so that they can be erased."""

from service.annotations.exchange import exported, import_writes
from service.annotations.shelf import ANNOTATED, has_shared_notes, reindex_writes

__all__ = ["ANNOTATED", "exported", "has_shared_notes", "import_writes", "reindex_writes"]
