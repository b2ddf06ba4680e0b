"""Times and findings as a page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from babel.numbers import format_decimal

from service.audit.disputes import Case
from service.audit.disputes.findings import of_refusal
from service.model.stored_table import StoredTable
from service.play.attestations import Refused
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.render.language import _, locale
from viewer.table.lateness import WordedFinding


@dataclass(frozen=True)
class WordedAttempt:
    """A refused move, in words."""

    id: str
    seat: int
    arrived: int
    phrase: str
    found: WordedFinding

    @classmethod
    def of(cls, stored: StoredTable, refused: Refused, scene: Scene) -> "WordedAttempt":
        phrase = presenter_of(stored.table.game).describe_move(refused.move, scene)
        found = WordedFinding.of(of_refusal(stored.history, refused, scene.names))
        return cls(refused.id, refused.seat, refused.arrived, phrase, found)


def title_of(case: Case, names: Sequence[str]) -> str:
    if case.dispute.seat is None:
        return _("Should the game be annulled?")
    name = names[case.dispute.seat]
    if case.step.only_precedes(case.refusals):
        return _("%(name)s disputes a refused move", name=name)
    if case.step.move:
        return _("%(name)s disputes move %(number)s", name=name, number=case.step.move)
    return _("%(name)s disputes the start of the game", name=name)


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=at)


def time_of_day(at: int) -> str:
    """14:03:07.212, in UTC."""
    return moment(at).time().isoformat("milliseconds")


def offset(ms: int) -> str:
    sign = "+" if ms > 0 else "−" if ms else ""
    return f"{sign}{format_decimal(abs(ms), locale=locale())} ms"
