"""The five-minute tour, from the audit page to its end, by doing only what the guide says."""

from playwright.sync_api import expect

from tests.support.fit import resize


def test_one_person_on_a_phone_plays_disputes_replays_annotates_and_verifies(remote, new_device):
    device = new_device("touch")
    tab = device.open(f"{remote.open_table('mare-balticum', 3).path}/audit")
    page = tab.page

    def at_step(name, check=False):
        expect(page.locator("#tour-step")).to_have_attribute("data-step", name, timeout=90_000)
        tab.check_fit()
        if check:
            tab.check_accessibility()

    tab.press(page.locator("#to-tour"))
    page.locator("#start-tour").wait_for()
    tab.check_fit()
    tab.check_accessibility()
    tab.press(tab.button("Start the tour"))
    page.locator("#position[data-my-turn]").wait_for()
    table = device.watch(page.url.partition("/tables/")[2].partition("?")[0])

    at_step("play")
    tab.press(page.locator(".bc-figure").first)
    tab.press(page.locator(".bc-figure").last)
    tab.press(tab.button("Bid 2"))
    tab.press(tab.button("Turn it on me"))
    at_step("late")
    tab.press(tab.button("Send the late bid"))
    at_step("evidence", check=True)
    device.forgive("status of 409")
    tab.press(tab.link("Show the evidence"))

    at_step("dispute")
    expect(page.locator(".finding .headline")).to_contain_text("after")
    page.get_by_label("What went wrong?").fill("My line was slow.")
    tab.press(tab.button("Send the dispute"))
    at_step("rule")
    tab.press(tab.link("Go to the ruling"))
    expect(page.locator("#ruling-reason")).to_be_focused()
    page.locator("#ruling-reason").fill("Let it go this once.")
    tab.press(tab.button("Uphold"))
    at_step("finish")
    tab.press(page.locator("#tour a"))
    tab.press(tab.button("Let a bot finish"))
    at_step("replay")
    tab.press(tab.link("Open the replay"))

    at_step("annotate", check=True)
    tab.press(page.locator("[data-jump=on]"))
    tab.press(tab.link("Write a note"))
    page.locator("#note-text").fill("A bold start.")
    tab.press(tab.button("Add note"))
    at_step("verify")
    for screen in ((1280, 600), (390, 844)):
        resize(page, screen)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert page.evaluate("scrollY") > 100
        expect(page.locator("#tour")).to_be_in_viewport(ratio=1)
    tab.press(tab.link("Verify the game"))
    at_step("done")
    expect(page.locator("#audit-outcome")).to_contain_text("Sound, with things to know")
    tab.press(tab.button("Done"))
    expect(page.locator("#tour")).to_have_count(0)
    page.reload()
    expect(page.locator("#tour")).to_have_count(0)

    record = table.api.get(f"{table.path}/record").json()
    assert {"HourglassRanOut", "BanditReturned", "GameEnded"} <= {event["type"] for event in record["events"]}
    assert (len(record["disputes"]), len(record["annotations"])) == (1, 1)
