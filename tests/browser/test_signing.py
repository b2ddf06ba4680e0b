"""A browser signs its moves however it came by its seat, and saves them as evidence."""

import json

import pytest
from playwright.sync_api import expect

from events.record.evidence import read_evidence
from events.record.verifying import verify_record
from events.signing import is_player_key
from tests.browser import mare_balticum_clicks
from tests.browser.blackrock_city_clicks import make_move
from tests.support.disputes import PASS, bid, pass_to_the_end, record
from tests.support.records import replaced
from tests.support.servers import run_timeglas


def table_of(tab):
    return tab.device.watch(tab.page.url.partition("/tables/")[2].partition("?")[0])


def saved(tab, path):
    with tab.page.expect_download() as download:
        tab.press(tab.page.locator("[data-save-evidence]:visible"))
    download.value.save_as(path)
    return path


def who_moved(tab, path):
    """The check, by the evidence that this tab saves."""
    report = verify_record(*read_evidence(saved(tab, path).read_bytes()))
    assert report.ok, report.failure
    return report["signed_moves"]


def is_proved(check, moves):
    return check.checked and f"({moves} in all)" in str(check.detail)


def against_a_program(remote, device):
    table = remote.open_table("blackrock-city", 2)
    ann = device.join(table.id, "Ann")
    table.tokens.append(None)
    table.sit("Bo")
    return table, ann


def test_a_game_on_a_phone_is_saved_as_one_file_and_checked_there(remote, new_device, tmp_path):
    table = remote.open_table("blackrock-city", 2)
    ann, bo = new_device("touch").join(table.id, "Ann"), new_device().join(table.id, "Bo")
    for tab, move in ((ann, bid(2)), (bo, PASS), (ann, PASS), (bo, PASS)):
        make_move(tab, move)
    file = saved(ann, tmp_path / "evidence.json")
    verified = run_timeglas("verify", file)
    assert verified.returncode == 0
    said = " ".join(verified.stdout.split())
    assert "Every move by a player is signed by that player's own device (4 in all)." in said
    [key] = ann.page.evaluate("JSON.parse(localStorage['timeglas:seat-keys'])")
    assert (key["publicKey"] in file.read_text(), key["secret"] in file.read_text()) == (True, False)

    ann.press(ann.page.locator("#audit"))
    expect(ann.page.locator("#comparison [data-outcome]:visible")).to_have_attribute("data-outcome", "same")
    assert json.loads(saved(ann, tmp_path / "again.json").read_text()) == json.loads(file.read_text())
    ann.check_fit()
    ann.check_accessibility()
    with ann.page.context.expect_page() as opened:
        ann.press(ann.link("Open the checker"))
    opened.value.set_input_files("#files", file)
    expect(opened.value.locator(".answer.good")).to_have_count(4)


def test_each_seat_of_a_passed_device_has_its_own_key_and_a_new_one_in_the_rematch(remote, device, tmp_path):
    tab = device.join(remote.open_table("blackrock-city", 2).id, "Ann")
    tab.press(tab.page.get_by_text("Add a player on this device"))
    tab.page.locator("#join-name").fill("Bo")
    tab.press(tab.button("Take a seat"))
    keys = set()
    for names in (("Ann", "Bo"), ("Bo", "Ann")):
        if keys:
            tab.press(tab.button("Rematch"))
            tab.press(tab.button("Ready to play"))
        for name in names:
            tab.press(tab.page.locator("#hand-over").get_by_role("button", name=f"I am {name}"))
            make_move(tab.wait_live(), PASS)
        assert is_proved(who_moved(tab, tmp_path / "evidence.json"), 2)
        _, seats = read_evidence((tmp_path / "evidence.json").read_bytes())
        keys |= {key for seat in seats for key in seat["public_keys"]}
    assert len(keys) == 4


@pytest.mark.parametrize("start", ["#play-mare-balticum", "#start-tour"])
def test_a_table_that_gets_ready_by_itself_signs(device, start):
    tab = device.open("/tour" if "tour" in start else "/")
    tab.press(tab.page.locator(start))
    tab.page.locator("#position[data-my-turn]").wait_for()
    assert is_player_key(table_of(tab).events()[1]["data"]["nonces"][0])
    with tab.page.expect_response("**/moves?*") as answer:
        tab.press(tab.page.locator(".game-board [data-move]:not([aria-disabled=true]):visible").first)

    assert answer.value.header_value("Timeglas-Signature") == "kept"


