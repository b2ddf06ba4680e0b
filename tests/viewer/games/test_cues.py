"""What a step does on the board, and the stages of the final count."""

import json
import re
from html import unescape

import pytest

from tests.support.api import NAMES
from tests.support.games import finished_game
from viewer.games import PRESENTERS
from viewer.games.boards import cues
from viewer.games.scene import Scene

GAMES = [("mare-balticum", {"contracts": True, "shifting_demand": True}), ("blackrock-city", {})]


def cues_of(history, eyes):
    return json.loads(unescape(re.search('"(.*)"', cues(Scene.of(history, eyes, NAMES[:3])))[1]))


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_every_seat_gets_a_spectators_cues_so_no_motion_or_sound_tells_a_secret(game, options):
    history, verbs = finished_game(game, 3, options), set()
    for step in history.steps()[1:]:
        position = history.until(step[-1].seq)
        before, after, listed = cues_of(position, None)
        assert (before, after) == (step[0].seq - 1, step[-1].seq)
        assert cues_of(position, step[0].seat or 0)[2] == listed
        assert all(0 <= at <= 8000 for _, at, *_ in listed)
        verbs |= {verb for verb, *_ in listed}
    assert verbs >= {"fly", "show", "sound", "announce", "swell"}


@pytest.mark.parametrize(("game", "options"), GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_the_stages_of_the_count_add_up_to_the_result(game, options, seed):
    scene = Scene.of(finished_game(game, 3, options, seed), None, NAMES[:3])
    points = (stage.points for stage in PRESENTERS[game, 1].stages(scene))
    assert [*map(sum, zip(*points, strict=True))] == scene.view["result"]["scores"]
