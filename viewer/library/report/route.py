"""The order of a report's stops. As in a chess book, a variation follows the move that it replaces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import msgspec

from events.bots.analysis import Judgement
from events.canonical import Json
from events.table.history import History
from events.table.variation import for_variation, played
from service.review.variations.tree import Line, Tree
from service.review.variations.variation import Variation
from viewer.audit import Evidence
from viewer.library.report.links import published_links
from viewer.library.report.material import Material
from viewer.library.report.stops import (
    Need,
    Shown,
    Stop,
    move_stop,
    scene_of,
    with_question,
    with_turning_point,
)
from viewer.render.language import _
from viewer.render.note_text import GameLinks
from viewer.studio.notes import author_of, html_of

LINKED = 200
"""The most positions that get a stop only because a note links to them."""


def links_of(material: Material) -> tuple[GameLinks, set[int]]:
    """Links to a report's stops, and the numbers of the game's moves that its notes link to."""
    numbers: set[int] = set()
    positions = {position for one in material.variations for position in _read(one).positions}

    def address(number: int, line: str) -> str:
        if line in positions:
            return f"#line-{line}"
        if len(numbers) < LINKED:
            numbers.add(number)
        return f"#move-{number}" if number in numbers else "#stop-0"

    links = published_links(material.stored, address)
    for note in (*material.notes, *(note for line in material.variations for note in line["annotations"])):
        html_of(note, links)
    return links, numbers


def route(
    material: Material, evidence: Mapping[str, Evidence], points: Sequence[Judgement], linked: Set[int]
) -> Iterator[Shown]:
    """`evidence` is by the dispute's id."""
    history, names = material.stored.history, material.stored.roster.names
    ends = {event.step: event.seq for event in history.events}
    deal = history.deal.step if history.table.nonces else 1

    def step_of(seq: int) -> int:
        """As in the replay, what came before the deal is shown with it."""
        return max(history.events[seq - 1].step, deal)

    notes, cases, lines = defaultdict(list), defaultdict(list), defaultdict(list)
    for note in material.notes:
        notes[step_of(note["seq"])].append(note)
    for case in material.cases:
        cases[step_of(case.dispute.seq)].append((case, evidence[case.dispute.id]))
    written = {one["id"]: one for one in material.variations}
    for line in Tree(map(_read, written.values())).lines.values():
        if not line.parent:
            lines[step_of(line.variation.seq) + 1].append(line)
    turning = {step_of(point.seq): point for point in points}
    needed, undone = {*notes, *cases, *turning}, history.undone_steps()
    remarked = needed | {deal + number for number in linked}

    for step in sorted({*remarked, *lines}):
        if step in remarked:
            stop, scene = move_stop(after := history.until(ends[step]), names, notes[step])
            need, anchor = Need.ALWAYS if step in needed else Need.IF_ROOM, f"move-{step - deal}"
            shown = replace(stop, cases=cases[step], undone=step in undone, need=need, anchor=anchor), scene
            if point := turning.get(step):
                shown = with_turning_point(shown, history, point)
            yield from with_question(shown, after)
        waiting = [(line, 1) for line in reversed(lines[step])]
        while waiting:
            line, depth = waiting.pop()
            yield from _variation(history, names, line, depth, written)
            waiting += [(fork, depth + 1) for fork in reversed(line.forks)]
    if history.table.nonces and (history.last.step not in needed or lines[history.last.step]):
        yield Stop("final", _("The final position"), ""), scene_of(history, names)


def _variation(
    game: History, names: Sequence[str], line: Line, depth: int, written: Mapping[str, Json]
) -> Iterator[Shown]:
    moves, own = line.variation.moves, written[line.variation.id]
    history = for_variation(game.until(line.variation.seq))
    for ply in moves[: line.shared]:
        history = played(history, ply)
    title, number = _title(own), history.move_number(history.last.seq) + 1
    if line.parent:
        other = _title(written[line.parent.variation.id])
        story = _("Instead of move %(number)s in “%(title)s”.", number=number, title=other)
    else:
        story = _("Instead of the game’s move %(number)s.", number=number)
    author = {"seat": own["seat"], "author": author_of(own)}
    opening = Stop("variation", title, story, Need.IF_ROOM, variation=title, depth=depth, author=author)
    yield opening, scene_of(history, names)

    notes = defaultdict(list)
    for note in own["annotations"]:
        notes[note["ply"]].append(note)
    for count, ply in enumerate(moves[line.shared :], line.shared + 1):
        stop, scene = move_stop(history := played(history, ply), names, notes[count])
        need = Need.ALWAYS if stop.notes else Need.IF_ROOM if count == len(moves) else Need.TO_STEP
        anchor = f"line-{line.variation.positions[count - 1]}"
        stop = replace(stop, need=need, variation=title, depth=depth, anchor=anchor)
        yield from with_question((stop, scene), history)


def _read(variation: Json) -> Variation:
    return msgspec.convert(variation | {"holder": ""}, Variation)


def _title(variation: Json) -> str:
    title: str = variation["title"] or _("What if?")
    return title
