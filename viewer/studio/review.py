"""One position of a game, as one person looks back on it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from flask import url_for
from marshmallow import Schema, fields

from events.errors import Malformed
from events.facts import ALL, Eyes
from events.people.caller import Caller
from events.refusal import N_
from events.table.history import History
from service.model.stored_table import StoredTable
from service.play.views import allowed_eyes, history_at
from service.review.notes.note import Note
from service.review.variations.folding import folded
from service.review.variations.playing import tree_of
from service.review.variations.tree import Node, Tree
from viewer.games import presenter_of
from viewer.games.presenter import Presenter
from viewer.games.scene import Mark, Scene
from viewer.http.forms import query, text
from viewer.http.person import person
from viewer.studio.commentary import Commentary
from viewer.studio.findings import Findings

SPECTATOR = "none"


class Viewpoint(Schema):
    at = fields.Integer(load_default=None)
    seat = text()
    line = text()


@dataclass(frozen=True)
class Landmark:
    """A mark on the timeline, and a line under its move in the list."""

    seq: int
    kind: str
    """Picks its icon from studio/icons.html: "note", "dispute" and so on. Or it is the grade of a mistake."""
    label: str
    glyph: str = ""
    """Shown after the move, as "!?" is."""
    line: str = ""
    """If it is on a variation from `seq`, that position."""
    shown_at: int | None = None
    """Where its mark on the timeline leads, if not to its move."""


@dataclass(frozen=True)
class Panel:
    """A card beside the board. Its template gets `review` and `context`, and is drawn at every position."""

    template: str
    context: Mapping[str, object] = field(default_factory=dict)
    marks: Sequence[Mark] = ()


@dataclass(frozen=True)
class Review:
    stored: StoredTable
    caller: Caller
    eyes: Eyes
    """The viewpoint, which `allowed_eyes` has checked."""
    commentary: Commentary
    history: History
    """Up to the position shown."""
    node: Node | None = None
    """Where that is, if it is in a variation."""

    @classmethod
    def asked_for(cls, stored: StoredTable) -> "Review":
        """By the request's `at`, `line` and `seat`.

        Anything before the deal is shown as the deal, and a variation that is gone as where it began.
        """
        caller, asked = person(stored), query(Viewpoint)
        eyes = allowed_eyes(stored, caller, _eyes(stored, caller, asked["seat"]))
        at, commentary = asked["at"], Commentary(stored, caller)
        if asked["line"] and (node := tree_of(commentary.variations, at).node(asked["line"])):
            return cls(stored, caller, eyes, commentary, folded(stored, node.variation, node.ply), node)
        return cls(stored, caller, eyes, commentary, _dealt_at(stored, at))

    def moved_to(self, at: int) -> "Review":
        """Another of the game's own positions."""
        return replace(self, history=_dealt_at(self.stored, at), node=None)

    @property
    def presenter(self) -> Presenter:
        return presenter_of(self.stored.table.game)

    @cached_property
    def scene(self) -> Scene:
        return Scene.of(self.history, self.eyes, self.stored.roster.names)

    @property
    def at(self) -> int:
        """The game's position, or the one at which the variation begins."""
        return self.node.variation.seq if self.node else self.history.last.seq

    @property
    def line(self) -> str:
        return self.node.position if self.node else ""

    @cached_property
    def number(self) -> int:
        return self.history.move_number(self.history.last.seq)

    @property
    def last_number(self) -> int:
        return self.stored.history.move_number(self.stored.history.last.seq)

    @cached_property
    def seqs(self) -> range:
        """The game's events that led to this position from the one before."""
        if self.node:
            return range(0)
        return range(self.scene.last_step[0].seq if self.number else 1, self.at + 1)

    @property
    def notes(self) -> list[Note]:
        return self.commentary.notes

    @property
    def findings(self) -> Findings:
        return self.commentary.findings

    @cached_property
    def tree(self) -> Tree:
        """The variations from `at`."""
        return tree_of(self.commentary.variations, self.at)

    @cached_property
    def whole_tree(self) -> Tree:
        return tree_of(self.commentary.variations)

    @cached_property
    def own_seat(self) -> int | None:
        """If the caller has just one."""
        own = self.caller.seats(self.stored.roster)
        return own[0] if len(own) == 1 else None

    @property
    def followed(self) -> int | None:
        """The seat whose story and mistakes are shown."""
        return self.eyes if isinstance(self.eyes, int) else self.own_seat

    @property
    def viewpoint(self) -> str:
        return viewpoint_of(self.eyes)

    def url(self, at: int | None = None, line: str = "") -> str:
        """Of that position, or of this one, through the same eyes."""
        at, line = (at, line) if at else (self.at, self.line)
        seat = None if self.eyes == ALL else self.viewpoint
        return self.link("replay.show", at=at, line=line or None, seat=seat)

    def move_url(self, number: int) -> str | None:
        seq = seq_of_move(self.stored.history, number)
        return f"?at={seq}" if seq else None

    def link(self, endpoint: str, **values: Any) -> str:
        return url_for(f"pages.{endpoint}", table_id=self.stored.id, **values)


def seq_of_move(history: History, number: int) -> int | None:
    """The first event of that move, if the game has it. Move 0 is the deal."""
    index = bisect_left(history.events, history.deal.step + number, key=lambda event: event.step)
    return index + 1 if index < len(history.events) else None


def viewpoint_of(eyes: Eyes) -> str:
    return SPECTATOR if eyes is None else str(eyes)


def eyes_in(viewpoint: str) -> Eyes:
    if viewpoint in (ALL, SPECTATOR):
        return ALL if viewpoint == ALL else None
    if len(viewpoint) != 1 or viewpoint not in "0123456789":
        raise Malformed(N_("There is no such seat at this table."))
    return int(viewpoint)


def _dealt_at(stored: StoredTable, at: int | None) -> History:
    shown = history_at(stored, 1 if at is None and stored.table.has_ended else at)
    return shown if shown.table.nonces else stored.history.until(stored.history.deal.seq)


def _eyes(stored: StoredTable, caller: Caller, viewpoint: str) -> Eyes:
    if viewpoint:
        return eyes_in(viewpoint)
    if stored.table.has_ended:
        return ALL
    # On a device that is passed round, no one seat's secrets may show unasked.
    own = caller.seats(stored.roster)
    return own[0] if len(own) == 1 else None
