"""Making moves on the replay board. Each goes on with a variation, forks one, or begins one."""

from collections.abc import Sequence

from events.errors import Conflict
from events.people.caller import Caller
from events.refusal import N_
from events.table.history import History
from events.table.variation import Ply, for_variation
from service.context import Context
from service.model.stored_table import StoredTable
from service.review.variations import writing
from service.review.variations.folding import folded, start_of
from service.review.variations.tree import Node, Tree
from service.review.variations.variation import VARIATIONS, Variation, no_such_variation

Place = tuple[int, str]
"""The game's position, and the id of one in a variation from there, or ""."""


def variations_for(ctx: Context, stored: StoredTable, caller: Caller) -> list[Variation]:
    return VARIATIONS.visible(ctx, stored, caller) if stored.table.has_ended else []


def tree_for(ctx: Context, stored: StoredTable, caller: Caller, seq: int | None = None) -> Tree:
    """The variations that the caller may see, from one position, or from all."""
    return tree_of(variations_for(ctx, stored, caller), seq)


def tree_of(variations: Sequence[Variation], seq: int | None = None) -> Tree:
    return Tree(line for line in variations if seq in (None, line.seq))


def node_at(ctx: Context, stored: StoredTable, caller: Caller, place: Place) -> Node | None:
    """None on the game's own line."""
    seq, line = place
    node = tree_for(ctx, stored, caller, start_of(stored, seq)).node(line) if line else None
    if line and not node:
        raise no_such_variation()
    return node


def position_at(stored: StoredTable, seq: int, node: Node | None) -> History:
    """The position, prepared for a variation's next move."""
    if node:
        return folded(stored, node.variation, node.ply)
    return for_variation(stored.history.until(start_of(stored, seq)))


def play(
    ctx: Context,
    stored: StoredTable,
    caller: Caller,
    seat: int | None,
    place: Place,
    moves: Sequence[Ply],
) -> Place:
    """Where the moves lead. They are private, unless they go on from the end of the caller's shared line.

    What the game or a variation has already is not added, so a repeat is safe.
    """
    node, seq = node_at(ctx, stored, caller, place), start_of(stored, place[0])
    if not node:
        seq, moves = _along_the_game(stored.history, seq, moves)
        if not moves:
            return seq, ""
    before = node.variation.moves[: node.ply] if node else ()
    new = writing.begun(ctx, stored, caller, seat, seq, (*before, *moves), private=True)

    def decide(lines: list[Variation]) -> writing.Swap:
        if _is_among(new, lines):
            return None, None
        for line in (line for line in lines if line.seq == seq):
            leads_there = line.moves == new.moves[: len(line.moves)] and len(line.moves) >= len(before)
            if (
                leads_there
                and line.may_edit(caller, stored.roster)
                and (line.private or line.moves == before)
            ):
                return line, line.edited(caller, ctx.clock.now(), moves=new.moves)
        return None, new

    writing.store(ctx, stored, caller, decide)
    return seq, new.positions[-1]


def take_back(ctx: Context, stored: StoredTable, caller: Caller, place: Place, version: str) -> Place:
    """That move, and those after it. Notes on them are kept, and show where the variation began."""
    node = node_at(ctx, stored, caller, place)
    if not node:
        raise no_such_variation()

    def decide(lines: list[Variation]) -> writing.Swap:
        line = writing.editable(stored, caller, writing.find(lines, node.variation.id))
        if line.version != version or line != node.variation:
            raise Conflict(N_("This variation was changed somewhere else. Look at it, and try again."))
        if node.ply == node.line.shared + 1:
            return line, None
        return line, line.edited(caller, ctx.clock.now(), moves=line.moves[: node.ply - 1])

    writing.store(ctx, stored, caller, decide)
    return node.variation.seq, node.before


def _is_among(new: Variation, lines: Sequence[Variation]) -> bool:
    return any(line.seq == new.seq and new.positions[-1] in line.positions for line in lines)


def _along_the_game(history: History, seq: int, moves: Sequence[Ply]) -> tuple[int, Sequence[Ply]]:
    while moves and seq < history.last.seq:
        made = history.events[seq]
        if (made.seat, made.data.get("move")) != (moves[0].seat, moves[0].move):
            break
        seq, moves = history.until(seq + 1).last.seq, moves[1:]
    return seq, moves
