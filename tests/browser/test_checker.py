"""The standalone checker, opened from the disk."""

import json
from itertools import product

import pytest
from playwright.sync_api import expect

from events.signing import is_signed
from events.table.facts import BOT_LEVELS
from tests.events.bots.positions import minded_by
from tests.support.browser import Device
from tests.support.checker import CHECKER, by_the_checker, by_verify, compare
from tests.support.edge_signatures import edge_signatures
from tests.support.positions import PASS, bid, play
from tests.support.records import SERVER, forged, receipt_file, record_of, replaced
from tests.support.servers import ROOT
from tests.support.signing import (
    PHONE,
    entry,
    evidence,
    kept_by,
    keyed_game,
    keyed_start,
    own_moves,
    signatures,
    signed_record,
)

GAME = play(keyed_start("blackrock-city", 2), bid(2), bid(1), bid(1), PASS, PASS, PASS)
RECORD = signed_record(GAME)
MINE = kept_by(GAME, 0, [5, GAME.last.seq - 1])
TEXT = json.dumps(evidence(RECORD, MINE), ensure_ascii=False, indent=1)


@pytest.fixture
def checker(browser):
    phone = Device(browser, "file:", "touch")
    requests = []
    phone.context.on("request", lambda request: requests.append(request.url))
    yield phone.open(CHECKER)
    phone.context.close()
    assert (requests, phone.errors) == ([CHECKER], [])


def give(tab, *documents):
    """The tone of each answer."""
    contents = (one if isinstance(one, bytes) else json.dumps(one).encode() for one in documents)
    tab.page.evaluate("document.getElementById('answers').replaceChildren()")
    tab.page.set_input_files(
        "#files", [{"name": "a.json", "mimeType": "", "buffer": raw} for raw in contents]
    )
    tab.page.locator("#verdict, #unreadable").wait_for()
    return dict(
        tab.page.locator(".answer").evaluate_all("all => all.map((one) => [one.id, one.classList[1]])")
    )


def words(tab, answer):
    return tab.page.locator(answer).inner_text()


def test_it_answers_in_english_or_danish_and_says_what_it_does_not_check(checker):
    assert give(checker, TEXT.encode()) == dict.fromkeys(("shuffle", "log", "moves", "time"), "good")
    assert "No sign of cheating" in words(checker, "#verdict")
    assert "Ann (you)\n\n3 of 3 made in your browser" in words(checker, "#moves")
    assert "Whether the moves were legal" in words(checker, "#limits")
    assert "can see into running games" in words(checker, "#verdict")
    assert "Whether the moves were legal" in words(checker, "#limits")
    checker.check_fit()
    checker.check_accessibility()

    checker.press(checker.button("Dansk"))
    assert "Ingen tegn på snyd" in words(checker, "#verdict")
    assert "cheating" not in words(checker, "body")


def test_separate_files_work_and_a_bare_record_proves_less(checker):
    assert set(give(checker, RECORD, MINE).values()) == {"good"}
    assert give(checker, RECORD) == {"shuffle": "doubt", "log": "doubt", "moves": "doubt", "time": "good"}
    assert give(checker, receipt_file(GAME, [5])) == {"unreadable": "bad"}
    assert "together with the game’s record" in words(checker, "#unreadable")


def test_it_names_the_moves_that_were_not_made_here(checker):
    entries = signatures(GAME)
    elsewhere = signed_record(GAME, [*entries[:2], entry(GAME, own_moves(GAME)[2], PHONE), *entries[3:]])
    seat = own_moves(GAME)[2].seat
    assert give(checker, evidence(elsewhere, kept_by(GAME, seat)))["moves"] == "doubt"
    assert "(only the server says it was the player’s): move 3" in words(checker, "#moves")

    assert give(checker, evidence(signed_record(GAME, entries[:2]), kept_by(GAME, seat)))["moves"] == "bad"
    assert "This game fails a check" in words(checker, "#verdict")
    assert "Move 3 (event" in words(checker, "#verdict")


def test_a_rigged_bag_is_called_that(checker):
    record = signed_record(keyed_game("mare-balticum", 3, seed=1), [])
    drawn = next(index for index, event in enumerate(record["events"]) if event["type"] == "TileDrawn")
    rigged = forged(record, replaced(record["events"], (drawn, "data", "tile"), "gold"))
    assert give(checker, rigged)["shuffle"] == "bad"
    assert words(checker, "#shuffle").startswith("Was the bag rigged?\n\nYes. Move ")


