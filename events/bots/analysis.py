"""A second opinion on a game. Each decision is judged by what its player could know at the time."""

from collections.abc import Callable, Iterable, Sequence
from math import exp, sqrt
from random import Random

import msgspec

from events.bots.brain import Candidate
from events.bots.luck import Standing, standings
from events.bots.registry import BRAINS, evaluator_at
from events.canonical import Json
from events.chain import Event
from events.table.history import History
from events.table.reducer import kind_of
from events.table.state import Table
from events.table.view import Log, view

__all__ = ["Candidate", "Judgement", "Player", "Standing"]

VERSION = 3
"""Goes up with any change to the networks or the search. What an earlier version stored is made again."""
MISTAKE = 0.02
"""A smaller loss of chance is within the network's own error."""
MOST_TURNING_POINTS = 6
POINT = 0.02
"""In the accuracy, a point counts as so much chance. Otherwise every move of a lost game would be perfect."""
FORGIVENESS = 0.2
"""A decision that loses so much has an accuracy of 100/e."""

Decision = tuple[Event, ...]
"""The first events of the moves that one seat made at one go: a bid, a token or a whole turn."""


class Judgement(msgspec.Struct, frozen=True):
    seq: int
    """The decision's costliest move. It was made in the position `history.until(seq - 1)`."""
    seat: int
    played: Json
    preferred: Json
    """The played move itself, if nothing was lost."""
    lost: float
    """What the whole decision lost, in points of lead over the average rival."""
    noise: float
    """How far off that may be."""
    lost_chance: float
    win: float
    """The chance of winning after the best decision."""
    began: int
    """The decision's first move."""
    moves: tuple[Json, ...]
    line: tuple[Json, ...]
    """The best decision in place of `moves`, or the same."""

    @property
    def is_mistake(self) -> bool:
        return self.lost_chance >= MISTAKE


class Player(msgspec.Struct, frozen=True):
    """A seat's share of the win, in four parts that add up to it."""

    seat: int
    start: float
    luck: float
    own: float
    rivals: float
    accuracy: float
    luck_spread: float
    """The standard deviation of the luck that this game's draws could have given."""


def chances(table: Table) -> tuple[float, ...]:
    """Each seat's chance of winning, with everything face up but the order of the bag."""
    return () if table.state is None else tuple(evaluator_at(table).values([table.state]).win[0].tolist())


def candidates(
    history: History,
    seat: int,
    keep_thinking: Callable[[], bool] = lambda: True,
    effort: float = 1,
    also: Sequence[Json] = (),
    seed: int = 0,
) -> list[Candidate]:
    """Every move of a seat that the table is waiting for, best first, by what that seat knows.

    The guesses are seeded alike everywhere. A seed from the chain would depend on rivals' secrets.
    """
    guess = BRAINS[history.table.game.id].imagine(view(history, seat), Log(history, seat))
    found = evaluator_at(history.table).search(guess, seat, Random(seed), effort, keep_thinking, also)
    shown = (Candidate(c.move, round(c.win, 3), round(c.score, 2), round(c.lead, 2), c.line) for c in found)
    return sorted(shown, key=lambda candidate: -candidate.win)


def at_a_glance(table: Table, seat: int) -> Json:
    """The move that looks best face up, with no search."""
    return dict(evaluator_at(table).at_a_glance(table.state, seat, Random(0), carelessness=0))


def decisions(history: History) -> list[Decision]:
    """Those that were a choice and were finished, in the order of play, less the moves taken back."""
    game = history.table.game
    undone = {event.data["step"] for event in history.events if event.type == "ActionUndone"}
    made: dict[tuple[int, int], list[Event]] = {}
    opened = 0
    for event in history.events:
        is_move = "move" in event.data and event.step not in undone
        if is_move and event.seat is not None and event.seat in _before(history, event).waiting_for:
            made.setdefault((opened, event.seat), []).append(event)
        if (kind := kind_of(game, event.type)) and kind.opens_decision:
            opened = event.seq
    unfinished = {(opened, seat) for seat in game.waiting_for(history.table.state)} if made else set()
    return [
        tuple(events)
        for (opened, seat), events in made.items()
        if (opened, seat) not in unfinished and any(len(_before(history, e).legal(seat)) > 1 for e in events)
    ]


def judge(history: History, decision: Decision, effort: float = 1, seed: int = 0) -> Judgement:
    seat, moves = decision[0].seat, tuple(event.data["move"] for event in decision)
    assert seat is not None

    def best_and_played(made: int) -> tuple[Candidate, Candidate]:
        before = history.until(decision[made].seq - 1)
        found = candidates(before, seat, effort=effort, also=moves[made:], seed=seed)
        return found[0], next(candidate for candidate in found if candidate.line == moves[made:])

    best, played = best_and_played(0)
    if (best.win, best.lead) <= (played.win, played.lead):
        best = played
    lost_chance = round(best.win - played.win, 3)
    worst = next((at for at, move in enumerate(moves) if move != best.line[at]), 0)
    preferred = best.line[worst]
    if lost_chance >= MISTAKE and worst + 1 < len(moves):
        # The turn may still have been saved after it parted from the best one, as by another order.
        bests = [best, *(best_and_played(made)[0] for made in range(worst + 1, len(moves))), played]
        costs = [
            (before.win - after.win, made, preferred if made == worst else before.move)
            for made, before, after in zip(range(worst, len(moves)), bests, bests[1:], strict=False)
        ]
        _, worst, preferred = max(cost for cost in costs if cost[2] != moves[cost[1]])
    return Judgement(
        seq=decision[worst].seq,
        seat=seat,
        played=moves[worst],
        preferred=preferred,
        lost=round(max(0.0, best.lead - played.lead), 2),
        noise=evaluator_at(history.table).noise,
        lost_chance=lost_chance,
        win=best.win,
        began=decision[0].seq,
        moves=moves,
        line=best.line,
    )


def turning_points(judgements: Iterable[Judgement]) -> list[Judgement]:
    """The few mistakes that cost most, in the order of play."""
    mistakes = sorted((one for one in judgements if one.is_mistake), key=lambda one: -one.lost_chance)
    return sorted(mistakes[:MOST_TURNING_POINTS], key=lambda mistake: mistake.seq)


def own_decisions(history: History) -> list[Decision]:
    """Less those that a bot made for a person. A bot's own seat keeps all of its."""
    made = decisions(history)
    people = {decision[0].seat for decision in made if decision[0].data["by"] == "player"}
    return [one for one in made if one[0].seat not in people or one[-1].data["by"] == "player"]


def summed_up(history: History, judgements: Sequence[Judgement]) -> tuple[list[Standing], list[Player]]:
    """The chances from the deal to the end, and what made each seat's."""
    course, variances = standings(history)
    players, counted = [], {decision[0].seq for decision in own_decisions(history)}
    for seat, (start, end) in enumerate(zip(course[0].win, course[-1].win, strict=True)):
        made = [judgement for judgement in judgements if judgement.seat == seat]
        luck = round(sum(standing.luck[seat] for standing in course), 4)
        own = round(0 - sum(judgement.lost_chance for judgement in made), 4)
        losses = (one.lost_chance + POINT * one.lost for one in made if one.began in counted)
        marks = [exp(-loss / FORGIVENESS) for loss in losses] or [1.0]
        rivals, accuracy = round(end - start - luck - own, 4), round(100 * sum(marks) / len(marks), 1)
        players.append(Player(seat, start, luck, own, rivals, accuracy, round(sqrt(variances[seat]), 4)))
    return course, players


def _before(history: History, event: Event) -> Table:
    return history.positions[event.step - 2]
