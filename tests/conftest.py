"""Fixtures live in tests/support/, one module to a topic."""

import gc

pytest_plugins = [
    "tests.support.servers",
    "tests.support.api",
    "tests.support.browser",
    "tests.support.library",
]


def pytest_collection_finish():
    # The test tools are a large heap, which the collector would otherwise walk all through the run.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
