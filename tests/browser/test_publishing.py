"""Lessons from a file, leaving names out, and the replay in another site's frame."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_library import saved
from tests.support.library import annotate, annotate_line, bid, ended_table, vary


@pytest.fixture(scope="module")
def table(remote):
    table = ended_table(remote, ("Will", "Bo Jensen"))
    annotate(table, table.tokens[0], 6, "Will you bid? Will did, and Jens knew.")
    annotate(table, table.tokens[0], 6, "How many? Then see move 2.", question=True)
    line = vary(table, table.tokens[1], 2, "Lower", [(0, bid(1)), (1, bid(3))])
    vary(table, table.tokens[1], 2, "Or pass", [(0, bid(1)), (1, {"type": "pass"})])
    annotate_line(table, table.tokens[1], line, 2, "Outbid")
    return table


@pytest.fixture
def lesson(remote, table, tmp_path):
    (file := tmp_path / "lesson.html").write_bytes(
        remote.http.get(f"{remote.url}{table.path}/report").content
    )
    return file.as_uri()


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_lesson_steps_through_a_question_a_line_and_its_fork(lesson, new_device, by):
    tab = new_device(by, offline=True).open(lesson)
    page, shown = tab.page, tab.page.locator(".stop:visible")
    expect(shown).to_have_count(1)
    for button, words in (
        ("Next", "How many?"),
        ("Answer", "Will did"),
        ("Next", "Instead of the game’s move 1."),
        ("Next", "Will bids 1"),
        ("Next", "Outbid"),
        ("Next", "Instead of move 2 in “Lower”."),
        ("Next", "Bo Jensen passes"),
    ):
        expect(shown).not_to_contain_text(words)
        tab.press(tab.button(button))
        expect(shown).to_contain_text(words)
        expect(shown.locator(".game-board")).to_be_in_viewport()
    tab.check_fit()
    tab.check_accessibility()
    page.reload()
    expect(shown).to_have_id("stop-7")
    page.keyboard.press("ArrowLeft")
    expect(shown).to_have_id("stop-6")
    page.get_by_label("Go to a position").select_option(label="The final position")
    expect(shown).to_have_id("stop-9")

    page.emulate_media(media="print")
    expect(shown).to_have_count(10)
    expect(page.locator("button:visible")).to_have_count(0)


def test_without_scripts_a_lesson_is_one_page(lesson, new_device):
    page = new_device(offline=True, java_script_enabled=False).open(lesson).page
    counts = [
        page.locator(f"{part}:visible").count() for part in (".stop", ".game-board", "button", "select")
    ]
    assert counts == [10, 8, 0, 0]


def test_the_author_corrects_the_replacements_and_is_told_of_a_failure(table, new_device, tmp_path):
    tab = new_device("touch").open(table.path)
    page = tab.page
    tab.press(page.locator("#result").get_by_role("button", name="Publish"))
    tab.press(tab.button("Make a lesson or report"))
    page.get_by_label("Leave the names out").check()
    page.get_by_label("Keep").first.check()
    page.locator("#another-name").fill("Jens")
    tab.press(tab.button("Look for it"))
    page.get_by_label("Replace “Jens” with").fill("Player 2")
    tab.check_fit()
    tab.check_accessibility()

    page.route("**/report", lambda route: route.abort(), times=1)
    tab.press(tab.button("Download the report"))
    expect(page.locator("[data-outcome]")).to_contain_text("did not answer")
    tab.device.forgive("ERR_FAILED")
    file = saved(tab, tab.button("Download the report"), tmp_path)
    assert "Will you bid? Player 1 did, and Player 2 knew." in file.read_text()
    expect(page.locator("[data-outcome]")).to_have_text("The report is saved.")


def test_another_site_frames_the_replay_at_any_width(table, new_device, tmp_path):
    tab = new_device().open(table.path)
    tab.press(tab.page.locator("#table-menu > summary"))
    tab.press(tab.page.locator("#table-menu").get_by_role("button", name="Publish"))
    tab.press(tab.button("Embed the replay"))
    (site := tmp_path / "club.html").write_text(tab.page.locator("#embed-code").input_value())
    tab.check_accessibility()

    visitor = new_device()
    page = visitor.open(site.as_uri()).page
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next note").click()
    expect(frame.locator(".report-note")).to_contain_text("How many?")
    for control in ("healthy-0", "healthy-4", "bid"):
        frame.locator(f"#q-{control}").click()
    expect(frame.locator(".quiz-verdict")).to_have_text("Right! “Bid 2: 2 healthy” is the move.")
    page.keyboard.press("ArrowRight")
    expect(frame.locator(".report-note")).to_contain_text("Will did")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(frame.get_by_role("slider")).to_have_value("4")
    expect(frame.locator("h2")).to_contain_text("Move 4")
    frame.get_by_role("slider").press("End")
    expect(frame.locator(".report-story")).to_contain_text("wins with")
    for width in (260, 640, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.frames[1].wait_for_function("(width) => innerWidth === width", arg=width - 16)
        assert page.frames[1].evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert visitor.context.cookies() == []
    visitor.open(page.frames[1].url).check_accessibility()


def test_the_library_turns_to_the_readers_zone_on_a_first_visit(new_device):
    page = new_device(timezone_id="Asia/Tokyo").open("/library").page
    expect(page.locator(".past-game-title").first).to_contain_text("JST")
