"""Cuts a page into regions, so that a tab is sent only those that it does not have.

A region is one element with an id. It carries a digest in `data-drawn`, and a tab says which digests it has.
Templates make regions in three ways. Outside a `drawing`, each just gives its markup.

    {% call region() %}…{% endcall %}          always drawn, and sent if it has changed. It may hold others
    {% call kept(id, key…) %}…{% endcall %}    not even drawn for a tab that has it under an equal key
    {{ piece(macro, value…) }}                 drawn once for equal values. Import the macro without context

Only `public` drawing fills the store of pieces, which every table and reader shares.
"""

import hashlib
import re
import threading
from collections.abc import Callable, Iterator, MutableMapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import msgspec
from cachetools import LRUCache
from jinja2.runtime import Macro
from markupsafe import Markup

from viewer.render.language import language

DIGESTS = 1 << 36
STORED_CHARACTERS = 4_000_000

_OPENING = re.compile(r'<(\w+)[^>]*?\sid="([^"]+)"[^>]*?(?=/?>)')
# People's words cannot hold one of these, as their "<" is escaped.
_STUB = re.compile('<template data-kept="([^"]+)"></template>')
_SVG_TAGS = {"g", "use", "circle", "rect", "path", "text"}

PieceKey = tuple[Macro, str, bytes]


class Region(msgspec.Struct, frozen=True, gc=False):
    stub: Markup
    """Stands for it within another. The tab puts what it has in that place."""
    digest: int
    """Of its own markup, without that of the regions within it."""
    digests: tuple[int, ...]
    """Its own, and those of all within it."""
    id: str
    opening: str = ""
    """Its first tag, left open. Empty if it was not drawn."""
    texts: tuple[str, ...] = ()
    inner: "tuple[Region, ...]" = ()
    """One between each two texts."""
    is_svg: bool = False


@dataclass
class Drawing:
    held: Set[int]
    """The digests that the tab has."""
    is_public: bool = False
    """Whether it is drawn from nothing but what anyone may see."""
    own: MutableMapping[PieceKey, Region] = field(default_factory=dict)
    """The pieces that are not public. A socket keeps its tab's from one drawing to the next."""
    made: dict[str, Region] = field(default_factory=dict)

    def place(self, made: Region | None) -> Markup:
        if made is None:
            return Markup()
        self.made[made.id] = made
        return made.stub

    def whole(self, markup: str) -> str:
        """The markup with its regions in their places."""
        return _STUB.sub(lambda stub: self._markup(self.made[stub[1]], []), markup)

    def changes(self, markup: str) -> tuple[str, frozenset[int]]:
        """Out-of-band swaps for the regions in this markup that the tab lacks, and what it has after them."""
        outermost = [self.made[id] for id in _STUB.findall(markup)]
        swaps, waiting = [], list(outermost)
        for one in waiting:
            if one.digest not in self.held:
                swap = self._markup(one, waiting, ' hx-swap-oob="morph"')
                swaps.append(f"<svg>{swap}</svg>" if one.is_svg else swap)
            elif not all(map(self.held.__contains__, one.digests)):
                waiting += one.inner
        return "".join(swaps), frozenset(digest for one in outermost for digest in one.digests)

    def _markup(self, one: Region, passed_over: list[Region], swap: str = "") -> str:
        parts = [one.opening, swap, one.texts[0]]
        for inner, text in zip(one.inner, one.texts[1:], strict=True):
            if inner.digest in self.held:
                passed_over.append(inner)
                parts += inner.stub, text
            else:
                parts += self._markup(inner, passed_over), text
        return "".join(parts)


def piece_store(characters: int) -> LRUCache[PieceKey, Region]:
    return LRUCache(characters, getsizeof=lambda one: 500 + len(one.texts[0]))


_drawing: ContextVar[Drawing | None] = ContextVar("drawing", default=None)
_pieces = piece_store(STORED_CHARACTERS)
_storing = threading.Lock()


@contextmanager
def drawing(held: Set[int] = frozenset(), **how: Any) -> Iterator[Drawing]:
    begun = Drawing(held, **how)
    token = _drawing.set(begun)
    try:
        yield begun
    finally:
        _drawing.reset(token)


def region(caller: Callable[[], str]) -> str:
    under_way = _drawing.get()
    return under_way.place(_cut(caller(), under_way)) if under_way else caller()


def kept(id: str, *key: object, caller: Callable[[], str]) -> str:
    """The key must change whenever the markup would."""
    under_way = _drawing.get()
    if not under_way:
        return caller()
    digest = digest_of(_packed((id, language.get(), key)))
    if digest in under_way.held:
        return under_way.place(Region(_stub(id), digest, (digest,), id))
    return under_way.place(_cut(_plainly(caller), under_way, digest))


def piece(macro: Macro, *values: object) -> str:
    under_way = _drawing.get()
    if not under_way:
        return Markup(macro(*values))
    key = macro, language.get(), _packed(values)
    if under_way.is_public:
        with _storing:
            made = _pieces.get(key)
        if made is None and (made := _cut(_plainly(macro, *values), under_way)):
            with _storing:
                _pieces[key] = made
    elif (made := under_way.own.get(key)) is None and (made := _cut(_plainly(macro, *values), under_way)):
        under_way.own[key] = made
    return under_way.place(made)


def public(drawn: dict[Any, Region | None], key: object, draw: Callable[[], str]) -> str:
    """A region that is drawn from public things alone, once for all who share `drawn`."""
    under_way = _drawing.get()
    if not under_way:
        return draw()
    if key not in drawn:
        with drawing(is_public=True) as apart:
            drawn[key] = _cut(draw(), apart)
    return under_way.place(drawn[key])


def digest_of(content: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(content, digest_size=5).digest()) % DIGESTS


def stamp_of(held: Set[int]) -> int:
    """One number for all that a tab has, which its script can work out too."""
    return sum(held) % DIGESTS


def _plainly(draw: Callable[..., str], *values: object) -> str:
    token = _drawing.set(None)
    try:
        return draw(*values)
    finally:
        _drawing.reset(token)


def _cut(markup: str, under_way: Drawing, digest: int | None = None) -> Region | None:
    if not (text := str.strip(markup)):
        return None
    if only := _STUB.fullmatch(text):
        return under_way.made[only[1]]
    opening = _OPENING.match(text)
    if not opening:
        raise ValueError(f"A region must be one element with an id, not {text[:60]!r}")
    digest = digest_of(text.encode()) if digest is None else digest
    parts = _STUB.split(text[opening.end() :])
    inner = tuple(under_way.made[id] for id in parts[1::2])
    return Region(
        _stub(opening[2]),
        digest,
        sum((one.digests for one in inner), (digest,)),
        opening[2],
        f'{opening[0]} data-drawn="{digest:x}"',
        tuple(parts[::2]),
        inner,
        opening[1] in _SVG_TAGS,
    )


def _stub(id: str) -> Markup:
    return Markup(f'<template data-kept="{id}"></template>')


def _as_plain(value: object) -> list[str]:
    if isinstance(value, Markup):
        return ["markup", str(value)]
    raise TypeError(f"A region's values must be plain data, not {type(value).__name__}")


_packed = msgspec.msgpack.Encoder(enc_hook=_as_plain).encode
