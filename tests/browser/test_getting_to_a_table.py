from playwright.sync_api import expect

from tests.browser.blackrock_city_clicks import make_move

PASS = {"type": "pass"}


def open_table(device, game, seats, preset):
    tab = device.open(f"/new/{game}")
    tab.page.get_by_role("radio", name=str(seats), exact=True).check()
    tab.page.get_by_role("radio", name=preset).check()
    tab.press(tab.button("Open the table"))
    tab.page.wait_for_url("**/tables/*")
    return tab, device.watch(tab.page.url.rpartition("/")[2])


def test_five_tabs_in_one_window_are_five_players_and_none_loses_its_seat(device):
    _, table = open_table(device, "mare-balticum", 5, "Classic")
    names = ["<script>", "Søren 🐟", "Cy", "Dea", "Eli"]
    tabs = [device.join(table.id, name) for name in names]
    tabs[1].page.reload()
    tabs[0].page.close()
    tabs[0] = device.open(table.path)
    tabs[0].press(tabs[0].link("Continue as <script>"))
    for tab, name in zip(tabs, names, strict=True):
        expect(tab.page.locator(".player:has(.tag:text-is('you')) .player-name").first).to_have_text(name)
    nonces = table.events()[1]["data"]["nonces"]
    assert len(set(nonces)) == 5
    assert all(nonce.startswith("ed25519:") for nonce in nonces)


def test_a_tab_keeps_its_player_and_a_half_typed_name_when_seats_are_renumbered(device):
    host, table = open_table(device, "blackrock-city", 4, "Classic")
    host.page.locator("#join-name").fill("Half a na")
    ann, bo = device.join(table.id, "Ann"), device.join(table.id, "Bo")
    ann.press(ann.button("Put first: Bo"))
    ann.page.wait_for_url("**?seat=1")
    bo.page.wait_for_url("**?seat=0")
    expect(host.page.locator(".seats .player-name")).to_have_text(["Bo", "Ann"])
    expect(host.page.locator("#join-name")).to_have_value("Half a na")
    ann.press(ann.button("Start with who is here"))
    expect(bo.page).to_have_title("● Your turn · Bo · Blackrock City · Timeglas")
    assert table.view()["options"]["hourglass_seconds"] == 15


def test_a_family_passes_one_phone_round_is_asked_first_and_plays_a_rematch(new_device):
    phone = new_device("touch")
    _, table = open_table(phone, "blackrock-city", 2, "Family")
    assert table.view()["options"]["hourglass_seconds"] is None
    tab = phone.join(table.id, "Ann")
    tab.press(tab.page.get_by_text("Add a player on this device"))
    tab.page.locator("#join-name").fill("Bo")
    tab.press(tab.button("Take a seat"))

    tab.press(tab.button("I am Ann"))
    make_move(tab.wait_live(), PASS)
    tab.press(tab.button("Think again"))
    assert table.view()["waiting_for"] == [0]
    make_move(tab, PASS)
    tab.check_accessibility()
    expect(tab.page.locator("#ends-game")).to_have_count(0)
    tab.press(tab.button("Yes, do it"))
    expect(tab.page.locator("#ask")).to_contain_text("Hand it to Bo")
    expect(tab.page.locator("[data-move], .tag:text-is('you')")).to_have_count(0)
    tab.check_fit()
    tab.press(tab.button("I am Bo"))
    make_move(tab.wait_live(), PASS)
    expect(tab.page.locator("#ends-game")).to_be_visible()
    tab.press(tab.button("Yes, do it"))

    tab.press(tab.button("Rematch"))
    tab.press(tab.button("Ready to play"))
    tab.press(tab.button("I am Bo"))
    expect(tab.page).to_have_title("● Your turn · Bo · Blackrock City · Timeglas")
    assert table.id not in tab.page.url


