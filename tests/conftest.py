"""Fixtures live in tests/support/, one module to a topic."""

import gc

pytest_plugins = [
    "tests.support.servers",
    "tests.support.api",
    "tests.support.browser",
    "tests.support.library",
    "tests.support.seating",
]

SLOW_FOLDERS = ("tests/browser/", "tests/faults/", "tests/fuzz/", "tests/events/bots/")
# These play whole games through pages, start processes or wait for real clocks.
SLOW_FILES = (
    "tests/service/api/test_live.py",
    "tests/service/api/test_outside_bot.py",
    "tests/service/library/test_commands.py",
    "tests/service/library/test_samples.py",
    "tests/service/ops/test_serve.py",
    "tests/service/ops/test_web_processes.py",
    "tests/service/ops/upkeep/test_many_tables.py",
    "tests/service/play/test_turn_clocks.py",
    "tests/viewer/games/blackrock_city/test_whole_games.py",
    "tests/viewer/studio/test_replay.py",
    "tests/viewer/table/test_live_pages.py",
    "tests/viewer/table/test_vanishing.py",
)
SLOW_FIXTURES = {"browser", "public", "plain", "start_server"}


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW_FOLDERS + SLOW_FILES) or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    # The test tools are a large heap, which the collector would otherwise walk all through the run.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
