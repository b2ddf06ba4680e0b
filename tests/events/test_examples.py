import json
from pathlib import Path

import pytest

from events.table.view import view
from tests.support.games import expired, moved, started

EXAMPLES = sorted((Path(__file__).parent / "examples").glob("*.jsonl"))


def test_all_worked_games_are_present():
    assert len(EXAMPLES) == 8


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_worked_game_replays_step_by_step(path):
    set_up, *steps, ending = map(json.loads, path.read_text().splitlines())
    history = started(set_up["game"], set_up["seats"], set_up["options"], set_up["seed"], set_up["nonces"])
    assert view(history, 0)["state"] == set_up["state"]
    for number, step in enumerate(steps, 2):
        if "move" in step:
            assert len(view(history, step["seat"])["legal"]) == step["legal_count"], f"line {number}"
            history = moved(history, step["seat"], step["move"])
        else:
            history = expired(history)
        if "state" in step:
            assert view(history, 0)["state"] == step["state"], f"line {number}"
    assert view(history, 0)["result"] == ending["result"]
