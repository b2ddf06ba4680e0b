"""What pages cost, in real Chromium tabs and under load. speed.py runs these."""

import asyncio
import random
import re
import statistics
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from events.canonical import canonical
from events.table.commands import Move
from service.context import Context
from service.settings import Settings
from tests.benchmarks import wire
from tests.benchmarks.measuring import busy_meter, cpu_ms, percentile
from tests.benchmarks.tabs import PageTable, picks_for
from tests.support.api import Api, ok
from tests.support.browser import Device, launch
from tests.support.games import finished_game, random_move
from tests.support.network import network_to
from tests.support.studio import stored

MOVES = 120
WARM_UP = 25
SPECTATORS = 200
NOTES = 1000
PRESSES = 60
ROUND_TRIP = 0.2

WHEN = """const when = (holds) => new Promise(function look(done) {
  const found = holds();
  if (found) done(found);
  else new MutationObserver((_, observer) => { observer.disconnect(); look(done); })
    .observe(document.body, { subtree: true, attributes: true, childList: true });
});"""
SHOWS = f"""async (seq) => {{ {WHEN}
  await when(() => document.querySelector('#live:not([aria-busy=true]) > #position')?.dataset.seq >= seq);
  return Date.now();
}}"""
PRESS = f"""async (selector) => {{ {WHEN}
  const control = await when(() => document.querySelector(`#live:not([aria-busy=true]) :is(${{selector}})`));
  await when(() => !document.querySelector('#mover.htmx-request'));
  control.dispatchEvent(new MouseEvent('click', {{ bubbles: true }}));
}}"""
SEEK = f"""async (number) => {{ {WHEN}
  const slider = document.getElementById('slider');
  slider.value = number;
  slider.dispatchEvent(new Event('input'));
  await when(() => document.getElementById('position').dataset.number == number);
}}"""

