"""Times a library page with 10,000 games stored: `python -m tests.benchmarks.library`.

Copies of two real games, with other names, dates and owners, go through the real index code. Their events
are not stored, since a library page reads none. Each time is that of a whole request in this process.
"""

import random
import statistics
import time
from datetime import date, timedelta

from msgspec.structs import replace

from events.people.caller import Caller, hash_token
from events.people.state import People
from service.library.records.importing import table_of
from service.model.days import first_ms
from service.model.ids import new_secret
from service.review.notes.note_store import index_write
from service.store.indexes import index_writes
from tests.support.library import Club, foreign_record
from tests.support.people import roster_of
from tests.support.servers import running_redis
from viewer.http.person import COOKIE

GAMES, ROUNDS, TARGET_MS = 10_000, 40, 50
FIRST_DAY, DAYS = date(2024, 1, 1), 730
NAMES = [f"{name} {number}" for name in ("Ann", "Bo", "Søren", "Dea", "Eli") for number in range(100)]
SEARCHES = {
    "no filter": "",
    "game": "game=mare-balticum",
    "a common name": "player=ann",
    "a rare name": "player=søren 99",
    "a name that nobody has": "player=zzz",
    "one week": f"since={FIRST_DAY + timedelta(100)}&until={FIRST_DAY + timedelta(106)}",
    "with notes": "notes=1",
    "only my own": "own=1",
    "every filter": f"game=mare-balticum&player=ann 1&since={FIRST_DAY}&notes=1&own=1",
    "page 390": "page=390",
    "past the last page, with notes": "notes=1&page=9999",
}


def fill(club, token_hash):
    dice = random.Random(0)
    records = foreign_record("blackrock-city", 4), foreign_record("mare-balticum", 5)
    games = [table_of(club.ctx, record, Caller(), People("import"))[0] for record in records]
    with club.redis.pipeline(transaction=False) as writing:
        for number in range(GAMES):
            game = dice.choice(games)
            last = replace(game.history.last, at=first_ms(FIRST_DAY) + number * DAYS * 86_400_000 // GAMES)
            seats = range(len(game.roster.players))
            names, tokens = [dice.choice(NAMES) for _ in seats], [f"{number} {seat}" for seat in seats]
            roster = roster_of(game.history, names, tokens, "someone", listed=dice.random() < 0.8)
            if dice.random() < 0.02:
                roster = replace(roster, tokens=roster.tokens | {"hosts": token_hash})
            history = replace(game.history, events=(last,))
            copy = replace(game, id=f"game{number:016}", history=history, roster=roster)
            for write in (*index_writes(None, copy), index_write(copy.id, dice.random() < 0.1)):
                writing.execute_command(*write)
        writing.execute()


def timed(browser, search):
    start = time.perf_counter()
    page = browser.get(f"/library?{search}")
    assert page.status_code == 200
    return (time.perf_counter() - start) * 1000, page.text.count('class="past-game"')


def cpu_ms(club):
    """Of this process and of Redis, which a busy machine does not inflate."""
    used = club.redis.info("cpu")
    return (time.process_time() + used["used_cpu_sys"] + used["used_cpu_user"]) * 1000


if __name__ == "__main__":
    with running_redis() as url:
        club, secret = Club(url), new_secret()
        fill(club, hash_token(secret))
        browser = club.browser()
        browser.set_cookie(COOKIE, secret)
        timed(browser, "")
        print(f"{GAMES:,} games; {ROUNDS} requests each; the target is {TARGET_MS} ms")
        print(f"{'search':<32}{'shown':>6}{'median ms':>11}{'p95 ms':>8}{'CPU ms':>8}")
        for label, search in SEARCHES.items():
            before = cpu_ms(club)
            times, shown = zip(*(timed(browser, search) for _ in range(ROUNDS)), strict=True)
            p95, cpu = statistics.quantiles(times, n=20)[-1], (cpu_ms(club) - before) / ROUNDS
            print(f"{label:<32}{shown[0]:>6}{statistics.median(times):>11.1f}{p95:>8.1f}{cpu:>8.1f}")
