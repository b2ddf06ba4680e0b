"""Frames while steps and endings play out, at a phone's size with the CPU slowed four times.

A frame's cost is the CPU time of its task on the page's main thread, which leaves out the time that it
waited for a core. The frame that draws an update is reported apart, with motion and without.
"""

import json
import random
from contextlib import contextmanager

from tests.benchmarks.measuring import fresh_server, percentile
from tests.benchmarks.pages import chromium
from tests.support.api import Api
from tests.support.browser import Device
from tests.support.games import random_move

SLOWED = 4
MOVES = {"mare-balticum": 40, "blackrock-city": 10}
MARK_UPDATES = """() => {
  console.timeStamp("begun");
  document.addEventListener("drawn", () => console.timeStamp("drawn"));
}"""
IS_STILL = """() => !document.querySelector("dialog.reveal")
  && !document.getAnimations().some((one) => one.constructor === Animation)"""


def costs(events):
    """The ms of each frame of motion, and of each update together with the frame that draws it."""
    thread = next((one["pid"], one["tid"]) for one in events if one["name"] == "TimeStamp")
    own = sorted((one for one in events if (one["pid"], one["tid"]) == thread), key=lambda one: one["ts"])
    frames, updates, task, swap = [], [], 0, None
    for event in own:
        if event["name"] == "RunTask":
            task = event.get("tdur", 0) / 1000
        elif event["name"] == "TimeStamp" and event["args"]["data"]["message"] == "drawn":
            swap = (swap or 0) + task
        elif event["name"] == "Commit" and swap is not None:
            updates.append(swap + task)
            swap = None
        elif event["name"] == "Commit":
            frames.append(task)
    return frames, updates


@contextmanager
def measured(name, tab):
    browser = tab.device.context.browser
    tab.device.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    browser.start_tracing(
        page=tab.page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    tab.page.evaluate(MARK_UPDATES)
    yield
    frames, updates = (
        sorted(each or [0]) for each in costs(json.loads(browser.stop_tracing())["traceEvents"])
    )
    print(
        f"{name}: {len(frames)} frames, median {percentile(frames, 0.5):.0f} ms, "
        f"longest {frames[-1]:.0f} ms, {sum(ms > 50 for ms in frames)} over 50 ms; "
        f"an update, median {percentile(updates, 0.5):.0f} ms",
        flush=True,
    )


def measure(server, browser, game, reduced_motion):
    table, dice = Api(server.url).table(game, 3), random.Random(0)
    device = Device(browser, server.url, "touch", reduced_motion=reduced_motion)
    tab = device.sit(table, 0)
    tab.page.locator("#ask").tap()
    with measured(f"{game}, motion {reduced_motion}", tab):
        for _ in range(MOVES[game]):
            seat = table.view()["waiting_for"][0]
            view = table.move(seat, random_move(table.view(seat)["legal"], dice))
            if view["status"] != "playing":
                break
            tab.wait_for_seq(view["seq"])
            tab.page.wait_for_function(IS_STILL, polling=200)
    tab.page.close()
    if reduced_motion != "reduce":
        tab = device.sit(table, table.play()["result"]["winners"][0])
        with measured(f"{game}, the reveal", tab):
            tab.page.wait_for_function(IS_STILL, polling=500, timeout=90_000)
    device.context.close()


if __name__ == "__main__":
    with fresh_server() as server, chromium() as browser:
        for game in MOVES:
            for reduced_motion in ("no-preference", "reduce"):
                measure(server, browser, game, reduced_motion)
