"""An iPhone's Home Screen app: it starts with no seats, has no address bar, and cannot download."""

import pytest
from playwright.sync_api import expect

from tests.support.disputes import pass_to_the_end
from tests.support.servers import wait_until

# The share sheet first finds the tap too long ago, then is given a file, and then is closed with none taken.
HOME_SCREEN = """
navigator.standalone = true;
window.shared = [];
const errors = ["NotAllowedError", null, "AbortError"];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  const error = errors.shift();
  if (error) throw new DOMException("", error);
  shared.push([file.name, JSON.parse(await file.text()).format]);
};
window.asksLeft = () => errors.length;
"""


@pytest.fixture
def home_screen(new_device):
    device = new_device("touch")
    device.context.add_init_script(HOME_SCREEN)
    return device


def test_a_pasted_private_link_brings_the_seats(remote, device, home_screen):
    table = remote.table("blackrock-city", 2)
    safari = device.sit(table, 0)
    safari.press(safari.page.locator("#settings summary"))
    expect(safari.link("Open a link")).to_be_hidden()
    safari.press(safari.button("Continue on another device"))
    link = safari.page.locator("#private-link").input_value()

    app = home_screen.open()
    app.press(app.page.locator("#open-a-link"))
    app.page.get_by_label("Link", exact=True).fill("https://games.example/continue#abc")
    app.press(app.button("Open"))
    expect(app.page.locator("#notice")).to_contain_text("another server: https://games.example")
    home_screen.forgive("400")
    app.page.get_by_label("Link", exact=True).fill(f"My link: {link}.")
    app.press(app.button("Open"))
    app.press(app.button("Continue on this device"))
    expect(app.page.locator(f"#table-{table.id}")).to_contain_text("Waiting for you")


def test_a_file_goes_to_the_share_sheet_and_is_called_saved_only_if_it_was(remote, home_screen):
    table = remote.table("blackrock-city", 2)
    pass_to_the_end(table)
    app = home_screen.sit(table, 0)
    app.press(app.button("Save"))
    app.press(app.link("Download the record"))
    app.press(app.button("Save the file"))
    ((name, kind),) = wait_until(lambda: app.page.evaluate("shared"))
    assert (name.endswith(".json"), kind) == (True, "timeglas-record")

    app.press(app.button("Close"))
    app.press(app.button("Publish"))
    app.press(app.button("Make a lesson or report"))
    app.press(app.button("Download the report"))
    wait_until(lambda: not app.page.evaluate("asksLeft()"))
    expect(app.page.locator("[data-working].htmx-request")).to_have_count(0)
    expect(app.page.locator("dialog [data-outcome]")).to_be_empty()
