"""Leaves the names out of a report: the players', the authors', and any of those within people's words."""

from dataclasses import dataclass, replace

from msgspec import structs

from events.canonical import Json
from service.review.guests import THE_HOST
from viewer.library.report.material import Material
from viewer.library.report.mentions import Finder, Mention, composed, parts_of
from viewer.library.report.options import Options
from viewer.render.language import _

SPELLINGS_SHOWN = 200
MENTIONS_SHOWN = 400


@dataclass(frozen=True)
class Replacement:
    spelling: str
    stand_in: str
    count: int
    mentions: list[Mention]
    """The first of them."""


@dataclass(frozen=True)
class Preview:
    authors: dict[str, str]
    """The player's or guest's name behind each stand-in."""
    erased: list[str]
    """The stand-ins of those who erased their name, which therefore cannot be looked for."""
    replacements: list[Replacement]
    unshown: int


class Anonymity:
    def __init__(self, material: Material, options: Options) -> None:
        self._material, self._options = material, options
        roster = material.stored.roster
        self._players = [_("Player %(number)s", number=seat + 1) for seat in range(len(roster.players))]
        on_lines = [note for line in material.variations for note in line["annotations"]]
        # A sample's credit names no person, and says that a model wrote the note.
        written = [] if roster.kind == "sample" else [*material.notes, *material.variations, *on_lines]
        guests = dict.fromkeys(
            one["author"] for one in written if one["seat"] is None and one["author"] not in (None, THE_HOST)
        )
        self._guests = {name: _("Guest %(number)s", number=n) for n, name in enumerate(guests, 1)}
        self._whole = self._guests | dict(zip(roster.names[::-1], self._players[::-1], strict=True))
        made_up = {player.name for player in roster.players if player.bot or player.erased}
        people = (name for name in self._whole if name not in made_up)
        parts = {part: self._whole[name] for name in people for part in parts_of(name)}
        self._finder = Finder(parts | self._whole, dict(options.replacements))

    def applied(self) -> Material:
        material, roster = self._material.reworded(self._replaced), self._material.stored.roster
        for seat, stand_in in enumerate(self._players):
            roster = roster.with_name(roster.players[seat].id, stand_in)
        return replace(
            material,
            stored=structs.replace(material.stored, roster=roster),
            notes=[*map(self._unsigned, material.notes)],
            variations=[
                self._unsigned(line) | {"annotations": [*map(self._unsigned, line["annotations"])]}
                for line in material.variations
            ],
        )

    def preview(self) -> Preview:
        found: dict[str, list[Mention]] = {}

        def collect(text: str) -> str:
            for mention in self._finder.mentions(text):
                found.setdefault(mention.spelling, []).append(mention)
            return text

        self._material.reworded(collect)
        chosen = {composed(word).strip(): instead for word, instead in self._options.replacements}
        spellings = [*filter(None, chosen | found)]
        shown = sorted(spellings[:SPELLINGS_SHOWN], key=lambda spelling: (spelling.casefold(), spelling))
        each = MENTIONS_SHOWN // max(len(shown), 1)
        replacements = [
            Replacement(
                word, mentions[0].stand_in if mentions else chosen[word], len(mentions), mentions[:each]
            )
            for word, mentions in ((word, found.get(word, [])) for word in shown)
        ]
        players = list(zip(self._material.stored.roster.players, self._players, strict=True))
        return Preview(
            {stand_in: player.name for player, stand_in in players}
            | {stand_in: name for name, stand_in in self._guests.items()},
            [stand_in for player, stand_in in players if player.erased],
            replacements,
            len(spellings) - len(shown),
        )

    def _replaced(self, text: str) -> str:
        text, pieces, done = composed(text), [], 0
        for mention in self._finder.mentions(text):
            if mention.stand_in and mention.id not in self._options.spared:
                pieces += [text[done : mention.start], mention.stand_in]
                done = mention.end
        return "".join(pieces) + text[done:]

    def _unsigned(self, written: Json) -> Json:
        seat, name = written["seat"], written["author"]
        return written | {"author": self._guests.get(name, name) if seat is None else self._players[seat]}
