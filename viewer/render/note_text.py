"""A note's text as HTML: Markdown without HTML or images, or an earlier release's plain text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qs

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from viewer.render.links import LEADS_AWAY, linked

_MOVE = r"(?<![\w/=.-])(?:move|træk)[ \xa0](?P<number>[0-9]{1,5})(?![\w%]|[.,][0-9])"
_WORD = re.compile(r"[^\s<>()\[\]\"“”]+")
_CLOSING_PUNCTUATION = ".,;:!?'’"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://", "mailto:"))


_markdown = _Markdown("zero", {"breaks": True}).enable(
    ["emphasis", "link", "autolink", "list", "newline", "escape"]
)


@dataclass(frozen=True)
class GameLinks:
    """Where a note's links into its own game lead, in the page that shows it."""

    to_move: Callable[[int], str | None]
    """None if the game has no move of that number."""
    hidden_ids: Sequence[str] = ()
    """A table's id lets a reader in, so what is published must not hold it."""
    to_position: Callable[[str, str], tuple[str, str]] = lambda at, line: ("", "")
    """The address and the words that replace an address with such an id, given its `at` and `line`."""

    def instead_of(self, address: str) -> tuple[str, str] | None:
        if not any(table_id in address.lower() for table_id in self.hidden_ids):
            return None
        asked = parse_qs(address.partition("?")[2].partition("#")[0])
        return self.to_position(asked.get("at", [""])[0], asked.get("line", [""])[0])


def note_html(text: str, is_markdown: bool, links: GameLinks) -> Markup:
    if not is_markdown:
        return Markup('<p class="as-typed">{}</p>').format(_with_addresses(text, links))
    tokens = _markdown.parse(text)
    for token in tokens:
        _link(token.children or (), links)
    return Markup(_markdown.renderer.render(tokens, _markdown.options, {}).rstrip())


def note_words(text: str, is_markdown: bool) -> str:
    """On one line and without its formatting, for an excerpt."""
    if is_markdown:
        parts = (token.children for token in _markdown.parse(text) if token.children)
        text = " ".join("".join(one.content or " " * (one.tag == "br") for one in part) for part in parts)
    return " ".join(text.split())


def _link(inline: Sequence[Token], links: GameLinks) -> None:
    is_in_link = False
    for token in inline:
        if token.type == "link_open":
            address = str(token.attrs["href"])
            own = links.instead_of(address)
            token.attrs = {"href": own[0]} if own else {"href": address, **LEADS_AWAY}
        elif token.type == "text" and is_in_link:
            token.content = "".join(own[1] if own else words for words, own in _pieces(token.content, links))
        elif token.type == "text":
            token.type, token.content = "html_inline", _with_moves(token.content, links)
        is_in_link = token.type == "link_open" or (is_in_link and token.type != "link_close")


def _with_moves(text: str, links: GameLinks) -> str:
    parts, done = [], 0
    for found in re.finditer(_MOVE, text, re.IGNORECASE):
        if address := links.to_move(int(found["number"])):
            parts += [_with_addresses(text[done : found.start()], links), _anchor(address, found[0])]
            done = found.end()
    return "".join([*parts, _with_addresses(text[done:], links)])


def _with_addresses(text: str, links: GameLinks) -> Markup:
    return Markup().join(_anchor(*own) if own else linked(words) for words, own in _pieces(text, links))


def _pieces(text: str, links: GameLinks) -> Iterator[tuple[str, tuple[str, str] | None]]:
    """The text, cut at each address that must be replaced."""
    done = 0
    for word in _WORD.finditer(text):
        if own := links.instead_of(address := word[0].rstrip(_CLOSING_PUNCTUATION)):
            yield text[done : word.start()], None
            yield address, own
            done = word.start() + len(address)
    yield text[done:], None


def _anchor(address: str, words: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(address, words)
