"""The names of places and goods, in the reader's language."""

from collections import Counter
from collections.abc import Iterable

from events.mare_balticum.chart import SPACES
from events.refusal import N_
from viewer.render.language import gettext, listed, n_

# The chart's names that have a form of their own in another language; the rest are the same in all.
TRANSLATED_PLACES = (
    N_("Sankt Petersburg"),
    N_("Archipelago Sea"),
    N_("Vyborg Bay"),
    N_("Northern Deep"),
    N_("Narva Bay"),
    N_("Landsort Deep"),
    N_("Fårö Deep"),
    N_("Gotland Deep"),
    N_("Gulf of Riga"),
    N_("Hoburg Bank"),
    N_("Hanö Bay"),
    N_("Midsjö Bank"),
    N_("Southern Deep"),
    N_("Bornholm Deep"),
    N_("Słupsk Bank"),
    N_("Curonian Coast"),
)
_GOODS = {
    "amber": (N_("amber"), N_("a piece of amber")),
    "cod": (N_("cod"), N_("a cod")),
    "flounder": (N_("flounder"), N_("a flounder")),
    "herring": (N_("herring"), N_("a herring")),
    "salmon": (N_("salmon"), N_("a salmon")),
}


def place(space: str) -> str:
    return gettext(SPACES[space].name)


def good(kind: str) -> str:
    return gettext(_GOODS[kind][0])


def one(kind: str) -> str:
    return gettext(_GOODS[kind][1])


def so_many(kind: str, number: int) -> str:
    match kind:
        case "cod":
            return n_("%(num)s cod", "%(num)s cod", number)
        case "flounder":
            return n_("%(num)s flounder", "%(num)s flounders", number)
        case "herring":
            return n_("%(num)s herring", "%(num)s herring", number)
        case "salmon":
            return n_("%(num)s salmon", "%(num)s salmon", number)
    return n_("%(num)s piece of amber", "%(num)s pieces of amber", number)


def counted(tiles: Iterable[str]) -> str:
    """2 cod and 1 salmon."""
    return listed([so_many(kind, number) for kind, number in Counter(tiles).items()])
