"""A second opinion on a game. Each move is judged by what its player could know at the time."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

import msgspec

from events.bots.futures import Futures
from events.bots.search import best_move, heat, mean_and_error
from events.canonical import Json
from events.chain import Event
from events.table import view as views
from events.table.history import History

SEARCH_WORK = 1600
"""How many moves are imagined in looking for a better move."""
TRIALS = 160
"""The most futures in which that move is then compared with the one played."""
FEWEST_TRIALS = 12
MOST_TURNING_POINTS = 6


class Judgement(msgspec.Struct, frozen=True):
    seq: int
    """The first event of the move's step. The position that was judged is `history.until(seq - 1)`."""
    seat: int
    played: Json
    preferred: Json
    """The played move itself, if none was found to be better."""
    lost: float
    """An estimate, in points."""
    noise: float
    """How far off that estimate may be."""

    @property
    def is_mistake(self) -> bool:
        return self.lost > self.noise


class Advice(msgspec.Struct, frozen=True):
    seat: int
    move: Json


def advise(view: Json, log: Sequence[Event], dice: Random, keep_thinking: Callable[[], bool]) -> Advice:
    """What the strong bot would play. The view is that of a seat which the table is waiting for."""
    futures = Futures(view, log, dice)
    return Advice(futures.seat, best_move(futures, keep_thinking))


def moves_to_judge(history: History) -> list[int]:
    """The `seq` of each move that was a choice, made in turn and not taken back."""
    undone = {event.data["step"] for event in history.events if event.type == "ActionUndone"}
    return [event.seq for event in history.events if event.step not in undone and _is_choice(history, event)]


def judge(
    history: History, seq: int, dice: Random, keep_thinking: Callable[[], bool], effort: float = 1
) -> Judgement | None:
    """None if no choice was made at `seq`, or if thinking was stopped before there was an estimate."""
    if not 1 <= seq <= len(history.events) or not _is_choice(history, event := history.events[seq - 1]):
        return None
    before, played = history.until(seq - 1), event.data["move"]
    futures = Futures(views.view(before, event.seat), views.Log(before, event.seat), dice)
    preferred = best_move(futures, keep_thinking, round(SEARCH_WORK * effort))
    if preferred == played:
        return Judgement(seq, futures.seat, played, played, 0.0, futures.brain.blind_spot)

    # New futures: those that picked the preferred move would flatter it.
    gaps = _compare(futures, preferred, played, keep_thinking, max(FEWEST_TRIALS, round(TRIALS * effort)))
    if len(gaps) < FEWEST_TRIALS:
        return None
    gap, error = mean_and_error(gaps)
    lost, noise = max(0.0, round(gap, 2)), round(futures.brain.blind_spot + 2 * error, 2)
    return Judgement(seq, futures.seat, played, preferred if lost else played, lost, noise)


def turning_points(judgements: Iterable[Judgement | None]) -> list[Judgement]:
    """The few mistakes that surely cost most, in the order of play."""
    mistakes = [judgement for judgement in judgements if judgement and judgement.is_mistake]
    mistakes.sort(key=lambda mistake: mistake.noise - mistake.lost)
    return sorted(mistakes[:MOST_TURNING_POINTS], key=lambda mistake: mistake.seq)


def _is_choice(history: History, event: Event) -> bool:
    if "move" not in event.data or event.seat is None:
        return False
    table = history.positions[event.step - 2]
    return event.seat in table.waiting_for and len(table.legal(event.seat)) > 1


def _compare(
    futures: Futures, preferred: Json, played: Json, keep_thinking: Callable[[], bool], trials: int
) -> list[float]:
    """How much better the preferred move does, future by future. It gives up on a gap too small to report."""
    gaps: list[float] = []
    while len(gaps) < trials and (results := heat(futures, (preferred, played), keep_thinking)):
        gaps.append(results[0] - results[1])
        if len(gaps) % FEWEST_TRIALS == 0:
            gap, error = mean_and_error(gaps)
            if gap + error < 1.5 * futures.brain.blind_spot:
                break
    return gaps
