import sys
from itertools import pairwise

import pytest

from service.ops.hosting.child import Child, python_child, stop_all
from service.ops.hosting.supervisor import STEADY_SECONDS, Watch
from service.version import VERSION
from tests.support.servers import wait_until


class Crasher:
    """A child that is dead whenever it is looked at, on a clock that the test turns."""

    name, fate, is_running, was_killed, before_restart = "The crasher", "stopped", False, False, None

    def __init__(self):
        self.now = self.started_at = 0
        self.starts = []

    def start(self):
        self.started_at = self.now
        self.starts.append(self.now)

    def kill(self):
        pass


def test_a_child_that_keeps_dying_is_started_ever_more_slowly_until_it_has_been_steady():
    child = Crasher()
    watch = Watch(child)
    while len(child.starts) < 8:
        watch.look(child.now)
        child.now += 0.25
    # Each death is seen one look after the start before it.
    pauses = [later - earlier - 0.25 for earlier, later in pairwise(child.starts)]
    assert pauses == [0.25, 0.5, 1, 2, 4, 8, 8]

    child.now += STEADY_SECONDS
    watch.look(child.now)
    assert child.starts[-1] == child.now


def test_a_child_that_is_killed_over_and_over_is_never_kept_waiting():
    child = Crasher()
    child.was_killed, watch = True, Watch(child)
    while len(child.starts) < 5:
        watch.look(child.now)
        child.now += 0.25
    assert {later - earlier - 0.25 for earlier, later in pairwise(child.starts)} == {0.25}


def test_a_child_that_will_not_stop_is_killed(tmp_path):
    program = (
        "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); print(flush=True); signal.pause()"
    )
    child = Child("The mule", [sys.executable, "-c", program], log=tmp_path / "log")
    child.start()
    wait_until((tmp_path / "log").read_text)
    stop_all([child], grace_seconds=0.05)
    assert child.fate == "was killed by signal 9"


@pytest.mark.parametrize("name", ["service", "click"])
def test_a_module_in_the_working_directory_does_not_replace_ours(tmp_path, monkeypatch, capfd, name):
    (tmp_path / f"{name}.py").write_text("raise SystemExit('not ours')")
    monkeypatch.chdir(tmp_path)
    child = python_child("The child", ["service.cli", "--version"], {})
    child.start()
    wait_until(lambda: not child.is_running)
    child.kill()
    assert capfd.readouterr().out == f"timeglas {VERSION}\n"
