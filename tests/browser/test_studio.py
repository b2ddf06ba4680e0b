import re

from playwright.sync_api import expect

from tests.browser.blackrock_city_clicks import make_move
from tests.browser.studio_clicks import BALTIC, WEST, along, review, seq_of, shows, table_of


def test_a_fast_drag_ends_on_the_sliders_position_and_is_one_step_back(server, device):
    tab = review(device, table_of(server, BALTIC))
    page, slider, held = tab.page, tab.page.locator("#slider"), []
    page.mouse.move(*along(slider, 0.01))
    page.mouse.down()
    page.mouse.move(*along(slider, 0.3), steps=5)
    shows(tab, int(slider.input_value()))

    # The line stalls on one position while the hand goes on.
    page.route("**/replay?*", lambda route: held.append(route), times=1)
    for share in (0.95, 0.2, 0.6):
        page.mouse.move(*along(slider, share), steps=6)
    page.mouse.up()
    number = int(slider.input_value())
    held[0].continue_()
    shows(tab, number)
    assert 70 < number < 95
    expect(page).to_have_url(re.compile(rf"/replay\?at={seq_of(BALTIC, number)}$"))
    expect(page.locator("#moves [aria-current]")).to_be_in_viewport()

    page.go_back()
    shows(tab, 0)
    page.go_forward()
    shows(tab, number)
    page.keyboard.press("ArrowRight")
    shows(tab, number + 1)
    page.locator("#table-menu summary").click()
    tab.link("Go to the table").click()
    page.locator("#result").wait_for()
    page.go_back()
    shows(tab, number + 1)
    page.go_back()
    shows(tab, number)
    page.reload()
    shows(tab, number)
    expect(page.locator(".masthead")).to_be_visible()


def test_keys_buttons_list_timeline_chart_and_autoplay_all_seek(server, device):
    table, last = table_of(server, WEST), len(WEST.steps()) - 2
    tab = device.open(table.path)
    tab.link("Review the game").click()
    page = tab.wait_live().page
    rounds = [event.step - 1 for event in WEST.events if event.type == "RoundBegan"]
    for key, number in [("End", last), ("ArrowLeft", last - 1), ("Home", 0), ("Shift+ArrowRight", rounds[0])]:
        page.keyboard.press(key)
        shows(tab, number)
    tab.button("Next round").click()
    shows(tab, rounds[1])
    page.locator("#move-2").click()
    shows(tab, 2)
    page.locator("#timeline .landmarks:has([data-kind=hourglass])").first.click()
    shows(tab, next(event.step - 2 for event in WEST.events if event.type == "HourglassTurned"))
    expect(page.locator("#events")).to_contain_text("HourglassTurned")
    dot = page.locator("#chart .swing").first
    x, y = along(dot, 0.5)
    page.mouse.click(x - 5, y)
    shows(tab, int(dot.get_attribute("data-number")))
    page.locator(f"#move-{last - 3}").click()

    page.get_by_label("Viewpoint").focus()
    page.get_by_label("Viewpoint").select_option(label="As Bo saw it")
    page.keyboard.press("ArrowRight")
    shows(tab, last - 2)
    expect(page.locator("#position")).to_have_attribute("data-seat", "1")
    page.get_by_label("Speed").select_option("8")
    tab.button("Autoplay").click()
    shows(tab, last)
    expect(tab.button("Autoplay")).to_have_attribute("aria-pressed", "false")
    expect(page).to_have_url(re.compile(rf"\?at={WEST.last.seq}&seat=1$"))
    tab.check_accessibility()


def test_others_follow_a_presenter_and_can_leave_and_rejoin(server, device):
    table = table_of(server, WEST)
    device.hold(table, table.tokens[0])
    follower, presenter = review(device, table, WEST, 1), review(device, table, WEST, 5)

    def turn_to(tab):
        tab.page.bring_to_front()
        return tab

    presenter.page.locator("#table-menu summary").click()
    presenter.button("Present").click()
    expect(turn_to(follower).page.locator("#stage")).to_contain_text("Ann is presenting.")
    follower.button("Follow").click()
    shows(follower, 5)
    turn_to(presenter).page.get_by_label("Viewpoint").select_option("2")
    presenter.button("Next move").click()
    shows(turn_to(follower), 6)
    expect(follower.page.locator("#position")).to_have_attribute("data-seat", "2")

    follower.button("To the start").click()
    turn_to(presenter).page.reload()
    expect(presenter.page.locator("#stage")).to_contain_text("You are presenting.")
    presenter.button("Next move").click()
    expect(turn_to(follower).page.locator("#stage")).to_have_attribute("data-at", str(seq_of(WEST, 7)))
    shows(follower, 0)
    follower.button("Follow").click()
    shows(follower, 7)
    shows(review(device, table), 7)

    turn_to(presenter).button("End the presentation").click()
    expect(turn_to(follower).page.locator("#present")).to_be_attached()


def test_one_person_plays_every_seat_of_a_branch(server, new_device):
    table, phone = table_of(server, WEST), new_device("touch")
    tab = review(phone, table, WEST, 2)
    tab.press(tab.button("What if?"))
    tab.press(tab.button("Play on at a table…"))
    tab.page.get_by_label("Instead of move 2").check()
    tab.check_fit()
    tab.press(tab.button("Play every seat myself"))
    tab.page.locator("#position[data-status=playing]").wait_for()
    branch = phone.watch(re.search(r"/tables/(\w+)", tab.page.url)[1])
    assert branch.view()["state"] == table.view(at=seq_of(WEST, 1))["state"]
    nonces = branch.events()[1]["data"]["nonces"]
    assert len({nonce for nonce in nonces if nonce.startswith("ed25519:")}) == 3

    for name in ("Yellow", "Green"):
        expect(tab.page).to_have_title(f"● Your turn · {name} · Blackrock City · branch · Timeglas")
        make_move(tab, {"type": "pass"})
    tab.check_fit()
    tab.press(tab.link("The original, at move 1"))
    shows(tab, 1)
    expect(tab.page.locator("#branches a")).to_have_attribute("href", branch.path)
