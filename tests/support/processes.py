"""A look at the processes that a test's own server has started."""

from contextlib import suppress

import psutil


def descendants(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def children_named(server, words):
    """The supervisor's living children whose command line holds `words`."""
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            if words in " ".join(child.cmdline()) and is_alive(child):
                found.append(child)
    return found
