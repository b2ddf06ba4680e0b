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
SLOW_FIXTURES = {"browser", "public", "plain", "start_server"}


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW_FOLDERS) or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    # The test tools are a large heap, which the collector would otherwise walk all through the run.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