def test_a_branch_signs_for_every_seat(remote, device, tmp_path):
    table = remote.table("blackrock-city", 2)
    pass_to_the_end(table)
    made = device.context.request.post(f"{device.url}{table.path}/branches", form={"at": 5}, max_redirects=0)
    tab = device.open(made.headers["location"])
    for seq in (5, 6):
        tab.page.locator(f"#receipt[data-seat='{seq - 5}']").wait_for(state="attached")
        make_move(tab, PASS)
    assert is_proved(who_moved(tab, tmp_path / "evidence.json"), 2)


def test_a_further_device_signs_a_move_with_lists_in_it(remote, device):
    table = remote.table("mare-balticum", 3)

    def tax(seat):
        paying = (move for move in table.view(seat)["legal"] if move["type"] == "pay_tax")
        return next((move for move in paying if len(set(move["hold"] + move["warehouse"])) == 2), None)

    view = table.play(until=lambda view: view["state"]["phase"] == "company" and tax(view["waiting_for"][0]))
    seat = view["waiting_for"][0]
    tab = device.sit(table, seat)
    with tab.page.expect_response("**/moves?*") as answer:
        mare_balticum_clicks.make_move(tab, tax(seat))
    assert answer.value.header_value("Timeglas-Signature") == "kept"


@pytest.mark.parametrize(
    "loss",
    ["localStorage.clear()", "Object.defineProperty(window, 'localStorage', { value: null })"],
    ids=["cleared", "blocked"],
)
def test_a_lost_key_locks_nobody_out(remote, device, loss, tmp_path):
    table, ann = against_a_program(remote, device)
    ann.page.add_init_script(loss)
    ann.page.reload()
    make_move(ann, PASS)
    ann.wait_for_seq(6)
    table.move(1, PASS)
    assert [move["by"] for move in who_moved(ann, tmp_path / "evidence.json").not_signed] == ["device"]


@pytest.mark.parametrize("fault", ["throw new Error('broken')", ""], ids=["fails", "signs wrongly"])
def test_a_move_that_cannot_be_signed_is_made_and_owned(remote, device, fault, tmp_path):
    table, ann = against_a_program(remote, device)
    library = "export const hexToBytes = String, bytesToHex = () => '00', ed25519 = { sign() {} };" + fault
    ann.page.route(
        "**/noble.min.js", lambda route: route.fulfill(body=library, content_type="text/javascript")
    )
    ann.page.reload()
    make_move(ann, PASS)
    ann.wait_for_seq(6)
    table.move(1, PASS)
    device.forgive("broken")
    assert [move["by"] for move in who_moved(ann, tmp_path / "evidence.json").not_signed] == ["unsigned"]


def test_the_result_says_when_a_signature_has_been_stripped(remote, device):
    table, ann = against_a_program(remote, device)
    make_move(ann, PASS)
    ann.wait_for_seq(6)
    table.move(1, PASS)
    stripped = replaced(record(table), ("signed_moves",), ...)
    ann.page.route("**/record", lambda route: route.fulfill(json=stripped))
    ann.page.reload()
    expect(ann.page.locator("#comparison [data-outcome]:visible")).to_contain_text("no device signed")


def test_an_undo_a_hand_over_its_end_and_a_resignation_are_signed(remote, device):
    table = remote.table("mare-balticum", 3, bot_pause_ms=5000)
    seat = table.play(until=lambda view: view.get("can_undo"))["seat"]
    tab = device.sit(table, seat)
    for button in ("Undo", "Let a strong bot play", "Take the seat back", "Resign"):
        if button in ("Let a strong bot play", "Resign"):
            tab.press(tab.page.locator("#table-menu summary"))
            tab.press(tab.page.locator("#leave"))
        with tab.page.expect_response(lambda answer: answer.request.method == "POST") as answer:
            tab.press(tab.page.get_by_role("button", name=button))
        assert answer.value.header_value("Timeglas-Signature") == "kept", button
        tab.wait_for_seq(table.view()["seq"])
    for other in {0, 1, 2} - {seat}:
        remote.post(f"{table.path}/abandon", token=table.tokens[other])
    assert len(record(table)["signed_commands"]) == 4
    assert verify_record(record(table)).ok


def test_saving_the_evidence_can_be_tried_again(remote, device, tmp_path):
    table, ann = against_a_program(remote, device)
    make_move(ann, PASS)
    ann.wait_for_seq(6)
    table.move(1, PASS)
    expect(ann.page.locator("#comparison [data-outcome=same]")).to_be_visible()
    ann.page.route("**/record", lambda route: route.abort(), times=1)
    ann.press(ann.page.locator("[data-save-evidence]:visible"))
    expect(ann.page.locator("#comparison [data-outcome=unreachable]")).to_be_visible()
    assert who_moved(ann, tmp_path / "evidence.json").ok
    expect(ann.page.locator("#comparison [data-outcome=same]")).to_be_visible()
    device.forgive("ERR_FAILED")
