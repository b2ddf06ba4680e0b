import re

import pytest
from playwright.sync_api import expect

from tests.browser.blackrock_city_clicks import make_move
from tests.browser.studio_clicks import BALTIC, along, review, seq_of, shows, table_of
from tests.support.api import ok
from tests.support.games import finished_game
from tests.support.servers import Server, running_redis

ROWS = "#moves .aside .move-text"


def bid(number):
    return {"type": "bid", "healthy": number, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


def tells(tab, words):
    expect(tab.page.locator(".step-words > strong")).to_have_text(words)
    expect(tab.page.locator("#moves [aria-current] .move-text")).to_contain_text(words)


def download(tab, control, folder):
    with tab.page.expect_download() as saving:
        tab.press(control)
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


@pytest.fixture(scope="module")
def second_server(tmp_path_factory):
    with running_redis() as url:
        web = Server(tmp_path_factory.mktemp("second"), command="web", redis_url=url).start()
        yield web
        web.stop()


@pytest.mark.parametrize(("by", "seed"), [("mouse", 3), ("touch", 4)])
def test_a_line_with_a_fork_and_a_question_reaches_another_server_and_its_lesson(
    server, second_server, new_device, by, seed, tmp_path
):
    table, device = table_of(server, finished_game("blackrock-city", 3, seed=seed)), new_device(by)
    device.hold(table, table.tokens[0])
    tab = review(device, table)
    page = tab.page
    tab.press(tab.button("What if?"))
    for number, name in [(1, "Ann"), (2, "Bo")]:
        make_move(tab, bid(number))
        tells(tab, f"{name} bids {number} healthy.")
    tab.press(tab.button("Name or share…"))
    page.get_by_label("Title").fill("A <low> start")
    tab.press(tab.button("Share it"))
    tab.button("Rename…").wait_for()
    tab.press(tab.button("Previous move"))
    tells(tab, "Ann bids 1 healthy.")
    make_move(tab, bid(3))
    tells(tab, "Bo bids 3 healthy.")
    page.locator("#note-text").fill("How many keep the sheriff away?")
    page.get_by_label("Ask it as a question").check()
    tab.press(tab.button("Add note"))
    expect(page.locator(".note")).to_contain_text("question")
    tab.press(tab.button("Name or share…"))
    tab.press(tab.button("Share it and my note"))
    expect(page.locator(".note")).not_to_contain_text("private")
    tab.check_fit()
    tab.check_accessibility()
    if by == "touch":
        tab.press(page.locator("#table-menu summary"))
    tab.press(tab.button("Save"))
    record = download(tab, tab.link("Download the record"), tmp_path)

    there = new_device(by, url=second_server.url).open("/library/import")
    there.page.get_by_label("Record file").set_input_files(record)
    there.press(there.button("Check and import"))
    there.press(there.link("Open the replay"))
    expect(there.page.locator(ROWS)).to_have_text([re.compile(f"bids {number}") for number in (1, 2, 3)])
    there.wait_live().press(there.page.locator("#moves .depth-2 a"))
    there.press(there.link("Answer on the board"))
    there.press(there.link("Show the answer"))
    expect(there.page.locator(".note-text")).to_have_text("How many keep the sheriff away?")
    if by == "touch":
        there.press(there.page.locator("#table-menu summary"))
    there.press(there.button("Publish"))
    there.press(there.button("Make a lesson or report"))
    file = download(there, there.button("Download the report"), tmp_path)

    lesson = new_device(by, offline=True).open(file.as_uri())
    stops, seen = lesson.page.locator(".stop").count(), []
    for number in range(1, stops):
        lesson.press(lesson.page.locator("#on"))
        expect(lesson.page.locator(".stop.shown")).to_have_id(f"stop-{number}")
        seen.append(lesson.page.locator(".stop.shown").inner_text())
    asked = next(number for number, words in enumerate(seen) if "How many keep" in words)
    assert "A <low> start" in "".join(seen[:asked])
    assert ["Bo bids 3" in words for words in seen[asked : asked + 2]] == [False, True]


def test_a_follower_sees_a_line_grow_and_is_not_stranded_when_it_goes(server, new_device):
    table, device = table_of(server, BALTIC), new_device()
    device.hold(table, table.tokens[0])
    tab = review(device, table, BALTIC, 40)
    page = tab.page
    page.locator("#table-menu summary").click()
    tab.button("Present").click()
    page.locator("#stage").wait_for()
    follower = review(new_device("touch"), table)
    tab.button("What if?").click()
    page.locator("[data-hold]").first.click()
    page.locator("[data-then][data-move]").last.click()
    expect(page.locator("#step h2")).to_have_text("Move 41, what if?")
    sailed = page.locator(".step-words > strong").inner_text()
    shows(follower, 40)
    tab.button("Name or share…").click()
    tab.button("Share it").click()
    tells(follower, sailed)
    page.reload()
    expect(tab.button("Take back")).to_be_enabled()
    tab.button("Let the bot answer").click()
    expect(follower.page.locator(ROWS).nth(1)).to_be_attached()
    expect(follower.page.locator("#moves .aside").last.locator("a")).to_have_attribute("aria-current", "step")
    made = follower.page.locator(ROWS).count()
    expect(page.locator("#step h2")).to_have_text(f"Move {40 + made}, what if?")
    tab.button("Take back").click()
    expect(follower.page.locator(ROWS)).to_have_count(made - 1)

    follower.page.locator(ROWS).first.tap()
    tells(follower, sailed)
    follower.page.locator("#note-text").fill("Half a thought")
    page.once("dialog", lambda question: question.accept())
    tab.button("Remove the variation").click()
    shows(follower, 40)
    expect(follower.page.locator("#notice")).to_contain_text("That variation is gone")
    expect(follower.page.locator("#note-text")).to_have_value("Half a thought")


def test_there_is_room_to_read_and_a_finger_drags_along_the_chart(server, new_device):
    table = table_of(server, BALTIC)
    for number in (40, 41, 42):
        note = {"seq": seq_of(BALTIC, number), "text": "Riga was the place to be. " * 3}
        ok(table.api.post(f"{table.path}/annotations", note, table.tokens[0]), 201)
    desk = review(new_device(), table, BALTIC, 30)
    heights = [desk.page.locator(part).bounding_box()["height"] for part in (".move-list", ".studio-moves")]
    assert heights[0] > heights[1] / 2
    for part in ("#chart", "#easel"):
        expect(desk.page.locator(part)).to_be_in_viewport(ratio=1)
    for number in (40, 41, 42, 40):
        desk.page.locator("#timeline .landmarks:has([data-kind=note])").click()
        shows(desk, number)

    phone = new_device("touch")
    tab = review(phone, table, BALTIC, 40)
    board, note = (tab.page.locator(part).bounding_box() for part in (".mb-sea", ".step"))
    assert board["y"] + board["height"] < note["y"]
    for part in (".step-note", ".jumps"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    (x, y), (end, _) = (along(tab.page.locator("#chart"), share) for share in (0.8, 0))
    finger = phone.context.new_cdp_session(tab.page)
    for kind, share in [("touchStart", 0), *(("touchMove", n / 10) for n in range(1, 11))]:
        touch = {"x": x + share * (end - x), "y": y}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    shows(tab, 0)
