"""Finds names within people's words."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from viewer.library.report.ordinary_words import JOINING, is_ordinary

CONTEXT_LENGTH = 40

# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean, where a name runs on into the next word.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
)
_LETTER = rf"[^\W\d_{_UNSPACED}]"
_is_unspaced = re.compile(f"[{_UNSPACED} ]+").fullmatch


@dataclass(frozen=True)
class Mention:
    text: str
    start: int
    end: int
    stand_in: str
    """Blank if the word stays."""

    @property
    def spelling(self) -> str:
        return self.text[self.start : self.end]

    @property
    def id(self) -> str:
        """A note that is edited meanwhile gets other ids, so that no other word is spared in its place."""
        return hashlib.sha256(f"{self.start} {self.text}".encode()).hexdigest()[:12]

    @property
    def before(self) -> str:
        start = max(0, self.start - CONTEXT_LENGTH)
        return "…" * (start > 0) + self.text[start : self.start]

    @property
    def after(self) -> str:
        end = self.end + CONTEXT_LENGTH
        return self.text[self.end : end] + "…" * (end < len(self.text))


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def parts_of(name: str) -> list[str]:
    """What else someone of that name may be called: "Erik" and "Red", but not "the"."""
    if _is_unspaced(name):
        return [name.replace(" ", ""), *(part for part in name.split() if len(part) > 1)]
    words = re.findall(rf"{_LETTER}{{2,}}|[{_UNSPACED}]{{2,}}", composed(name))
    return [word for word in words if word.lower() not in JOINING]


class Finder:
    def __init__(self, stand_ins: Mapping[str, str], chosen: Mapping[str, str]) -> None:
        """Names are found in any case, also with a genitive s. `chosen` decides for its very spellings."""
        self._chosen = {composed(word).strip(): instead.strip() for word, instead in chosen.items()}
        # One letter is not a name.
        named = {
            name: stand_in
            for typed, stand_in in stand_ins.items()
            if len(name := composed(typed).strip()) > 1 or _is_unspaced(name)
        }
        names = sorted(filter(None, {*self._chosen, *named}), key=len, reverse=True)
        self._stand_ins = {name.lower(): stand_in for name, stand_in in (self._chosen | named).items()}
        self._pattern = re.compile("|".join(map(_pattern, names)) or "(?!)", re.IGNORECASE)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Their places are in the composed text."""
        for found in self._pattern.finditer(text := composed(text)):
            spelling = found[0]
            word = spelling + "s" * text.startswith("s", found.end())
            usual = "" if is_ordinary(word) else self._stand_ins.get(spelling.lower(), "…")
            yield Mention(text, *found.span(), self._chosen.get(spelling, usual))


def _pattern(name: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?=s?(?!{_LETTER}))" if re.match(_LETTER, name[-1]) else ""
    return before + re.escape(name) + after
