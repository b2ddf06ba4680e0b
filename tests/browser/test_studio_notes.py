import re

from playwright.sync_api import expect

from tests.browser.studio_clicks import BALTIC, MARKUP, WEST, notes, review, shows, table_of
from tests.support.api import bearing


def test_two_people_annotate_one_move_at_once_and_keep_their_drafts(server, new_device):
    table, laptop = table_of(server, BALTIC), new_device()
    laptop.hold(table, table.tokens[0])
    ann, guest = review(laptop, table, BALTIC, 30), review(new_device("touch"), table, BALTIC, 30)
    ann.page.locator("#note-text").fill("Too greedy.\nRiga was better.")
    ann.button("Dubious move ?!").click()
    ann.page.locator("[data-spot=hel]").drag_to(ann.page.locator("[data-spot=riga]"))
    guest.page.locator("#note-text").fill(MARKUP)
    guest.page.get_by_label("Your name").fill("Søren 🐟")
    for spot in ("hel", "hel", "riga", "gdansk"):
        guest.page.locator(f"[data-spot={spot}]").tap()
    expect(guest.page.locator(".mark-draft")).to_have_count(2)
    guest.check_fit()
    guest.check_accessibility()

    guest.press(guest.button("Add note"))
    expect(ann.page.locator(".note-text")).to_have_text(MARKUP)
    expect(guest.page.locator("#note-text")).to_have_value("")
    ann.button("Next move").click()
    expect(ann.page.locator("#note-text")).to_have_value("")
    ann.page.reload()
    ann.page.locator("#drafts a").click()
    shows(ann, 30)
    expect(ann.page.locator(".mark-draft")).to_have_count(1)
    ann.button("Add note").click()

    for tab in (ann, guest):
        expect(tab.page.locator(".note .player-name")).to_have_text(["Søren 🐟", "Ann"])
        expect(tab.page.locator(".mark-note")).to_have_count(3)
        expect(tab.page.locator("#timeline [data-kind=note]")).to_have_count(1)
    assert [(note["text"], note["mark"], note["arrows"], note["rings"]) for note in notes(table)] == [
        (MARKUP, None, [["riga", "gdansk"]], ["hel"]),
        ("Too greedy.\nRiga was better.", "?!", [["hel", "riga"]], []),
    ]


def test_a_note_is_written_edited_and_removed_by_keyboard_while_the_game_runs(remote, new_device):
    table, device = remote.table("blackrock-city", 2, hourglass_seconds=None), new_device("keyboard")
    tab = device.sit(table, 1)
    tab.press(tab.link("Replay"))
    tab.page.wait_for_url("**/replay?seat=1")
    page, text = tab.wait_live().page, tab.page.locator("#note-text")
    tab.tab_to(text)
    page.keyboard.type("Bluff")
    table.move(0, {"type": "postpone"})
    expect(page.locator("#slider")).to_have_attribute("max", "1")
    expect(page.locator("#chart svg")).to_have_count(0)
    page.keyboard.type("ing")
    tab.press(page.locator("#drawing summary"))
    tab.press(tab.button("Draw"))
    tab.press(tab.button("Add note"))
    expect(page.locator(".note")).to_contain_text(re.compile(r"until the end.*Bluffing.*Ring round", re.S))
    assert notes(table) == []

    text.fill("A second thought")
    tab.press(tab.button("Edit"))
    expect(text).to_have_value("Bluffing")
    text.fill("Not bluffing")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".note-text")).to_have_text("Not bluffing")
    expect(text).to_have_value("A second thought")
    page.once("dialog", lambda question: question.accept())
    tab.press(tab.button("Remove"))
    expect(page.locator(".note")).to_have_count(0)


def write(tab, text, button="Add note"):
    tab.page.bring_to_front()
    tab.page.locator("#note-text").fill(text)
    tab.button(button).click()


def test_an_older_edit_keeps_both_texts_private_and_a_removed_note_can_be_saved_anew(server, device):
    table = table_of(server, WEST)
    device.hold(table, table.tokens[0])
    one, other = review(device, table, WEST, 3), review(device, table, WEST, 3)
    write(one, "First")
    one.button("Edit").click()
    other.page.bring_to_front()
    other.button("Edit").click()
    other.page.get_by_label("Private").check()
    write(other, "Rewritten", "Save note")
    expect(other.page.locator(".note")).to_contain_text(re.compile("private.*Rewritten", re.S))

    write(one, "Older", "Save note")
    expect(one.page.locator("dialog .note-text")).to_have_text(["Rewritten", "Older"])
    one.check_accessibility()
    one.button("Keep both").click()
    expect(one.page.locator(".note .note-text")).to_have_text(["Rewritten", "Older"])
    assert notes(table) == []

    write(one, "Shared")
    expect(one.page.locator(".note")).to_have_count(3)
    one.button("Edit").last.click()
    table.api.http.delete(
        f"{table.path}/annotations/{notes(table)[0]['id']}", headers=bearing(table.host_token)
    )
    write(one, "Shared, and better", "Save note")
    one.button("Save it as a new note").click()
    expect(one.page.locator("#note-text")).to_have_value("")
    assert [note["text"] for note in notes(table)] == ["Shared, and better"]


def test_a_lost_answer_doubles_nothing_and_private_outlasts_a_reload(server, device):
    table = table_of(server, WEST)
    device.hold(table, table.tokens[0])
    tab = review(device, table, WEST, 3)
    page = tab.page
    page.route("**/notes", lambda route: (route.fetch(), route.abort()), times=1)
    write(tab, "Once")
    expect(page.locator("#notice")).to_contain_text("did not answer")
    page.reload()
    write(tab, "Once, and then some")
    expect(page.locator("#note-text")).to_have_value("")
    assert [note["text"] for note in notes(table)] == ["Once, and then some"]
    device.forgive("ERR_FAILED")
    device.forgive("htmx:")

    page.locator("#note-text").focus()
    page.get_by_label("Private").check()
    tab.button("Edit").click()
    write(tab, "Edited", "Save note")
    expect(page.locator(".note .note-text")).to_have_text("Edited")
    page.reload()
    expect(page.get_by_label("Private")).to_be_checked()
    expect(page.get_by_label("Private")).to_be_in_viewport()
    write(tab, "Mine")
    expect(page.locator(".note")).to_have_count(2)
    assert [note["text"] for note in notes(table)] == ["Edited"]
