"""Notes on a game's moves. They are kept beside the chain, so that they can be erased."""

from service.review.notes.exchange import exported, import_writes
from service.review.notes.note_store import has_shared_notes, reindex_writes

__all__ = ["exported", "has_shared_notes", "import_writes", "reindex_writes"]
