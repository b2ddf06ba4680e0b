"""Names for use in sentences: equal ones are numbered, and right-to-left ones are isolated."""

import re
import unicodedata
from functools import lru_cache

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})

BOT_NAMES = {
    "mare-balticum": ("Bosun", "Barnacle", "Sprat", "Puffin", "Kipper", "Walrus"),
    "blackrock-city": ("Dusty", "Cactus", "Mustang", "Rattler", "Buzzard", "Bronco"),
}
"""More than a table has seats. They are short, and no person's, so that a bot is known by its name alone."""


def name_key(name: str) -> str:
    """A key for comparing names. It ignores case, spacing and invisible characters."""
    visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def isolated(name: str) -> str:
    """What <bdi> does, in characters, so that it also works in a title, a label and a translated sentence."""
    name = _DIRECTION_CONTROLS.sub("", name)
    is_right_to_left = not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name))
    return f"\u2068{name}\u2069" if is_right_to_left else name


@lru_cache(4096)
def disambiguated(names: tuple[str, ...]) -> tuple[str, ...]:
    """Two who are both called Anna are "Anna (1)" and "Anna (2)"."""
    alike = [*map(name_key, names)]
    taken, shown = set(alike), []
    for name, like in zip(names, alike, strict=True):
        number = ""
        if alike.count(like) > 1:
            number = next(f" ({n})" for n in range(1, len(names) + 1) if f"{like} ({n})" not in taken)
            taken.add(like + number)
        shown.append(isolated(name) + number)
    return tuple(shown)
