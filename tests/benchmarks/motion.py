"""The longest frames while steps and endings play out, at a phone's size with the CPU slowed four times.

The frame in which an update is swapped in is reported apart, with motion and without.
"""

import random

from tests.benchmarks.measuring import fresh_server, percentile
from tests.benchmarks.pages import chromium
from tests.support.api import Api
from tests.support.browser import Device
from tests.support.games import random_move

SLOWED = 4
MOVES = {"mare-balticum": 70, "blackrock-city": 14}
NOTE_FRAMES = """() => {
  Object.assign(window, { moving: [], swapping: [] });
  let last, sinceSwap = 9;
  const plays = () => document.querySelector("dialog.reveal")
    || document.getAnimations().some((one) => one.constructor === Animation);
  window.isStill = () => !plays() && sinceSwap > 2;
  document.addEventListener("drawn", () => (sinceSwap = 0));
  requestAnimationFrame(function frame() {
    const now = performance.now();
    if (sinceSwap === 0) swapping.push(now - last);
    else if (sinceSwap === 1) swapping[swapping.length - 1] += now - last;
    else if (plays()) moving.push(now - last);
    [last, sinceSwap] = [now, sinceSwap + 1];
    requestAnimationFrame(frame);
  });
}"""


def report(name, page):
    moving, swapping = page.evaluate("[moving.splice(0), swapping.splice(0)]")
    frames = f"{len(moving)} frames, p99 {percentile(moving, 0.99):.0f} ms" if moving else "no frames"
    print(
        f"{name}: {frames}, longest {max(moving, default=0):.0f} ms, "
        f"{sum(ms > 50 for ms in moving)} over 50 ms; "
        f"an update's first two frames, median {percentile(swapping or [0], 0.5):.0f} ms",
        flush=True,
    )


def measure(server, browser, game, reduced_motion):
    table, dice = Api(server.url).table(game, 3), random.Random(0)
    device = Device(browser, server.url, "touch", reduced_motion=reduced_motion)
    tab = device.sit(table, 0)
    tab.page.locator("#ask").tap()
    device.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    tab.page.evaluate(NOTE_FRAMES)
    for _ in range(MOVES[game]):
        seat = table.view()["waiting_for"][0]
        view = table.move(seat, random_move(table.view(seat)["legal"], dice))
        tab.wait_for_seq(view["seq"])
        if view["status"] != "playing":
            break
        tab.page.wait_for_function("isStill()", polling=100)
    report(f"{game}, motion {reduced_motion}", tab.page)
    if reduced_motion != "reduce":
        table.play()
        tab.page.locator("dialog.reveal").wait_for()
        tab.page.evaluate("moving.length = swapping.length = 0")
        tab.page.wait_for_function("isStill()", polling=500)
        report(f"{game}, the reveal", tab.page)
    device.context.close()


if __name__ == "__main__":
    with fresh_server() as server, chromium() as browser:
        for game in MOVES:
            for reduced_motion in ("no-preference", "reduce"):
                measure(server, browser, game, reduced_motion)
