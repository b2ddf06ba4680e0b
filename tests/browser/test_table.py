from playwright.sync_api import expect

PASS = {"type": "pass"}


def test_a_move_by_anyone_shows_in_every_tab(remote, device):
    table = remote.table("blackrock-city", 2)
    ann, bo, spectator = device.sit(table, 0), device.sit(table, 1), device.open(table.path).wait_live()
    expect(ann.page).to_have_title("● Your turn · Ann · Blackrock City · Timeglas")

    ann.press(ann.button("Pass"))

    expect(bo.page).to_have_title("● Your turn · Bo · Blackrock City · Timeglas")
    for tab in (ann, bo, spectator):
        tab.wait_for_seq(table.view()["seq"])
        expect(tab.page.locator("#log-lines li").first).to_contain_text("Ann passes")
