"""Times and findings as a page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from babel.numbers import format_decimal

from service.attestations import Refused
from service.disputes import Case
from service.disputes.findings import Finding, of_refusal
from service.sitting import Sitting
from viewer.games import PRESENTERS
from viewer.language import _, gettext, locale
from viewer.scene import Scene


@dataclass(frozen=True)
class Found:
    kind: str
    headline: str
    details: list[str]

    @classmethod
    def of(cls, finding: Finding) -> "Found":
        details = [detail.text(gettext) for detail in finding.details]
        return cls(finding.kind, finding.headline.text(gettext), details)


@dataclass(frozen=True)
class Tried:
    """A refused move, in words."""

    id: str
    seat: int
    arrived: int
    phrase: str
    found: Found

    @classmethod
    def of(cls, sitting: Sitting, refused: Refused, scene: Scene) -> "Tried":
        phrase = PRESENTERS[sitting.table.game.id].describe_move(refused.move, scene)
        found = Found.of(of_refusal(sitting.history, refused, scene.names))
        return cls(refused.id, refused.seat, refused.arrived, phrase, found)


def title_of(case: Case, names: Sequence[str]) -> str:
    if case.dispute.seat is None:
        return _("Should the game be annulled?")
    return _("%(name)s disputes event %(seq)s", name=names[case.dispute.seat], seq=case.dispute.seq)


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=at)


def time_of_day(at: int) -> str:
    """14:03:07.212, in UTC."""
    return moment(at).time().isoformat("milliseconds")


def offset(ms: int) -> str:
    sign = "+" if ms > 0 else "−" if ms else ""
    return f"{sign}{format_decimal(abs(ms), locale=locale())} ms"
