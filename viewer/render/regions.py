"""Cuts a page into regions, so that a tab is sent only those that it does not have.

A region is one element with an id. It carries a digest in `data-drawn`, and a tab says which digests it has.
Templates make regions in these ways. Outside a `drawing`, each just gives its markup.

    {{ region(macro, value…) }}                always drawn, and sent if it has changed. Also as a call block
    {% call kept(id, key…) %}…{% endcall %}    not even drawn for a tab that has it under an equal key
    {{ piece(macro, value…) }}                 drawn once for equal values. Import the macro without context

A socket also skips a whole `{% call remembered(name, key…) %}` block of regions while its key stays equal.
Only `public` drawing fills the store of pieces, which every table and reader shares.
"""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from jinja2.runtime import Macro
from markupsafe import Markup

from viewer.render.language import language

DIGESTS = 1 << 36
SHARED_PIECES = 8192
OWN_PIECES = 96
OWN_LINES, LINE_CHARACTERS = 20, 1500

_OPENING = re.compile(r'<(\w+)[^>]*?\sid="([^"]+)"[^>]*(?<!/)')
# People's words cannot hold one of these, as their "<" is escaped.
_STUB = re.compile('<template data-kept="([^"]+)"></template>')
_SVG_TAGS = {"g", "use", "circle", "rect", "path", "text"}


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


class Own:
    """What was lately drawn for one tab alone. Its socket keeps this from one drawing to the next."""

    def __init__(self) -> None:
        self.markup: dict[int, str] = {}
        self.blocks: dict[str, tuple[object, str, list[Region]]] = {}
        """By name: the key, the markup and its outermost regions."""

    @cached_property
    def piece(self) -> Callable[..., list[Region | None]]:
        return lru_cache(OWN_PIECES)(lambda *key: [])

    def keep(self, digest: int, markup: str) -> None:
        """For when it is drawn into another, as the log's lines are into a finished part."""
        if len(markup) <= LINE_CHARACTERS:
            self.markup[digest] = markup
        if len(self.markup) > OWN_LINES:
            del self.markup[next(iter(self.markup))]


@dataclass
class Drawing:
    held: frozenset[int]
    """The digests that the tab has."""
    part: str = ""
    """If the page is kept current, what its outermost regions are marked as. See viewer/live."""
    is_public: bool = False
    """Whether it is drawn from nothing but what anyone may see."""
    own: Own = field(default_factory=Own)
    is_flat: bool = False
    made: dict[str, Region] = field(default_factory=dict)

    def place(self, made: Region | None) -> Markup:
        if made is None:
            return Markup()
        self.made[made.id] = made
        return made.stub

    def outermost(self, markup: str) -> dict[str, Markup]:
        """Each region in this markup that is within no other, whole."""
        return {id: Markup(self._markup(self.made[id], [], self._mark)) for id in _STUB.findall(markup)}

    def changes(self, markup: str) -> tuple[str, frozenset[int]]:
        """Out-of-band swaps for the regions in this markup that the tab lacks, and what it has after them."""
        outermost = [self.made[id] for id in _STUB.findall(markup)]
        swaps, waiting = [], list(outermost)
        for at, one in enumerate(waiting):
            if one.digest not in self.held:
                mark = self._mark if at < len(outermost) else ""
                swap = self._markup(one, waiting, f'{mark} hx-swap-oob="morph"')
                swaps.append(f"<svg>{swap}</svg>" if one.is_svg else swap)
            elif not self.held.issuperset(one.digests):
                waiting += one.inner
        return "".join(swaps), frozenset().union(*(one.digests for one in outermost))

    @property
    def _mark(self) -> str:
        return self.part and f' data-live="{self.part}"'

    def _markup(self, one: Region, passed_over: list[Region], attributes: str = "") -> str:
        parts = [one.opening, attributes, one.texts[0]]
        for inner, text in zip(one.inner, one.texts[1:], strict=True):
            if inner.digest in self.held:
                passed_over.append(inner)
                parts += inner.stub, text
            else:
                parts += self._markup(inner, passed_over), text
        return "".join(parts)


_drawing: ContextVar[Drawing | None] = ContextVar("drawing", default=None)


