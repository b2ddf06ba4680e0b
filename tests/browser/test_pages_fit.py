"""The pages for after a game and for a club night, on small screens and with large text.

They are in Danish, whose words are longer, and the replay is in both languages.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.studio_clicks import BALTIC, WEST, analysed, operators_secret, review, seq_of, table_of
from tests.support import disputes
from tests.support.fit import LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE, check_screens, large_text, resize
from tests.support.library import annotate, annotate_line, bid, ended_table, vary
from tests.support.tournaments import Night, ready

LONG_NAME = "Gustava Christoffersen-Lundegaard"
NOTE = "Riga was the place to be, and there was still time to get home. See https://example.org/riga"
# Each of these is a glimpse of words that are in full elsewhere.
GLIMPSES = ".move-remark, .step-words > strong, #variation-title, .embed-title, .projector .who"
DANISH = {"locale": "da-DK", "color_scheme": "dark"}


def check(tab, **how):
    check_screens(tab.page, (SMALL_PHONE, SIDEWAYS), may_shorten=GLIMPSES, **how)
    with large_text(tab.page):
        check_screens(tab.page, [PHONE], may_shorten=GLIMPSES)
    tab.check_accessibility()


def visit(tab, path, shown="main"):
    tab.page.goto(tab.device.url + path)
    tab.page.locator(shown).first.wait_for()
    check(tab)


def opened(tab, *controls):
    """Checks the dialog that these open, and shuts it."""
    for control in controls:
        tab.page.locator(control).first.click()
    tab.page.locator("dialog").wait_for()
    tab.page.wait_for_function("[...document.querySelectorAll('dialog link')].every((link) => link.sheet)")
    check(tab)
    tab.page.keyboard.press("Escape")


@pytest.fixture(scope="module")
def west(server):
    table = analysed(server, table_of(server, WEST), WEST, (5, 6))
    annotate(table, table.tokens[0], seq_of(WEST, 5), NOTE, mark="?!")
    return table


@pytest.fixture(scope="module")
def disputed(remote):
    table = ended_table(remote, (LONG_NAME, "Bo"))
    annotate(table, table.tokens[0], 6, f"{NOTE} Bo knew.")
    line = vary(table, table.tokens[1], 2, "Lower", [(0, bid(1))])
    annotate_line(table, table.tokens[1], line, 1, NOTE)
    return table, disputes.dispute(table, 0, 6, NOTE)


def test_the_board_the_note_and_the_buttons_are_seen_together(server, west, new_device):
    baltic = table_of(server, BALTIC)
    annotate(baltic, baltic.tokens[0], seq_of(BALTIC, 40), NOTE)
    for table, history, number, board, looks in (
        (baltic, BALTIC, 40, ".mb-chart", DANISH),
        (west, WEST, 5, ".bc-ring", {}),
    ):
        device = new_device(**looks)
        device.hold(table, table.tokens[0])
        tab = review(device, table, history, number)
        check(tab, in_view=[board, ".step", ".jumps"])
        check_screens(
            tab.page, [PHONE], in_view=[board, ".step", ".scrubber", ".jumps"], may_shorten=GLIMPSES
        )
        tab.page.locator("#try-moves").click()
        tab.page.locator("#bot-answers").wait_for()
        check_screens(tab.page, [PHONE, SIDEWAYS], in_view=[board, ".step", ".jumps"], may_shorten=GLIMPSES)
        check(tab)


def test_the_moves_the_verdict_a_variation_and_a_long_note_each_have_room(west, device):
    device.hold(west, west.tokens[0])
    tab = review(device, west, WEST, 5)
    check_screens(
        tab.page,
        [(1280, 800), LAPTOP],
        in_view=[".bc-ring", ".scrubber", ".move-list", ".note-head"],
        may_shorten=GLIMPSES,
    )
    tab.button("What if?").click()
    tab.page.locator("#variation").wait_for()
    for screen in (LAPTOP, (1024, 768)):
        resize(tab.page, screen)
        assert (
            min(
                tab.page.locator(part).bounding_box()["height"]
                for part in (".step", ".move-list", "#panels", ".notes")
            )
            > 70
        )
    check_screens(tab.page, [LAPTOP, (1024, 768)], may_shorten=GLIMPSES)


def test_publishing(disputed, new_device, remote, tmp_path):
    (table, _), device = disputed, new_device(**DANISH)
    tab = device.open(f"{table.path}/replay").wait_live()
    opened(tab, "nav [hx-get*='/save']")
    opened(tab, "nav [hx-get*='/publish']")
    opened(tab, "nav [hx-get*='/publish']", "#embed")
    frame = re.search(
        r"/embed/[\w.-]+", device.context.request.get(f"{device.url}{table.path}/embed").text()
    )[0]
    tab.page.reload()
    opened(tab, "nav [hx-get*='/publish']", "#save-report", "[name=names]", "#another-name")
    visit(tab, f"{frame}?move=1", ".report-note")

    report = device.context.request.get(f"{device.url}{table.path}/report", headers={"Accept-Language": "da"})
    (lesson := tmp_path / "lesson.html").write_bytes(report.body())
    tab.page.goto(lesson.as_uri())
    check(tab)
    tab.page.locator("#on").click()
    check(tab)
    check_screens(tab.page, [PHONE, SIDEWAYS], in_view=[".shown .bc-ring", ".shown .report-note"])


def test_the_library_the_audit_and_disputes(disputed, new_device, server, tmp_path):
    (table, case), device = disputed, new_device(**DANISH)
    for token in (table.host_token, table.tokens[1]):
        device.hold(table, token)
    tab = device.open("/operator")
    for path in ("/library?mine=on", "/library/import", "/record", f"{table.path}/audit"):
        visit(tab, path, ".call")
    visit(tab, f"{table.path}/disputes/{case['id']}")
    opened(tab, "#settings summary", "#settings [hx-get*=notices]")

    (record := tmp_path / "record.json").write_text(json.dumps(disputes.record(table)))
    tab.page.goto(f"{device.url}/checker")
    tab.page.locator("input[type=file]").set_input_files(record)
    expect(tab.page.get_by_text(LONG_NAME).first).to_be_visible()
    check(tab)

    device.context.request.post(f"{device.url}/operator", form={"secret": operators_secret(server)})
    visit(tab, "/operator", "#all-tables")


def test_a_tournament(remote, new_device):
    night, device = Night.opened(remote, (LONG_NAME, "Bo", "Cy", "Dea")), new_device(**DANISH)
    disputes.dispute(night.play_round()[0], 1, 2, NOTE)
    ready(night.seat()[0])
    secrets = f"{night.host_token}.{night.tokens[night.ids[LONG_NAME]]}"
    device.context.add_cookies([{"name": "timeglas", "value": secrets, "url": device.url}])
    tab = device.open(night.path)
    check(tab)
    for path in (f"{night.path}/disputes", "/new/mare-balticum/tournament", f"{night.path}?projector=1"):
        visit(tab, path)
    check_screens(tab.page, [(1024, 768), LAPTOP], in_view=["#round", "#standings"], may_shorten=GLIMPSES)