TIME_KEYS = """(untilPainted) => {
  const pressed = [];
  window.waits = [];
  addEventListener('keydown', ({ timeStamp }) => pressed.push(timeStamp), true);
  let shown = 0;
  new MutationObserver(() => {
    const number = Number(document.getElementById('position')?.dataset.number);
    const times = pressed.slice(shown, (shown = number));
    const note = () => waits.push(...times.map((at) => performance.now() - at));
    requestAnimationFrame(untilPainted ? () => setTimeout(note) : note);
  }).observe(document.body, { subtree: true, attributeFilter: ['data-number'] });
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright)


def own_moves(server, table):
    """Random moves, each with its seat, its prompt and the seq after it, worked out without the server."""
    history, dice = Context(Settings(server.redis_url)).store.load(table.id).history, random.Random(0)
    while (before := history.table).waiting_for:
        seat = before.waiting_for[0]
        move = random_move(before.legal(seat), dice)
        history = history.after(Move(seat, move), 0)
        yield seat, move, before.prompt(seat), history.last.seq


def press_through(tab, move):
    making = f"[data-move='{canonical(move).decode()}']"
    if move["type"] == "sail":
        tab.page.evaluate(PRESS, f"[data-hold='{move['from']}'], [data-pick='cutter:{move['from']}']")
    for picks in picks_for(move):
        if tab.page.locator(control := f"#live [data-pick='{picks}']").count():
            tab.page.evaluate(PRESS, control)
            tab.page.evaluate(SHOWS, 0)
    tab.page.evaluate(PRESS, making)


def four_tabs(server):
    table = Api(server.url).table("mare-balticum", 4)
    with chromium() as browser, network_to(server) as network:
        tabs = [Device(browser, network.url).sit(table, seat) for seat in range(4)]
        for number, (seat, move, _, seq) in zip(
            range(-WARM_UP, MOVES), own_moves(server, table), strict=False
        ):
            if number == 0:
                used = busy_meter(server)
                network.bytes_down = 0
            press_through(tabs[seat], move)
            for tab in tabs:
                tab.page.evaluate(SHOWS, seq)
        return {
            "cpu_ms_per_move": used() / (number + 1),
            "bytes_per_tab": network.bytes_down / 4 / (number + 1),
        }


def to_a_rival(server):
    table, trips = Api(server.url).table("mare-balticum", 4), []
    with chromium() as browser, network_to(server, delay=ROUND_TRIP / 2) as network:
        rival = Device(browser, network.url).sit(table, 3)
        for _, (seat, move, prompt, seq) in zip(range(WARM_UP), own_moves(server, table), strict=False):
            time.sleep(2 * ROUND_TRIP)
            sent = time.time()
            table.move(seat, move, prompt=prompt)
            trips.append((rival.page.evaluate(SHOWS, seq) / 1000 - sent) / ROUND_TRIP)
    return {"round_trips": statistics.median(trips)}


def ended_table(server, seed):
    ctx, history = Context(Settings(server.redis_url)), finished_game("mare-balticum", 4, seed=seed)
    return stored(ctx, Api(server.url), history), history


def key_to_position(server):
    """From a key's own time until the frame that shows its position has been painted.

    A held key is timed until that frame begins, as Chromium runs no timer while keys are waiting.
    """
    found = {}
    with chromium() as browser, network_to(server, delay=ROUND_TRIP / 2) as network:
        for seed, (name, pause) in enumerate((("step", 0.3), ("held", 1 / 30), ("frame", 0.3)), 5):
            table, _ = ended_table(server, seed)
            path = f"{table.path}/replay"
            if name == "frame":
                path = re.search(
                    r"/embed/[\w.-]+", table.api.http.get(f"{server.url}{table.path}/embed").text
                )[0]
            page = Device(browser, network.url).open(path).page
            page.evaluate(TIME_KEYS, name != "held")
            time.sleep(1)
            for press in range(PRESSES):
                began = time.monotonic()
                page.keyboard.down("ArrowRight")
                # A keyboard waits before it repeats.
                time.sleep(max(0, began + (pause if press else 0.4) - time.monotonic()))
            time.sleep(1)
            waits = page.evaluate("waits")
            assert len(waits) == PRESSES
            found |= {f"{name}_ms": statistics.median(waits), f"{name}_p95_ms": percentile(waits, 0.95)}
            page.close()
    return found


def scrubs(server):
    """Each position once, in order and at random, of games that the server has not drawn before."""
    found = {}
    with chromium() as browser:
        for seed, name in enumerate(("warm-up", "cpu_ms_per_step", "cpu_ms_per_jump")):
            table, history = ended_table(server, seed)
            numbers = list(range(1, len(history.positions) - 1))[: None if seed else WARM_UP]
            if name == "cpu_ms_per_jump":
                random.Random(0).shuffle(numbers)
            tab = Device(browser, server.url).open(f"{table.path}/replay").wait_live()
            used = busy_meter(server, 4 if seed else 0.1)
            for number in numbers:
                tab.page.evaluate(SEEK, number)
            found[name] = used() / len(numbers)
            tab.page.close()
    del found["warm-up"]
    return found


async def spectators(server):
    async def cost(watching, moves):
        table = await PageTable(server, 0, watching).open()
        await table.play([], until_move=4)
        before = cpu_ms(server)
        await table.play([], until_move=4 + moves)
        used = cpu_ms(server) - before
        table.close()
        return used / moves

    await cost(0, WARM_UP)
    alone, watched = await cost(0, 40), await cost(SPECTATORS, 40)
    return {"cpu_ms_per_spectator": (watched - alone) / SPECTATORS}


async def beside_a_crowd(server, seconds=30):
    """Moves at one table, while 200 watch another that moves twice a second and reports are saved."""
    ended, history = ended_table(server, 0)
    for number in range(NOTES):
        note = {"seq": history.steps()[2 + number % 100][-1].seq, "text": "A remark of ordinary length. " * 4}
        ok(ended.api.post(f"{ended.path}/annotations", note, ended.tokens[number % 4]), 201)
    crowded, saver = await PageTable(server, 1, SPECTATORS).open(), await wire.http(server.port)
    quiet = [await PageTable(server, seed).open() for seed in range(2, 8)]
    latencies, reports, until = [], 0, time.monotonic() + seconds

    async def save_reports():
        nonlocal reports
        while time.monotonic() < until:
            await saver.request("GET", f"{ended.path}/report")
            reports += 1

    async def play_quietly():
        for table in quiet:
            await table.play(latencies, until, pause=0.03)

    await asyncio.gather(crowded.play([], until, pause=0.5), save_reports(), play_quietly())
    return {
        "p50_ms": percentile(latencies, 0.5) * 1000,
        "p99_ms": percentile(latencies, 0.99) * 1000,
        "moves": len(latencies),
        "reports": reports,
    }
