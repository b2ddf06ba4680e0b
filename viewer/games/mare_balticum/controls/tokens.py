"""The controls for playing a company token.

Picks: `token:N` or `market:FISH`, in either order; or `safe`, and then `hold:FISH` or `warehouse:GOOD`.
"""

from collections import Counter
from dataclasses import dataclass

from events.canonical import Json
from events.mare_balticum.chart import AMBER
from viewer.games.mare_balticum.controls.control import Control, offered, picked
from viewer.games.mare_balticum.moves import describe_move
from viewer.games.mare_balticum.words import good, one
from viewer.games.scene import Scene
from viewer.render.language import _

Source = tuple[str, str]
"""Where a tile is paid from, "hold" or "warehouse", and its kind."""


@dataclass(frozen=True)
class Pile:
    good: str
    left: int
    control: Control | None


@dataclass(frozen=True)
class Tax:
    first: Pile | None
    """The tile that has been laid in the safe."""
    piles: dict[str, list[Pile]]
    everything: Control | None
    """The only payment of a captain who has neither two fish nor two amber."""


@dataclass(frozen=True)
class Company:
    tokens: dict[int, Control]
    markets: dict[str, Control]
    token: int | None
    market: str | None
    safe: Control | None
    tax: Tax | None


def company(scene: Scene) -> Company | None:
    placings, payments = offered(scene, "place_token"), offered(scene, "pay_tax")
    if not placings and not payments:
        return None
    token = picked(scene, {f"token:{move['value']}": move["value"] for move in placings})
    market = picked(scene, {f"market:{move['market']}": move["market"] for move in placings})
    market = market if token is None else None
    tokens = {
        value: _choice(_("The ×%(value)s token", value=value), f"token:{value}", value == token)
        for value in {move["value"] for move in placings}
    }
    markets = {
        fish: _choice(_("Your market for %(fish)s", fish=good(fish)), f"market:{fish}", fish == market)
        for fish in {move["market"] for move in placings}
    }
    for move in placings:
        if move["value"] == token:
            markets[move["market"]] = Control(describe_move(move, scene), move)
        elif move["market"] == market:
            tokens[move["value"]] = Control(describe_move(move, scene), move)
    safe = Control(_("The safe: pay the tax"), pick="safe") if payments else None
    paying = payments and ("safe" in scene.picks or not placings)
    return Company(tokens, markets, token, market, safe, _tax(scene, payments) if paying else None)


def _choice(label: str, word: str, held: bool) -> Control:
    return Control(label, pick="" if held else word, pressed=held)


def _sources(payment: Json) -> list[Source]:
    return [(store, tile) for store in ("hold", "warehouse") for tile in payment[store]]


def _tax(scene: Scene, payments: list[Json]) -> Tax:
    paid = [tile for _store, tile in _sources(payments[0])]
    if len(paid) != 2 or paid.count(AMBER) == 1:
        return Tax(None, {}, Control(describe_move(payments[0], scene), payments[0]))

    words = {":".join(source): source for payment in payments for source in _sources(payment)}
    first = picked(scene, words)
    controls: dict[Source, Control] = {}
    if first is None:
        controls = {source: Control(_paying(*source), pick=f"safe {word}") for word, source in words.items()}
    for payment in payments:
        rest = _sources(payment)
        if first and first in rest:
            rest.remove(first)
            controls[rest[0]] = Control(describe_move(payment, scene), payment)

    captain = scene.state["captains"][scene.seat]
    piles = {
        store: [
            Pile(kind, number - ((store, kind) == first), controls.get((store, kind)))
            for kind, number in Counter(captain[store]).items()
            if number
        ]
        for store in ("hold", "warehouse")
    }
    laid = first and Pile(first[1], 1, Control(_("Take back %(tile)s", tile=one(first[1])), pick="safe"))
    return Tax(laid, piles, None)


def _paying(store: str, kind: str) -> str:
    if store == "hold":
        return _("Pay %(tile)s from the hold", tile=one(kind))
    return _("Pay %(tile)s from the warehouse", tile=one(kind))
