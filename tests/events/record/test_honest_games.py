import random
from collections import Counter

import pytest

from events.canonical import canonical
from events.games import GAMES
from events.record.reading import read_record
from events.record.verifying import verify_record
from events.table.commands import Abandon
from events.table.history import History
from tests.support.games import DAWN, branch_of, eventful_ending, eventful_game, every_table, seed_from
from tests.support.records import SERVER, receipt_file, record_of

pytestmark = pytest.mark.slow

TABLES = list(every_table())


def honest_games(number):
    for seed in range(number):
        dice = random.Random(seed)
        # A season of fishing has ten times the moves, so there are fewer of them.
        wanted = "mare-balticum" if seed % 6 == 0 else "blackrock-city"
        history = eventful_game(*dice.choice([table for table in TABLES if table[0] == wanted]), seed)
        yield history
        if seed % 5 == 0:
            yield eventful_ending(branch_of(history, dice.choice(history.steps()[1:-1])[0].seq, seed), dice)


def test_no_false_alarm_on_a_thousand_eventful_games_and_their_branches():
    met = Counter()
    for history in honest_games(1000):
        receipts = receipt_file(history, [2, history.last.seq])
        report = verify_record(read_record(canonical(record_of(history))), receipts, SERVER.public_key)
        assert all(check.ok and check.checked for check in report.checks), report.failure
        met.update({event.data.get("by") or event.type for event in history.events})
        met["branch"] += history.table.branch is not None
    incidents = (
        "ActionUndone HourglassRanOut BanditReturned TimerRestarted clock bot SeatHandedOver "
        "PlayerResigned LinkReissued TableRestored TableAbandoned branch"
    )
    assert [kind for kind in incidents.split() if met[kind] < 20] == []


def test_a_table_abandoned_before_its_start_verifies():
    game = GAMES["mare-balticum"]
    history = History.begin("open", seed_from(0), game, 3, game.options.load({}), DAWN)
    record = record_of(history.after(Abandon("idle"), DAWN))
    assert verify_record(record).ok
    assert verify_record(SERVER.seal(record | {"names": ["Ann"]})).ok
