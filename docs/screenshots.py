"""Makes the README's screenshots and the front page's pictures, from games played on a real server.

Run it from the checkout, after `./run test`:  .venv/bin/python -m docs.screenshots
"""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from events.bots import choose
from events.chain import Event
from tests.support.api import Api
from tests.support.browser import Device, launch
from tests.support.fit import PHONE, resize
from tests.support.positions import bid
from tests.support.servers import ROOT, Server

LID, WIDE, LAPTOP, FILM = (936, 640), (1900, 700), (1366, 700), (900, 580)
FRAME_MS = 70
HOLD_STILL = """() => document.addEventListener("drawn", () => {
  window.held = document.getAnimations().filter((one) => one.constructor === Animation);
  for (const one of held) one.pause();
})"""
LENGTH = "Math.max(0, ...held.map((one) => one.effect.getComputedTiming().endTime))"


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
    view = play_sensibly(
        table,
        lambda state: state["time_tiles"] >= 2 and (state["phase"], state["actions_left"]) == ("actions", 3),
    )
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


def film(api, device):
    """A round of Blackrock City, a frame at a time, so that it does not matter how fast this machine is."""
    table, frames = api.table("blackrock-city", 3, hourglass_seconds=None), []
    tab = device.sit(table, 0)
    resize(tab.page, FILM)
    tab.page.evaluate(HOLD_STILL)
    for seat, number in enumerate((1, 4, 2)):
        tab.wait_for_seq(table.move(seat, bid(number))["seq"])
        for ms in range(0, int(tab.page.evaluate(LENGTH)) + 400, FRAME_MS):
            tab.page.evaluate("(ms) => held.forEach((one) => (one.currentTime = ms))", ms)
            frames.append(picture(tab.page))
        tab.page.locator(".game-board").dispatch_event("pointerdown")
    lengths = [FRAME_MS] * (len(frames) - 1) + [1500]
    file = ROOT / "docs/pictures/a_round.webp"
    frames[0].save(
        file, save_all=True, append_images=frames[1:], duration=lengths, quality=60, minimize_size=True
    )


def picture(target):
    return Image.open(io.BytesIO(target.screenshot())).convert("RGB")


def save_cover(page, name):
    resize(page, WIDE)
    cover = ImageOps.fit(picture(page.locator(".mb-chart, .bc-ring")), LID)
    cover.save(ROOT / f"viewer/static/pictures/{name}.webp")
    # For links' previews in chat apps.
    cover.save(ROOT / f"viewer/static/pictures/{name}.jpg", optimize=True)


def side_by_side(pictures, gap=36):
    width, height = pictures[0].size
    strip = Image.new("RGBA", ((width + gap) * len(pictures) - gap, height))
    for index, each in enumerate(pictures):
        strip.paste(each, ((width + gap) * index, 0))
    return strip


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser, phones = Server(Path(folder)).start(), launch(playwright), []
        try:
            for stage in (mare_balticum, blackrock_city):
                device = Device(browser, server.url, device_scale_factor=1.5)
                device.context.request.post(f"{server.url}/preferences", form={"hints": "off"})
                tab = stage(Api(server.url), device)
                page, name = tab.page, stage.__name__
                page.mouse.move(0, 0)
                resize(page, LAPTOP)
                picture(page).save(ROOT / f"docs/pictures/{name}.webp", quality=85)
                save_cover(page, name)
                resize(page, PHONE)
                phones.append(picture(page))
            tab.forget_cookies()
            for path in ("/rules/mare-balticum", "/rules/blackrock-city"):
                page.goto(server.url + path)
                phones.append(picture(page))
            side_by_side(phones).save(ROOT / "docs/pictures/phones.webp", quality=85)
            lively = Device(browser, server.url, reduced_motion="no-preference")
            lively.context.request.post(f"{server.url}/preferences", form={"hints": "off"})
            film(Api(server.url), lively)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