@contextmanager
def drawing(held: frozenset[int] = frozenset(), **how: Any) -> Iterator[Drawing]:
    begun = Drawing(held, **how)
    token = _drawing.set(begun)
    try:
        yield begun
    finally:
        _drawing.reset(token)


def region(macro: Callable[..., str] | None = None, *values: object, caller: Callable[[], str] = str) -> str:
    markup, under_way = (macro or caller)(*values), _drawing.get()
    return under_way.place(_cut(markup, under_way)) if under_way and not under_way.is_flat else markup


def kept(id: str, *key: object, caller: Callable[[], str]) -> str:
    """The key must change whenever the markup would. Nothing within it is a region of its own."""
    under_way = _drawing.get()
    if not under_way:
        return caller()
    digest = digest_of(_packed((id, language.get(), key)))
    if under_way.is_flat:
        return under_way.own.markup.pop(digest, None) or caller()
    if digest in under_way.held:
        return under_way.place(Region(_stub(id), digest, (digest,), id))
    under_way.is_flat = True
    try:
        markup = caller()
    finally:
        under_way.is_flat = False
    under_way.own.keep(digest, markup)
    return under_way.place(_cut(markup, under_way, digest))


def remembered(name: str, *key: object, caller: Callable[[], str]) -> str:
    under_way = _drawing.get()
    if not under_way or under_way.is_flat:
        return caller()
    block = under_way.own.blocks.get(name)
    if block is None or block[0] != key:
        markup = caller()
        block = under_way.own.blocks[name] = key, markup, [under_way.made[id] for id in _STUB.findall(markup)]
    for made in block[2]:
        under_way.made[made.id] = made
    return block[1]


def piece(macro: Macro, *values: object) -> str:
    return _pieces(macro, [values])


def pieces(macro: Macro, first: object, items: Iterable[object]) -> str:
    """`piece(macro, first, item)` for each item."""
    return _pieces(macro, [(first, item) for item in items])


def public(drawn: dict[Any, Region | None], key: object, draw: Callable[[], str]) -> str:
    """A region that is drawn from public things alone, once for all who share `drawn`."""
    under_way = _drawing.get()
    if not under_way or under_way.is_flat:
        return draw()
    if key not in drawn:
        with drawing(is_public=True) as apart:
            drawn[key] = _cut(draw(), apart)
    return under_way.place(drawn[key])


def is_public() -> bool:
    under_way = _drawing.get()
    return under_way is not None and under_way.is_public


def digest_of(content: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(content, digest_size=5).digest()) % DIGESTS


def stamp_of(held: Set[int]) -> int:
    """One number for all that a tab has, which its script can work out too."""
    return sum(held) % DIGESTS


@lru_cache(SHARED_PIECES)
def shared_piece(macro: Macro, code: str, values: bytes) -> list[Region | None]:
    """The place for a piece, which is empty until it has been drawn."""
    return []


def _pieces(macro: Macro, calls: list[tuple[object, ...]]) -> str:
    under_way = _drawing.get()
    if not under_way or under_way.is_flat:
        return Markup("".join([macro(*values) for values in calls]))
    place_of, code, stubs = shared_piece if under_way.is_public else under_way.own.piece, language.get(), []
    for values in calls:
        if not (place := place_of(macro, code, _packed(values))):
            place.append(_cut(macro(*values), under_way))
        if made := place[0]:
            under_way.made[made.id] = made
            stubs.append(made.stub)
    return Markup("".join(stubs))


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
    inner, digests = tuple(map(under_way.made.__getitem__, parts[1::2])), [digest]
    for one in inner:
        digests += one.digests
    return Region(
        _stub(opening[2]),
        digest,
        tuple(digests),
        opening[2],
        f'{opening[0]} data-drawn="{digest:x}"',
        tuple(parts[::2]),
        inner,
        opening[1] in _SVG_TAGS,
    )


@lru_cache(4096)
def _stub(id: str) -> Markup:
    return Markup(f'<template data-kept="{id}"></template>')


def _as_plain(value: object) -> list[str]:
    if isinstance(value, Markup):
        return ["markup", str(value)]
    raise TypeError(f"A region's values must be plain data, not {type(value).__name__}")


_packed = msgspec.msgpack.Encoder(enc_hook=_as_plain).encode
