"""The operator holds the seed and the key, and can chain and sign whatever they like."""

import random

import pytest

from events.canonical import canonical
from events.games import GAMES
from events.record.verifying import verify_events, verify_record
from events.table.commands import Abandon, Move, Start
from events.table.history import History
from tests.support.games import (
    DAWN,
    branch_of,
    eventful_ending,
    eventful_game,
    expired,
    finished_game,
    moved,
    started,
)
from tests.support.positions import HOURGLASS, PASS, bid, play
from tests.support.records import (
    SERVER,
    STRANGER,
    forged,
    leaves,
    other_values,
    receipt_file,
    record_of,
    replaced,
    verdict,
)

pytestmark = pytest.mark.slow

SEASON = finished_game("mare-balticum", 3, {"contracts": True})
BALTIC = record_of(SEASON)
TIMED = play(expired(moved(started("blackrock-city", 2), 1, HOURGLASS)), bid(2), bid(1), PASS, PASS)
RING = record_of(TIMED)


def first(record, event_type):
    return next(event for event in record["events"] if event["type"] == event_type)


def cheat(record, event_type, changes):
    """The report on a record whose first event of this type has these {path: value}, and that event."""
    events, seq = record["events"], first(record, event_type)["seq"]
    for path, value in changes.items():
        events = replaced(events, (seq - 1, *path.split(".")), value)
    return verify_record(forged(record, events), public_key=SERVER.public_key), seq


def test_chaining_and_signing_again_changes_nothing_by_itself():
    assert forged(BALTIC, BALTIC["events"]) == BALTIC


