"""Fixtures live in tests/support/, one module to a topic."""

pytest_plugins = [
    "tests.support.servers",
    "tests.support.api",
    "tests.support.browser",
    "tests.support.library",
]