def test_text_in_a_record_stays_text(checker):
    names = ["<img src=//a.invalid onerror=alert(1)>", "</script><b>\u202e${1}"]
    give(checker, evidence(SERVER.seal(RECORD | {"names": names}), MINE))
    expect(checker.page.locator("#verdict bdi")).to_have_text(names)
    expect(checker.page.locator("#answers :is(img, b, script)")).to_have_count(0)


@pytest.mark.parametrize("name", ["mare-balticum", "blackrock-city", "branch"])
def test_a_stored_record_passes_as_unsigned(checker, name):
    assert "bad" not in give(checker, (ROOT / f"tests/fixtures/format-1/{name}.json").read_bytes()).values()
    assert "The moves are unsigned" in words(checker, "#moves")


def test_it_reads_and_refuses_the_same_files_as_verify(checker):
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
    odd_keys = SERVER.seal(RECORD | {"more": {"\U0001f41f": 1, "\uff21": "\x1f\x7f\u2028", "__proto__": []}})
    sound = [*(TEXT.replace("\n", "\r\n").encode(name) for name in encodings), json.dumps(odd_keys).encode()]
    for raw in sound:
        assert by_the_checker(checker.page, raw) == by_verify(raw) == []

    version = '"version": 1,'
    edits = ('"version": 1, "version": 1,', '"version": 1.0,', '"version": 2,', f'{version} "a": "\\ud800",')
    edits += (f'{version} "a": {2**53},', f'{version} "a": {"[" * 40}{"]" * 40},')
    for text in ("", "<html>", "null", TEXT[:-9], *(TEXT.replace(version, edit, 1) for edit in edits)):
        assert by_the_checker(checker.page, text.encode()) == by_verify(text.encode()) == "unreadable"


def test_it_agrees_with_verify_on_honest_games_and_on_forgeries(checker):
    """tests/benchmarks/checker.py does the same on 200 games."""
    tried, caught, disagreements = compare(checker.page, range(10), mutated=(0, 1, 2, 8))
    assert (disagreements, caught["honest"]) == ([], 0)
    assert {kind for kind in tried if not caught[kind]} == {"honest", "rewritten and stripped"}
    assert len(tried) >= 25


def test_it_gives_verifys_cautions_word_for_word_and_catches_the_same_changes_to_people(checker):
    tried, caught, disagreements = compare(checker.page, range(1, 13), mutated=(1, 2, 3), of_people=True)
    assert (disagreements, caught["honest"]) == ([], 0)
    assert all(
        caught[kind] == tried[kind]
        for kind in tried
        if kind.endswith(("dropped", "dropped, chained again", "moved", "cut off", "left out"))
    )


def test_a_game_with_things_to_know_leads_with_them(checker):
    give(checker, evidence(signed_record(GAME, signatures(GAME)[::2]), MINE))
    assert words(checker, "#verdict h2") == "Sound, with things to know"
    assert "Søren 🐟’s seat signs its moves, but not moves 2, 4" in words(checker, "#cautions")


def test_a_damaged_file_gets_one_answer_that_names_the_cause(checker):
    tones = give(checker, evidence(RECORD, replaced(MINE, ("receipts", 1, "seq"), 6)))
    assert (words(checker, "#verdict h2"), "bad" in tones.values()) == ("A receipt is damaged", False)
    assert "Receipt number 2 is damaged" in words(checker, "#verdict")
    give(checker, TEXT.encode("cp1252", "replace"))
    assert "Windows-1252" in words(checker, "#unreadable")
    give(checker, TEXT.encode()[: TEXT.encode().index("ø".encode()) + 1])
    assert "cut off" in words(checker, "#unreadable")


def test_it_has_verifys_rule_for_signatures_at_the_edge(checker):
    for name, message, signature, key in edge_signatures():
        theirs = checker.page.evaluate("(given) => isSigned(...given)", [message, signature, key])
        assert theirs == is_signed(message, signature, key) == (name == "ordinary"), name


def test_it_knows_every_level_of_bot(checker):
    for level, from_the_deal in product(BOT_LEVELS, (True, False)):
        raw = json.dumps(record_of(minded_by(level, from_the_deal))).encode()
        assert isinstance(by_verify(raw), list)
        assert by_the_checker(checker.page, raw) == by_verify(raw)
