"""What a game must supply to be shown. Texts given as data are catalogue entries, translated when shown.

Its template folder holds:

    sprites.html   symbols and fixed art, included once a page
    board.html     the whole position and its controls, from `scene` and `board`
    scoring.html   the final count, step by step, from `scene` and `board`
    reveal.html    one `seat`'s part in one `stage` of the count, face up under a cover
    emblem.html    a small picture of the game
    rules.html     the body of its rules page
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from events.canonical import Json
from events.chain import Event
from events.reasons import Reason, Reply
from viewer.games.cues import Cues
from viewer.games.scene import Mark, Scene

T_co = TypeVar("T_co", covariant=True)


class Words(Protocol[T_co]):
    def __call__(self, scene: Scene, held: str = "") -> T_co:
        """`held` is one of the presenter's `holds`, or nothing."""


@dataclass(frozen=True)
class Spot:
    """A place on the board that a mark can point at, in the board's own units."""

    name: str
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Stage:
    """One part of the final count."""

    id: str
    title: str
    points: list[int]
    """By seat."""


@dataclass(frozen=True)
class Clause:
    text: str
    house: bool = False


@dataclass(frozen=True)
class Rule:
    title: str
    clauses: Sequence[Clause]


def rule(title: str, *clauses: str | Clause) -> Rule:
    return Rule(title, [Clause(clause) if isinstance(clause, str) else clause for clause in clauses])


def house_rule(text: str) -> Clause:
    return Clause(text, house=True)


@dataclass(frozen=True)
class Option:
    """A game's own option on the new-table form: a switch, or a choice of `seconds` (None is off)."""

    name: str
    label: str
    help: str
    seconds: Sequence[int | None] = ()


@dataclass(frozen=True)
class Presenter:
    folder: str
    """Its folder in `templates/`, and in `static/css/`."""
    tagline: str
    goal: str
    """How you win, in a sentence."""
    minutes: int
    """About how long a game takes."""
    credit: str
    options: Sequence[Option]
    rules: Mapping[str, Rule]

    board: Callable[[Scene], object]
    ask: Words[str]
    """One line on a running game: whose decision it is, and what it is."""
    hint: Words[str | None]
    """What a first-time player needs to know just now."""
    narrate: Callable[[Sequence[Event], Scene], list[str]]
    """One step's game events as sentences, the move's own first. `scene` may be from later on."""
    cue: Callable[[Cues, Scene], None]
    """Adds how the scene's last step plays out. It may use only what a spectator sees."""
    describe_move: Callable[[Json, Scene], str]
    """A move that has not been made, as a phrase: "Sail from Hel to Visby". A secret in it may be null."""
    rules_applied: Callable[[Sequence[Event]], list[str]]
    """The ids of the rules behind one step."""
    round_begun: Callable[[Event], int | None]
    """The number of the round that this event opens, if it opens one."""
    landmark: Callable[[Event], tuple[str, str] | None]
    """A kind ("time", "robbery" or "hourglass") and a label, if the event belongs on the timeline."""
    standings: Callable[[Scene], list[int]]
    """The seats of a finished game, in the order of its final count."""
    stages: Callable[[Scene], list[Stage]]
    """The final count of a finished game, in the order that it is revealed."""
    why_won: Callable[[Scene], list[str]]
    """What decided a finished game, as sentences."""
    spots: Callable[[Scene], Mapping[str, Spot]]
    move_marks: Callable[[Json, int, Scene], list[Mark]]
    """A seat's move in this position, as marks on the board."""
    find_reasons: Callable[[Any, int, Sequence[Json], Sequence[Json], Reply], list[Reason]]
    """(position, seat, its moves, better ones, how others answer): why the first are worse, if that shows."""
    say_reason: Callable[[Reason, Sequence[str]], str]
    """In a sentence, given the players' names."""
    holds: Callable[[Scene], Sequence[str]]
    """What a player can take hold of, which the board shows with no request: see picks.js."""
