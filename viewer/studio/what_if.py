"""“What if?”: the replay board as one to make moves on, and the card for the variation shown."""

from dataclasses import dataclass

from marshmallow import Schema

from events.facts import ALL
from events.table.history import History
from events.table.view import Log, view
from service.review.guests import may_write
from service.review.variations.playing import position_at
from viewer.games.scene import Scene
from viewer.http.forms import Hint, query, text
from viewer.studio.review import Panel, Review
from viewer.studio.variations import Heading

PICKS_LENGTH = 1000


class Trying(Schema):
    is_on = text(data_key="what_if")
    mover = Hint()
    picks = text()


@dataclass(frozen=True)
class Turn:
    history: History
    seat: int
    able: list[int]
    """All the seats that have a move to make, the one shown among them."""


def turn_of(review: Review) -> Turn | None:
    """None unless the board takes moves."""
    stored, asked = review.stored, query(Trying)
    if not (asked["is_on"] and stored.table.has_ended and may_write(stored.roster, review.caller)):
        return None
    history = position_at(stored, review.at, review.node)
    table = history.table
    if not table.waiting_for:
        return None
    able = [seat for seat in range(len(table.nonces)) if table.legal(seat)]
    return Turn(history, asked["mover"] if asked["mover"] in able else table.waiting_for[0], able)


def scene_of(review: Review) -> Scene:
    """Whoever moves needs their own secrets, so the board is theirs unless everything is face up."""
    turn = turn_of(review)
    if not turn:
        return review.scene
    history, eyes = turn.history, review.eyes if review.eyes == ALL else turn.seat
    seen = view(history, turn.seat) | {"state": view(history, eyes)["state"]}
    return Scene(
        history.table.game, seen, Log(history, eyes), review.scene.names, playable=True, picks=picks()
    )


def picks() -> tuple[str, ...]:
    return tuple(query(Trying)["picks"][:PICKS_LENGTH].split())


def panel(review: Review) -> Panel | None:
    node, turn = review.node, turn_of(review)
    if not (node or (query(Trying)["is_on"] and review.stored.table.has_ended)):
        return None
    caller, roster = review.caller, review.stored.roster
    line = node and node.variation
    from_here = node.variation.positions[node.ply - 1 :] if node else ()
    context = {
        "turn": turn,
        "heading": node and Heading.of(review, node.line),
        "notes_from_here": sum(note.position in from_here for note in review.notes),
        "may_edit": line and line.may_edit(caller, roster) and may_write(roster, caller),
        "may_remove": line and line.may_remove(caller, roster),
    }
    return Panel("studio/variation.html", context)
