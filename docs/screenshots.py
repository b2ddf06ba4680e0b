"""Makes the README's screenshots and the front page's pictures, from games played on a real server.

Run it from the checkout, after `./run test`:  .venv/bin/python -m docs.screenshots
"""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from events.bots import choose
from events.chain import Event
from tests.support.api import Api
from tests.support.browser import Device, launch
from tests.support.servers import ROOT, Server

LID = (936, 640)


def play_sensibly(table, until):
    """Easy bots' moves, made for the players. Returns the view of the seat whose turn it then is."""
    dice = random.Random(1)
    while True:
        seat = table.view()["waiting_for"][0]
        view = table.view(seat)
        if until(view["state"]):
            return view
        log = [Event(**event) for event in table.events(seat)]
        table.move(seat, choose("easy", view, log, dice, lambda: False))


def mare_balticum(api, device):
    table = api.table("mare-balticum", 4)
    view = play_sensibly(table, lambda state: state["time_tiles"] >= 2 and state["actions_left"] == 3)
    return device.sit(table, view["seat"])


def blackrock_city(api, device):
    table = api.table("blackrock-city", 3, hourglass_seconds=20)
    view = play_sensibly(table, lambda state: state["round"] >= 3 and any(g["bid"] for g in state["gangs"]))
    tab = device.sit(table, view["seat"])
    for index in range(2):
        tab.press(tab.page.locator(".game-board [data-toggle]").nth(index))
    seq = table.move((view["seat"] + 1) % 3, {"type": "hourglass"})["seq"]
    tab.wait_for_seq(seq)
    tab.page.wait_for_timeout(6000)  # Let some sand run.
    return tab


def picture(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder)).start()
        try:
            device = Device(launch(playwright), server.url, device_scale_factor=1.5)
            device.context.request.post(f"{server.url}/preferences", form={"hints": "off"})
            for stage in (mare_balticum, blackrock_city):
                page, name = stage(Api(server.url), device).page, f"{stage.__name__}.webp"
                page.mouse.move(0, 0)
                picture(page.screenshot()).save(ROOT / "docs/pictures" / name, quality=85)
                corner = page.locator(".game-board").bounding_box()
                lid = {**corner, "height": corner["width"] * LID[1] / LID[0]}
                cover, path = (
                    picture(page.screenshot(clip=lid)).resize(LID),
                    ROOT / "viewer/static/pictures" / name,
                )
                cover.save(path)
                cover.save(path.with_suffix(".jpg"), optimize=True)  # For links' previews in chat apps.
        finally:
            server.stop()


if __name__ == "__main__":
    main()
