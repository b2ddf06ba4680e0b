"""Fixtures live in tests/support/, one module to a topic."""

import gc
import os

import pytest

pytest_plugins = [
    "tests.support.servers",
    "tests.support.api",
    "tests.support.browser",
    "tests.support.library",
    "tests.support.seating",
]

SLOW_FOLDERS = ("tests/browser/", "tests/faults/", "tests/fuzz/", "tests/events/bots/")
SLOW_FIXTURES = {"browser", "public", "plain", "start_server"}


@pytest.fixture(scope="session", autouse=True)
def _no_real_data_folder(tmp_path_factory):
    """Every command reads the settings in the default data folder, and may keep backups there."""
    os.environ["TIMEGLAS_DATA_DIR"] = str(tmp_path_factory.mktemp("default-data"))


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW_FOLDERS) or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    # The test tools are a large heap, which the collector would otherwise walk all through the run.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
