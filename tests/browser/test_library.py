import json

from playwright.sync_api import expect

from service.http.uploads import UPLOAD_BYTES
from tests.support.api import Table, bearing, ok
from tests.support.library import ended_table, foreign_record


def saved(tab, control, folder):
    with tab.page.expect_download() as download:
        tab.press(control)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def upload(tab, path):
    tab.page.get_by_label("Record file").set_input_files(path)
    tab.press(tab.button("Check and import"))


def shown_at(tab, table_id, seq):
    tab.page.goto(f"{tab.device.url}/tables/{table_id}/replay?at={seq}&seat=0")
    # A board that has been updated in place has other spaces between its tags.
    board = tab.page.locator("#easel .game-board").text_content().split()
    parts = (".step-words", "#notes .player-name", "#notes .note-text")
    return [board, *(tab.page.locator(part).all_text_contents() for part in parts)]


def test_an_annotated_game_is_the_same_on_a_second_server(remote, new_device, start_server, tmp_path):
    table, home = ended_table(remote, ("Ann <b>", "Bo")), new_device()
    home.hold(table, table.tokens[0])
    tab = home.open(f"{table.path}/replay?at=5")
    tab.page.locator("#note-text").fill("Two <i>bandits</i>\nwere enough")
    tab.press(tab.page.locator("#save"))
    expect(tab.page.locator("#notes .note-text")).to_have_count(1)
    tab.page.goto(home.url + table.path)
    tab.press(tab.button("Save"))
    file = saved(tab, tab.link("Download the record"), tmp_path)

    away = new_device(by="touch", url=start_server().url)
    there = away.open("/library")
    there.press(there.link("Import a game"))
    there.page.wait_for_url("**/library/import")
    upload(there, file)
    expect(there.page.locator("#imported")).to_contain_text("It has 1 note.")
    there.check_fit()
    there.check_accessibility()
    there.press(there.link("Open the replay"))
    there.page.wait_for_url("**/replay*")
    expect(there.page.locator("#origin")).to_contain_text("signed elsewhere")
    there.check_fit()
    copy_id = there.page.url.split("/")[4]
    for seq in (2, table.view()["seq"], 5):
        assert (shown := shown_at(there, copy_id, seq)) == shown_at(tab, table.id, seq)
    assert shown[2:] == [["Ann <b>"], ["Two <i>bandits</i>\nwere enough"]]


def test_a_file_that_is_refused_says_why(device, tmp_path):
    tab, file = device.open("/library/import"), tmp_path / "game.json"
    file.write_text(json.dumps(foreign_record() | {"names": ["Eve", "Bo"]}))
    upload(tab, file)
    expect(tab.page.locator("#notice")).to_contain_text("The seal is broken")
    device.forgive("status of 422")
    (large := tmp_path / "large.json").write_bytes(b" " * (UPLOAD_BYTES + 1))
    field = tab.page.get_by_label("Record file")
    field.set_input_files(large)
    assert "limit of 4 MB" in field.evaluate("field => field.validationMessage")


def test_a_player_finds_a_game_unlists_it_and_erases_their_name_on_a_phone(remote, new_device):
    name = "W" * 34 + "Zephyr"
    table, phone = ended_table(remote, (name, "Bo")), new_device(by="touch")
    ok(remote.http.put(f"{table.path}/listing", json={"listed": True}, headers=bearing(table.host_token)))
    phone.hold(table, table.tokens[0])
    tab = phone.open("/")
    tab.press(tab.link("Library"))
    tab.page.wait_for_url("**/library")
    tab.page.get_by_label("Player", exact=True).fill("wzephyr")
    tab.page.wait_for_url("**/library?player=wzephyr")
    expect(tab.page.locator(".past-game")).to_have_count(1)
    tab.check_fit()
    tab.check_accessibility()
    tab.page.once("dialog", lambda question: question.accept())
    tab.press(tab.button("Unlist"))
    expect(tab.page.locator(".past-game")).to_contain_text("unlisted")

    tab.page.goto(f"{phone.url}{table.path}?seat=0")
    tab.press(tab.page.locator("#table-menu > summary"))
    tab.press(tab.button("Players"))
    tab.press(tab.button("Erase a name"))
    tab.button("Erase it for good").wait_for()
    tab.check_fit()
    tab.check_accessibility()
    tab.press(tab.button("Erase it for good"))
    expect(tab.page.locator(".podium .winner")).to_contain_text("Anon 1")
    assert "Zephyr" not in tab.page.locator("main").inner_html() + tab.page.title()


def test_a_sample_is_saved_as_a_report_that_opens_from_a_file(remote, new_device, tmp_path):
    [sample] = [
        game
        for game in ok(remote.get("/library", until="2026-01-02", game="blackrock-city"))["games"]
        if "sample" in game["marks"]
    ]
    device = new_device(by="keyboard")
    tab = device.open(Table(remote, sample["id"]).path)
    tab.press(tab.button("Publish"))
    tab.press(tab.button("Make a lesson or report"))
    tab.page.get_by_label("Title").fill("Our <night>")
    tab.page.get_by_label("Leave the names out").press("Space")
    file = saved(tab, tab.button("Download the report"), tmp_path)

    report = new_device(by="touch", offline=True).open(file.as_uri())
    expect(report.page.locator("h1")).to_have_text("Our <night>")
    expect(report.page.locator(".report-case")).to_contain_text("412 ms")
    assert "Bot A" not in report.page.content()
    report.check_fit()
    report.check_accessibility()
