"""A game's branches and a branch's original, as pages show them."""

from collections.abc import Iterator
from dataclasses import dataclass

from events.people.caller import Caller
from service.http.context import current
from service.model.stored_table import StoredTable
from service.review import branches
from viewer.render.language import _, listed
from viewer.studio.review import Landmark, Review


@dataclass(frozen=True)
class Fork:
    """The table at the other end of a link, and the original's position at which they part."""

    stored: StoredTable
    seq: int
    number: int


def seat_labels() -> list[str]:
    """A branch holds none of the original's names, so that erasing one leaves no copy."""
    return [_("Red"), _("Yellow"), _("Green"), _("Purple"), _("White")]


def original_of(branch: StoredTable, caller: Caller) -> Fork | None:
    origin, original = branch.roster.origin, branches.original_of(current(), branch, caller)
    if not (origin and original and origin.seq <= original.history.last.seq):
        return None
    return Fork(original, origin.seq, original.history.move_number(origin.seq))


def branches_of(original: StoredTable, caller: Caller) -> list[Fork]:
    return [
        Fork(branch, origin.seq, original.history.move_number(origin.seq))
        for origin, branch in branches.branches(current(), original, caller)
        if origin.seq <= original.history.last.seq
    ]


def landmarks(review: Review) -> Iterator[Landmark]:
    for fork in branches_of(review.stored, review.caller):
        roster = fork.stored.roster
        alone = roster.kind == "solo" or not roster.players
        label = _("A branch") if alone else _("A branch: %(names)s", names=listed(roster.names))
        yield Landmark(fork.seq, "branch", label)