@pytest.mark.parametrize(
    ("record", "event_type", "changes", "check", "words"),
    [
        (RING, "BidMade", {"data.move.healthy": 7, "data.bandits.healthy": 7}, "moves", "breaks rule BC-4"),
        (RING, "BidMade", {"seat": 1, "data.gang": 1}, "moves", "breaks rule BC-3"),
        (RING, "BidMade", {"data.by": "bot"}, "moves", "No bot has this seat"),
        (RING, "BidMade", {"data.by": "clock"}, "timers", "none was running"),
        (RING, "BidMade", {"data.move.note": "words"}, "moves", "no well-formed move"),
        (RING, "BidMade", {"data.gang": False}, "moves", "“gang” 0, but the log has false"),
        (RING, "BidMade", {"at": DAWN}, "timers", "Time runs backwards"),
        (RING, "SheriffRode", {"data.to": 5}, "moves", "“to” 2, but the log has 5"),
        (RING, "SheriffRode", {"at": DAWN + 99_000}, "timers", "“at”"),
        (RING, "HourglassTurned", {"data.deadline": DAWN + 5100}, "timers", "“deadline”"),
        (RING, "HourglassRanOut", {"at": DAWN + 15_099}, "timers", "1 ms before the deadline"),
        (RING, "HourglassRanOut", {"at": DAWN + 20_101}, "timers", "5001 ms after a deadline"),
        (RING, "GameEnded", {"data.result.scores": [0, 9]}, "result", "result.scores[0]"),
        (RING, "GameEnded", {"data.result.winners": [0, 1]}, "result", "result.winners"),
        (RING, "TableCreated", {"data.options.hourglass_seconds": 0}, "moves", "valid options"),
        (RING, "TableCreated", {"data.options.bot_pause_ms": ...}, "moves", "bot_pause_ms"),
        (RING, "TableCreated", {"data.seats": 10**9}, "moves", "2 to 4 players"),
        (RING, "TableCreated", {"data.seed_commitment": "0" * 64}, "commitment", "not the one"),
        (RING, "GameStarted", {"data.nonces": ["nonce0\nnonce1", ""]}, "chance", "printable"),
        (RING, "GameStarted", {"data.bots": [None, "easy"]}, "chance", "gives a bot a nonce"),
        (BALTIC, "TileDrawn", {"data.tile": "gold"}, "chance", "the seed makes “tile”"),
        (BALTIC, "TimeTileDrawn", {"type": "TileDrawn"}, "chance", 'should be "TimeTileDrawn"'),
        (BALTIC, "BagShuffled", {"data.tiles": sorted(SEASON.positions[1].state.bag)}, "chance", "tiles["),
        (BALTIC, "ContractDealt", {"data.contract": ["cod", "cod"]}, "chance", "contract["),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_cheat_is_named_at_its_event_with_what_was_expected(record, event_type, changes, check, words):
    report, seq = cheat(record, event_type, changes)
    assert verdict(report) == (check, seq)
    assert words in str(report.failure.detail)
    assert [each.name for each in report.checks if not each.ok] == [check]


def test_a_bid_let_in_after_the_deadline_is_caught():
    events = [
        event | {"step": event["step"] - (event["seq"] > 7)} for event in RING["events"] if event["seq"] != 7
    ]
    assert verdict(verify_record(forged(RING, events))) == ("timers", 7)


def test_a_game_cannot_be_ended_early_nor_played_on_after_its_end():
    *events, end = RING["events"]
    assert verdict(verify_record(forged(RING, [*events[:7], end]))) == ("result", 8)
    abandoned = record_of(TIMED.until(7).after(Abandon("idle"), 0))["events"][-1]
    late = abandoned | {"at": end["at"], "step": end["step"] + 1}
    assert verdict(verify_record(forged(RING, [*events, end, late]))) == ("moves", end["seq"] + 1)


def test_an_unsound_branch_is_caught_at_its_first_event():
    record = record_of(branch_of(SEASON, 50).after(Abandon("idle"), 0))
    assert verify_record(record).ok
    report, _ = cheat(record, "TableCreated", {"data.position.active": 7})
    assert verdict(report) == ("moves", 1)
    assert "“active” is not sound" in str(report.failure.detail)


@pytest.mark.parametrize(("game", "tries"), [("mare-balticum", 150), ("blackrock-city", 1500)])
def test_no_forged_field_crashes_the_check_and_no_forged_consequence_passes(game, tries):
    record, dice = record_of(eventful_game(game, 3, seed=3)), random.Random(0)
    events = record["events"]
    for _ in range(tries):
        index = dice.randrange(len(events))
        path, value = dice.choice(
            [leaf for leaf in leaves(events[index], True) if leaf[0][0] not in ("seq", "hash")]
        )
        report = verify_record(
            forged(record, replaced(events, (index, *path), dice.choice(other_values(value))))
        )
        if index and events[index - 1]["step"] == events[index]["step"]:
            assert report.failure.seq == index + 1, path
        else:
            assert report.ok or (report.failure.seq or 1) > index, path


@pytest.mark.parametrize(
    ("event_type", "path"),
    [
        ("BagShuffled", "tiles"),
        ("TileDrawn", "tile"),
        ("ContractDealt", "contract"),
        ("TokenPlaced", "value"),
    ],
)
def test_the_public_form_of_a_fault_tells_no_secret(event_type, path):
    seq = first(BALTIC, event_type)["seq"]
    events = forged(BALTIC, replaced(BALTIC["events"], (seq - 1, "data", path), "?"))["events"]
    report = verify_events(SEASON.id, SEASON.seed, [canonical(event) for event in events[:-5]])
    assert f"“{path}”" in str(report.failure.detail)
    assert (report.failure.seq, report.failure.public_detail.values) == (seq, {"seq": seq})
    public = str(report.to_json(public=True))
    assert not any(word in public for word in (SEASON.seed, "cod", "herring", "salmon", "flounder", "amber"))


def test_a_rewritten_history_that_is_legal_is_caught_only_by_a_receipt():
    rewritten = record_of(eventful_ending(TIMED.until(6).after(Move(0, bid(3)), 0), random.Random(1)))
    assert verify_record(rewritten, receipt_file(TIMED, [5, 6]), SERVER.public_key).ok
    assert verdict(verify_record(rewritten, receipt_file(TIMED, [6, 9, 7]))) == ("receipts", 7)


def test_a_receipt_past_the_end_of_a_shortened_history_fails():
    shortened = record_of(TIMED.until(6).after(Abandon("idle"), 0))
    assert verdict(verify_record(shortened, receipt_file(TIMED, [TIMED.last.seq]))) == (
        "receipts",
        TIMED.last.seq,
    )


def test_signing_with_another_key_or_as_another_table_does_not_escape_a_receipt():
    mine = receipt_file(TIMED, [6])
    assert verdict(verify_record(forged(RING, RING["events"], STRANGER), mine)) == ("receipts", 6)
    report = verify_record(forged(RING | {"table": "other"}, RING["events"]), mine | {"table": "other"})
    assert 'from table "test-table"' in str(report.failure.detail)


def test_a_swapped_seed_or_a_dropped_nonce_is_caught_by_the_receipt_file():
    mine, game = receipt_file(TIMED, []), GAMES["blackrock-city"]
    for seed, nonces, seq in [("1" * 64, TIMED.table.nonces, 1), (TIMED.seed, ("", "nonce1"), 2)]:
        history = History.begin(TIMED.id, seed, game, 2, game.options.load({}), DAWN)
        history = play(history.after(Start(nonces, (None, None)), DAWN), PASS, PASS)
        assert verdict(verify_record(record_of(history), mine)) == ("receipts", seq)


def test_a_forged_receipt_is_blamed_and_hides_no_genuine_one():
    mine = replaced(receipt_file(TIMED, [5, 6, 9]), ("receipts", 1, "hash"), "0" * 64)
    assert "Receipt number 2 is damaged" in str(verify_record(RING, mine).failure.detail)
    shortened = record_of(TIMED.until(6).after(Abandon("idle"), 0))
    assert verdict(verify_record(shortened, mine)) == ("receipts", 9)


def test_the_signer_is_checked_only_against_a_key_from_elsewhere():
    def signer(*arguments):
        check = verify_record(RING, *arguments)["signer"]
        return check.ok, check.checked

    assert signer() == signer(receipt_file(TIMED, [])) == (True, False)
    assert signer(receipt_file(TIMED, [6])) == signer(None, SERVER.public_key) == (True, True)
    assert signer([receipt_file(TIMED, [6]), receipt_file(TIMED, [7], seat=1)]) == (True, True)
    assert signer(None, STRANGER.public_key) == (False, True)
    assert verdict(verify_record(STRANGER.seal(RING), None, STRANGER.public_key)) == ("signer", None)
