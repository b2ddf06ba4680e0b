"""What the author of a report has chosen."""

from dataclasses import dataclass

from events.errors import Malformed
from events.refusal import N_
from service.model.validation import NAME_LENGTH, has_controls

TITLE_LENGTH = 120
REPLACEMENTS = 300


@dataclass(frozen=True)
class Options:
    title: str = ""
    names: bool = True
    disputes: bool = True
    turning_points: bool = False
    replacements: tuple[tuple[str, str], ...] = ()
    """Without names: a word and what stands in for it, beyond or instead of those found. Blank leaves it."""
    spared: frozenset[str] = frozenset()
    """Without names: the ids of the mentions that stay as they are."""
    language: str = "en"
    zone: str = ""

    def __post_init__(self) -> None:
        if len(self.title) > TITLE_LENGTH or has_controls(self.title):
            raise Malformed(
                N_("Keep the title to one line of at most %(limit)s characters."), limit=TITLE_LENGTH
            )
        if len(self.replacements) > REPLACEMENTS or any(
            len(word) > NAME_LENGTH or has_controls(word) for pair in self.replacements for word in pair
        ):
            raise Malformed(
                N_(
                    "You can replace at most %(limit)s names. Each must be one line of at most %(length)s "
                    "characters."
                ),
                limit=REPLACEMENTS,
                length=NAME_LENGTH,
            )
