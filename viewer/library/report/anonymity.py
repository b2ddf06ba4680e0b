"""Leaves the names out of a report: the players', the authors', and any of those within people's words."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace as changed
from itertools import count

from msgspec.structs import replace

from service.audit.disputes import Case
from service.review.notes.note import THE_HOST
from viewer.library.report.material import Material
from viewer.render.language import _

Scrub = Callable[[str], str]


def without_names(material: Material) -> Material:
    roster = material.stored.roster
    stand_ins: dict[str, str] = {}
    for seat, player in enumerate(roster.players):
        roster = roster.with_player(seat, name=_("Player %(number)s", number=seat + 1))
        stand_ins.setdefault(player.name, roster.names[seat])
    guests: dict[str, str] = {}
    numbers = count(1)
    for note in material.notes:
        # A sample's credit names no person, and says that a model wrote the note.
        is_person = note["author"] not in (None, THE_HOST) and not roster.sample
        if note["seat"] is None and is_person and note["author"] not in guests:
            guests[note["author"]] = _("Guest %(number)s", number=next(numbers))
    bots = {player.name for player in material.stored.roster.players if player.bot or player.erased}
    scrub = _scrubber(guests | stand_ins, whole_only=bots)

    def author(name: str | None, seat: int | None) -> str | None:
        return roster.names[seat] if seat is not None else name and guests.get(name, name)

    return Material(
        replace(material.stored, roster=roster),
        scrub(material.title),
        [n | {"author": author(n["author"], n["seat"]), "text": scrub(n["text"])} for n in material.notes],
        [_scrubbed(case, scrub) for case in material.cases],
    )


def _scrubbed(case: Case, scrub: Scrub) -> Case:
    was = case.dispute
    dispute = replace(
        was,
        reason=was.reason and scrub(was.reason),
        ruling_reason=was.ruling_reason and scrub(was.ruling_reason),
        statements=tuple(replace(said, text=said.text and scrub(said.text)) for said in was.statements),
    )
    return changed(case, dispute=dispute)


def _scrubber(stand_ins: dict[str, str], whole_only: set[str]) -> Scrub:
    """Finds a name or one word of it, in any case, also with a genitive s. One letter is not a name."""
    whole = {_composed(name).strip().lower(): stand_in for name, stand_in in stand_ins.items()}
    parts = {
        word: stand_in
        for name, stand_in in stand_ins.items()
        if name not in whole_only
        for word in re.findall(r"[^\W\d_]{3,}", _composed(name).lower())
    }
    known = {words: stand_in for words, stand_in in (parts | whole).items() if len(words) > 1}
    if not known:
        return str
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?=s?(?!\w))", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: known.get(found[0].lower(), "…"), _composed(text))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