def test_a_private_link_opens_everything_on_another_device(remote, new_device):
    laptop, phone = new_device(), new_device("touch")
    table = remote.table("blackrock-city", 2)
    tab = laptop.sit(table, 0)
    tab.press(tab.page.get_by_text("Settings"))
    tab.press(tab.button("Continue on another device"))
    other = phone.open(tab.page.locator("#private-link").input_value())
    other.check_accessibility()
    other.press(other.button("Continue on this device"))
    other.press(other.page.get_by_role("link", name="Waiting for you"))
    expect(other.page).to_have_title("● Your turn · Ann · Blackrock City · Timeglas")


def test_a_press_before_the_scripts_have_come_does_not_lose_the_seat(remote, device):
    tab, held = device.sit(remote.table("blackrock-city", 2), 0), []
    address = tab.page.url
    tab.page.route("**/htmx.min.js*", lambda route: held.append(route))
    tab.page.reload(wait_until="commit")
    tab.page.get_by_label("Say something").fill("Hello")
    send = tab.button("Send").bounding_box()
    tab.page.mouse.click(send["x"] + 10, send["y"] + 10)
    held[0].continue_()
    tab.press(tab.wait_live().button("Send"))
    expect(tab.page.locator("#chat-lines")).to_contain_text("Hello")
    assert tab.page.url == address


def test_a_question_whose_answer_is_lost_does_not_stay_over_the_board(new_device):
    phone = new_device("touch")
    _, table = open_table(phone, "blackrock-city", 2, "Family")
    tab = phone.join(table.id, "Ann")
    table.sit("Bo")
    make_move(tab, PASS)
    tab.button("Yes, do it").wait_for()
    tab.page.route("**/moves*", lambda route: (route.fetch(), route.abort()), times=1)
    tab.press(tab.button("Yes, do it"))

    expect(tab.page.locator("#notice")).to_contain_text("The server did not answer")
    expect(tab.page.locator("dialog[open]")).to_have_count(0)
    assert table.view()["waiting_for"] == [1]
    tab.wait_for_seq(table.view()["seq"])
    phone.forgive("ERR_FAILED")
    phone.forgive("htmx:")


def test_the_pace_needs_no_script_and_only_a_chosen_hourglass_stays_with_a_long_clock(new_device):
    device = new_device(java_script_enabled=False)
    for clock, hourglass, options in (
        ("pace", "pace", (180, 15)),
        ("86400", "pace", (86_400, None)),
        ("86400", "30", (86_400, 30)),
    ):
        page = device.open("/new/blackrock-city").page
        page.get_by_role("radio", name="Live").check()
        page.get_by_text("More options").click()
        page.locator("[name=turn_seconds]").select_option(clock)
        page.locator("[name=hourglass_seconds]").select_option(hourglass)
        expect(page.locator("#clock-warning")).to_be_visible(visible=hourglass == "30")
        page.get_by_role("button", name="Open the table").click()
        expect(page.locator("#lobby #clock-warning")).to_have_count(int(hourglass == "30"))
        made = device.watch(page.url.rpartition("/")[2]).view()["options"]
        assert (made["turn_seconds"], made["hourglass_seconds"]) == options


def test_a_host_with_no_seat_is_asked_before_bots_fill_the_table(device):
    (tab, table), asked = open_table(device, "blackrock-city", 2, "Family"), []
    tab.page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    tab.wait_live().press(tab.button("Add a gentle bot"))
    expect(tab.page.locator(".seats")).to_contain_text("Dusty")
    tab.press(tab.button("Add a medium bot"))
    assert ["you can only watch" in words for words in asked] == [True]
    assert table.view()["status"] == "open"


def test_someone_whose_seat_is_freed_is_told_so(remote, device):
    table = remote.open_table("mare-balticum", 4)
    tab = device.join(table.id, "Ann")
    expect(tab.page.locator("#seat-freed")).to_be_hidden()
    player = tab.page.locator("#receipt").get_attribute("data-player")
    device.context.request.post(f"{device.url}{table.path}/players/{player}/free")
    expect(tab.page.locator("#seat-freed")).to_be_visible()
