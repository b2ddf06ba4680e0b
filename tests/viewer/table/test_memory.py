"""Looking at games does not keep them in memory."""

import gc
import weakref

import pytest

from events.games import GAMES
from tests.support.games import finished_game
from tests.support.studio import stored, text_of, visitor
from viewer.games.boards import board_of
from viewer.games.scene import Scene
from viewer.table.snapshot import ENDED_TABLES, snapshot_of


@pytest.mark.parametrize("game", GAMES)
def test_a_scene_and_its_board_are_freed_without_the_collector(game):
    scene = Scene.of(finished_game(game, 3), None, ("Ann", "Bo", "Cy"))
    board = weakref.ref(board_of(scene))
    gc.disable()
    try:
        del scene
        assert board() is None
    finally:
        gc.enable()


def test_only_the_last_few_ended_tables_keep_a_snapshot(ctx, api, app):
    history, snapshots = finished_game("blackrock-city", 2), []
    for _ in range(ENDED_TABLES + 4):
        table = stored(ctx, api, history)
        text_of(visitor(app).get(table.path))
        snapshots.append(weakref.ref(snapshot_of(ctx, ctx.store.load(table.id))))
    gc.collect()
    assert [snapshot() for snapshot in snapshots[:4]] == [None] * 4
    assert snapshots[-1]()
