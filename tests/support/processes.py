"""A look at the processes that a test's own server has started."""

from contextlib import contextmanager, suppress

import psutil


def descendants(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def children_named(server, words):
    """The supervisor's living children whose command line holds `words`.

    For the workers' parent, it gives the workers.
    """
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            if words in (line := " ".join(child.cmdline())):
                found += filter(is_alive, child.children() if "worker_processes" in line else [child])
    return found


def serving(server):
    """The process that answers requests, which is gunicorn's child."""
    [master] = children_named(server, "web_process")
    [worker] = master.children()
    return worker


@contextmanager
def suspended(*processes):
    """One that has just ended by itself, as Redis's rewriting child does, is passed over."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()
