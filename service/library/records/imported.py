"""The outcome of importing a record."""

from dataclasses import dataclass

from service.store.library import Entry


@dataclass(frozen=True)
class Imported:
    game: Entry
    is_new: bool
    notes_added: int = 0
    variations_added: int = 0
    notes_refused: bool = False
    """The record has notes or variations that the game lacks, but its table is closed to this importer."""
    corrected: int = 0
    """Notes and variations that now read as in the record."""
    uncorrected: int = 0
    """Those that differ from the record, and were left unchanged."""
    rulings_added: int = 0
    newly_listed: bool = False
    listing_refused: bool = False
