import random

import msgspec
import pytest

from events.canonical import canonical
from events.facts import ALL
from events.record.verifying import verify_record
from events.refusal import Refusal
from events.table.commands import Start
from events.table.history import History
from events.table.view import Log, view
from tests.support.games import (
    DAWN,
    branch_of,
    eventful_ending,
    eventful_game,
    every_table,
    finished_game,
    moved,
    started,
)
from tests.support.positions import HOURGLASS, seen
from tests.support.records import leaves, record_of, replaced

BALTIC = finished_game("mare-balticum", 3, {"contracts": True})
RING = finished_game("blackrock-city", 3)


def position_of(history, seq):
    table = history.until(seq).table
    return msgspec.json.decode(canonical(table.game.to_branch(table.state)))


def begun(history, position, seats=3, **options):
    table = history.table
    return History.begin("branch", history.seed, table.game, seats, table.options | options, DAWN, position)


def test_a_branch_begins_at_its_parents_position_with_the_undrawn_tiles_shuffled_anew():
    parent, branch = BALTIC.until(100), branch_of(BALTIC, 100)
    assert seen(branch) == seen(parent)
    assert branch.table.state.bag != parent.table.state.bag
    assert sorted(branch.table.state.bag) == sorted(parent.table.state.bag)


def test_a_branch_holds_nothing_of_its_parents_identity_and_hides_its_position_while_it_runs():
    branch = branch_of(BALTIC, 100)
    for secret in (BALTIC.id, BALTIC.seed, BALTIC.table.seed_commitment, "nonce0"):
        assert secret.encode() not in canonical(branch.events)
    assert Log(branch, 0)[0].data["position"] is None
    assert view(branch, None)["branch"]


def test_no_hourglass_runs_at_the_start_of_a_branch():
    turned = moved(started("blackrock-city", 2), 1, HOURGLASS)
    shown = view(branch_of(turned, turned.last.seq), None)
    assert (shown["state"]["hourglass"], shown["deadlines"]["hourglass"]) == (None, None)


def test_a_branch_needs_all_its_seats():
    with pytest.raises(Refusal, match="needs 3 players"):
        branch_of(RING, 20).until(1).after(Start(("", ""), (None, None)), DAWN)


@pytest.mark.parametrize(("game", "seats", "options"), list(every_table()))
def test_every_position_of_a_real_game_is_sound(game, seats, options):
    for seed in range(2 if game == "mare-balticum" else 15):
        for table in eventful_game(game, seats, options, seed).positions[1:-1]:
            parts = table.game.soundness(table.game.to_branch(table.state), seats, table.options)
            assert [part for part, is_sound in parts if not is_sound] == []


@pytest.mark.parametrize(
    ("history", "path", "value", "part"),
    [
        (BALTIC, ("active",), 3, "active"),
        (BALTIC, ("phase",), "over", "phase"),
        (BALTIC, ("round",), 31, "round"),
        (BALTIC, ("time_tiles",), 5, "markets"),
        (BALTIC, ("bag",), [], "bag"),
        (BALTIC, ("contracts",), False, "contracts"),
        (BALTIC, ("sea", "atlantis"), [], "sea"),
        (BALTIC, ("captains", 0, "warehouse"), ["amber"] * 13, "bag"),
        (BALTIC, ("captains", 0, "cutters"), ["arkona", "faro", "hel", "riga", "vyborg"], "cutters"),
        (BALTIC, ("captains", 0, "name"), "Ann", "position"),
        (RING, ("sheriff",), 12, "sheriff"),
        (RING, ("over",), True, "over"),
        (RING, ("hourglass_by",), 1, "position"),
        (RING, ("hourglass_seconds",), None, "hourglass_seconds"),
        (RING, ("gangs", 0, "silver"), 11, "silver"),
        (RING, ("gangs", 0, "home", "healthy"), 10**9, "prisoners"),
    ],
    ids=lambda value: value.table.game.id if isinstance(value, History) else None,
)
def test_an_unsound_position_is_refused_by_its_part(history, path, value, part):
    with pytest.raises(Refusal) as refused:
        begun(history, replaced(position_of(history, 40), path, value))
    assert refused.value.values == {"part": part}


@pytest.mark.parametrize("history", [BALTIC, RING], ids=["baltic", "ring"])
def test_a_position_for_other_seats_is_refused(history):
    with pytest.raises(Refusal, match="not sound"):
        begun(history, position_of(history, 40), seats=4)


@pytest.mark.parametrize(("history", "tries"), [(BALTIC, 600), (RING, 1000)], ids=["baltic", "ring"])
def test_a_damaged_position_is_refused_or_else_plays_to_a_verified_end(history, tries):
    dice, played = random.Random(1), 0
    for _ in range(tries):
        position = position_of(history, dice.randrange(2, history.steps()[-1][0].seq))
        parts = list(leaves(position, branches=True))
        path, old = dice.choice(parts)
        alike = [value for _, value in parts if type(value) is type(old) and value != old]
        value = dice.choice(
            [*alike[:1], *dice.sample(alike, min(3, len(alike))), -1, 0, 6, 99, None, "x", []]
        )
        if value == old:
            continue
        try:
            branch = begun(history, replaced(position, path, value))
        except Refusal:
            continue
        branch = eventful_ending(branch.after(Start(("",) * 3, (None,) * 3), DAWN), dice)
        assert view(branch.until(2), ALL)["state"]
        assert verify_record(record_of(branch)).ok
        played += 1
    assert played > 20
