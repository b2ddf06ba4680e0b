"""Losing a game, reading why, trying again, and making a lesson of it."""

import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from events.blackrock_city.bandits import KINDS
from events.bots.analysis import candidates
from events.table.variation import for_variation
from tests.browser import mare_balticum_clicks
from tests.browser.studio_clicks import review, table_of
from tests.browser.test_library import saved
from tests.support.fit import LAPTOP, PHONE, check_screens
from tests.support.studio import lost_game

GLIMPSES = ".move-remark, .step-words > strong"


def has_two_good_moves(position):
    best, second, *_ = candidates(position, 0)
    return best.win - second.win < 0.01 and best.lead - second.lead < 0.4


@pytest.fixture(scope="module")
def lost(server):
    """Its last move is made here, so it is analysed as any game is that ends."""
    history = lost_game("mare-balticum")
    last = history.steps()[-1][0]
    table = table_of(server, history.until(last.seq - 1))
    assert 0 not in table.move(last.seat, last.data["move"])["result"]["winners"]
    return table, history


def play(tab, move, board="#easel"):
    """In the replay, or on a lesson's board."""
    if move["type"] == "bid":
        presses = [*(f"#b-{kind}-{n}" for kind in KINDS for n in range(move[kind])), "#b-bid"]
    else:
        has_safe = move["type"] == "pay_tax" and tab.page.locator(f"{board} [data-pick=safe]").count()
        presses = ["[data-pick=safe]"] * bool(has_safe) + mare_balticum_clicks.presses(move)
    for selector in presses:
        tab.press(tab.page.locator(f"{board} {selector}:visible").first)


def answer(tab, moves):
    tried = []
    for move in moves:
        play(tab, move)
        tried.append(json.dumps(move, sort_keys=True, separators=(",", ":")))
        expect(tab.page.locator("#position")).to_have_attribute("data-tried", " ".join(tried))


@pytest.mark.parametrize(("by", "screen"), [("mouse", LAPTOP), ("touch", PHONE)])
def test_a_loser_reads_why_tries_again_and_publishes_a_question(lost, new_device, tmp_path, by, screen):
    (table, history), size = lost, dict(zip(("width", "height"), screen, strict=True))
    device = new_device(by, viewport=size)
    tab = device.sit(table, 0)
    page, board = tab.page, ".mb-chart"
    tab.press(tab.link("Review the game"))
    expect(page.locator("#story")).to_contain_text("You played with", timeout=120_000)
    check_screens(page, [screen], in_view=[board, ".scrubber", "#retry-all"], may_shorten=GLIMPSES)
    tab.press(page.locator("#moment"))
    tab.press(page.locator("#mistakes a").first)
    expect(page.locator("#verdict")).to_contain_text("Try again")
    expect(page.locator("#better, .mark-advice")).to_have_count(0)
    check_screens(page, [screen], in_view=[board, ".scrubber", "#retry"], may_shorten=GLIMPSES)
    tab.check_accessibility()

    tab.press(tab.link("Try again"))
    retried, other_moves = 0, 0
    while retried < 3 or not other_moves:
        expect(page.locator("#practice[data-stage=asked] h2")).to_contain_text(f"Try again: {retried + 1} of")
        expect(page.locator("#position")).to_have_attribute("data-seat", "0")
        before = for_variation(history.until(tab.seq))
        found = candidates(before, 0)
        if not retried:
            check_screens(page, [screen], in_view=[".mb-sea", "#practice"], may_shorten=GLIMPSES)
            answer(tab, [found[-1].move])
            expect(page.locator("#practice")).to_have_attribute("data-stage", "wrong")
            page.reload()
        is_as_good = has_two_good_moves(before)
        answer(tab, found[1 if is_as_good else 0].line)
        expect(page.locator(".practice-verdict")).to_contain_text("Right!")
        retried, other_moves = retried + 1, other_moves + is_as_good
        tab.press(page.locator("#next-mistake, #end-practice"))

    first = next(event for event in history.events if (event.type, event.seat) == ("TokenPlaced", 1))
    page.goto(f"{device.url}{table.path}/replay?at={first.seq}")
    page.locator("#note-text").fill("Where would **you** put a token?")
    page.get_by_label("Ask it as a question").check()
    tab.press(tab.button("Add note"))
    expect(page.locator("#note-text")).to_have_value("")
    if by == "touch":
        tab.press(page.locator("#table-menu summary"))
    tab.press(tab.button("Publish"))
    tab.press(tab.button("Make a lesson or report"))
    file = saved(tab, tab.button("Download the report"), tmp_path)

    pupil = new_device(by, offline=True, viewport=size).open(file.as_uri())
    pupil.press(pupil.button("Next"))
    shown, poorest = (
        pupil.page.locator(".stop.shown"),
        candidates(history.until(first.seq - 1), first.seat)[-1].move,
    )
    expect(shown.locator(".stop-question strong").last).to_have_text("you")
    play(pupil, poorest, ".shown")
    expect(shown.locator(".quiz-verdict")).to_contain_text("is not it")
    play(pupil, first.data["move"], ".shown")
    expect(shown.locator(".quiz-verdict")).to_contain_text("Right!")
    expect(shown.locator(".quiz-verdict")).to_be_in_viewport()


def test_a_question_in_the_replay_hides_its_move_until_it_is_answered(server, device):
    history = lost_game("blackrock-city")
    table, first = table_of(server, history), history.steps()[3][0]
    note = {"seq": first.seq, "text": "Outbid her?", "question": True}
    table.api.post(f"{table.path}/annotations", note, table.tokens[0])
    tab = review(device, table)
    row = tab.page.locator("#move-2")
    expect(row.locator(".move-text")).to_be_hidden()
    row.click()
    expect(tab.page.locator("#question")).to_contain_text("Outbid her?")
    tab.link("Answer on the board").click()
    expect(tab.page.locator("#position")).to_have_attribute("data-seat", "1")
    answer(tab, [first.data["move"]])
    expect(tab.page.locator(".practice-verdict")).to_contain_text("is the move")
    tab.link("Go on").click()
    expect(row.locator(".move-text")).to_be_visible()
    tab.page.go_back()
    expect(tab.page.locator("#practice")).to_have_attribute("data-stage", "asked")


def test_a_position_is_saved_as_a_picture_with_its_arrows_and_the_game_as_evidence(
    server, new_device, tmp_path
):
    history = lost_game("blackrock-city")
    tab = review(new_device("touch", color_scheme="dark"), table_of(server, history), history, 4)
    tab.press(tab.button("Best moves"))
    expect(tab.page.locator("#best-moves li")).to_have_count(3)
    for spot in ("tin-cup", "red-mesa"):
        tab.page.locator(f"[data-spot={spot}]").tap()
    tab.page.locator(".mark-draft").wait_for()
    tab.press(tab.page.locator("#table-menu summary"))
    tab.press(tab.button("Save"))
    picture = Image.open(saved(tab, tab.button("Save a picture of this position"), tmp_path)).convert("RGB")
    violet = sum(count for count, (r, g, b) in picture.getcolors(2**24) if b > 190 and g < 90 and r < 140)
    assert (picture.width, 900 < picture.height < 1500, violet > 1000) == (1800, True, True)
    evidence = json.loads(saved(tab, tab.button("Save the evidence"), tmp_path).read_text())
    assert evidence["record"]["events"][-1]["hash"] == history.last.hash
