"""What signing adds to a click, with the CPU slowed four times: `python -m tests.benchmarks.signing`.

It is the time that the page's listeners take, from the start of `htmx:configRequest` to the end of
`htmx:beforeRequest`. Each click follows a pause, as a person's would.
"""

import statistics
import tempfile
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.api import Api
from tests.support.browser import Device, launch
from tests.support.servers import Server

GOAL_MS = 20
SLOWED = 4
PAGES, MOVES_A_PAGE = 10, 5

# The window hears an event first and last.
STOPWATCH = """
window.clicks = [];
addEventListener("htmx:configRequest", () => (window.began = performance.now()), true);
addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.formData.has("signature")) clicks.push(performance.now() - began);
});"""


def page_of_clicks(api, device):
    table = api.open_table("mare-balticum", 3)
    tab = device.join(table.id, "Ann")
    table.tokens.append(None)
    table.sit("Bo"), table.sit("Cy")
    device.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    tab.page.reload()
    for _ in range(MOVES_A_PAGE):
        tab.wait_for_seq(seq := table.play(until=lambda view: view["waiting_for"] == [0])["seq"])
        tab.page.wait_for_timeout(300)
        tab.press(tab.page.locator(".game-board [data-move]:not([aria-disabled=true]):visible").first)
        tab.wait_for_seq(seq + 1)
    clicks = tab.page.evaluate("clicks")
    assert len(clicks) == MOVES_A_PAGE
    tab.page.close()
    return clicks


def main(url):
    with sync_playwright() as playwright:
        device = Device(launch(playwright), url)
        device.context.add_init_script(STOPWATCH)
        pages = [page_of_clicks(Api(url), device) for _ in range(PAGES)]
    for name, times in (("a page's first", [page[0] for page in pages]), ("every click", [*chain(*pages)])):
        middle, p95 = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{name:15} median {middle:5.1f} ms, p95 {p95:5.1f} ms, most {max(times):5.1f} ms")
    print(f"The goal is under {GOAL_MS} ms.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "--rate-limits", "off")
        server.start()
        try:
            main(server.url)
        finally:
            server.stop()
