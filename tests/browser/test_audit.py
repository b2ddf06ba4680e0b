import json
import re

from playwright.sync_api import expect

from events.people.caller import Caller
from events.people.facts import SettingsChanged
from events.people.state import Settings as TableSettings
from service.audit.operator import issue_link
from service.context import Context
from service.http.arrival import KERNEL_TICK_MS
from service.play import people
from service.settings import Settings
from tests.browser.blackrock_city_clicks import pick
from tests.support.disputes import HOURGLASS, PASS, bid, dispute, pass_to_the_end, record, refusals, rule
from tests.support.servers import run_timeglas

# The hand is on its way as the sand runs out, and lands once the page has shown that.
PRESS_JUST_TOO_LATE = """() => window.live.addEventListener("drawn", function late() {
  if (!document.querySelector("#log-lines li").textContent.includes("sand runs out")) return;
  this.removeEventListener("drawn", late);
  document.getElementById("b-bid").click();
})"""


def outcome(tab):
    return tab.page.locator("#comparison [data-outcome]:visible")


def saved_evidence(tab, path):
    with tab.page.expect_download() as download:
        tab.press(outcome(tab).get_by_role("button"))
    download.value.save_as(path)
    return json.loads(path.read_text())


def check_screen(tab):
    tab.check_fit()
    tab.check_accessibility()


def test_a_late_bid_is_disputed_and_the_bandit_comes_back(remote, new_device, tmp_path):
    table = remote.table("blackrock-city", 2, hourglass_seconds=4)
    desk, phone = new_device(), new_device("touch", color_scheme="dark")
    desk.hold(table, table.host_token)
    ann = desk.sit(table, 0)
    pick(ann, bid(2))
    expect(ann.page.locator("#b-bid")).to_have_text("Bid 2")
    ann.page.evaluate(PRESS_JUST_TOO_LATE)

    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]

    expect(ann.link("See the evidence, or dispute it")).to_be_visible()
    desk.forgive("status of 409")
    refused = refusals(table, 0)[0]["attestation"]
    assert refused["move"] == bid(2)
    # An arrival is dated a tick early, by a kernel that counts whole ticks.
    assert deadline - 4000 < refused["clicked"] <= refused["arrived"] + 2 * KERNEL_TICK_MS
    expect(ann.page.locator(".bc-figure")).to_have_count(7)

    ann.press(ann.page.locator("#log-lines li", has_text="sand runs out").locator(".line-link"))
    ann.page.wait_for_url("**/disputes/new*")
    ann.page.get_by_label("What went wrong?").fill("I clicked before the sand ran out.")
    ann.press(ann.button("Send the dispute"))
    ann.page.wait_for_url(re.compile(r"/disputes/\w{8}"))
    late = refused["arrived"] - deadline
    expect(ann.page.locator("#finding")).to_contain_text(f"arrived {late} ms after the deadline")
    ann.page.get_by_label("Your reason for the ruling").fill("It was a close thing.")
    ann.press(ann.button("Uphold"))
    expect(ann.page.locator("#proposal")).to_contain_text("Waiting for an answer from Bo.")
    ann.page.get_by_label("Your statement").fill("A draft")

    bo = phone.sit(table, 1)
    bo.press(bo.link("1 dispute is waiting for a ruling."))
    bo.page.wait_for_url("**/disputes/*")
    bo.page.get_by_label("Your statement").fill("Fine by me.")
    bo.press(bo.button("Add your statement"))
    expect(ann.page.locator(".statements")).to_contain_text("Fine by me.")
    expect(ann.page.get_by_label("Your statement")).to_have_value("A draft")
    expect(bo.page.get_by_label("Your statement")).to_have_value("")
    check_screen(bo)
    bo.press(bo.button("I agree"))

    expect(ann.page.locator("#ruling")).to_contain_text("The host upheld the dispute.")
    ann.press(ann.link("Back to the game"))
    expect(ann.page.locator(".bc-figure")).to_have_count(8)
    pass_to_the_end(table)
    expect(outcome(ann)).to_contain_text("Your receipts match the record")
    saved_evidence(ann, tmp_path / "evidence.json")
    (tmp_path / "record.json").write_text(json.dumps(record(table)))
    verified = run_timeglas("verify", tmp_path / "record.json", "--receipt", tmp_path / "evidence.json")
    assert verified.returncode == 0, verified.stdout


def test_where_the_page_asks_first_the_answer_is_the_click_that_counts(remote, server, device):
    table = remote.table("blackrock-city", 2, hourglass_seconds=1)
    ctx = Context(Settings(redis_url=server.redis_url))
    people.act(
        ctx, table.id, Caller(), lambda draft: draft.add(SettingsChanged(TableSettings(asks_first=True)))
    )
    ann = device.sit(table, 0)
    ann.press(ann.button("Pass"))
    ann.button("Yes, do it").wait_for()
    turned = table.move(1, HOURGLASS)
    ann.wait_for_seq(turned["seq"] + 1)

    ann.press(ann.button("Yes, do it"))

    expect(ann.page.locator("#too-late")).to_contain_text("ms after the deadline")
    device.forgive("status of 409")
    assert refusals(table, 0)[0]["attestation"]["clicked"] > turned["deadlines"]["hourglass"] - 1000


def test_receipts_are_kept_for_each_seat_from_before_joining_and_in_a_rematch(remote, device, tmp_path):
    made = remote.open_table("blackrock-city", 2)
    ann, bo = device.join(made.id, "Ann"), device.join(made.id, "Bo")

    def both_pass(first, second):
        for tab in (first, second):
            tab.press(tab.page.locator("#b-pass[data-move]"))
        for tab in (first, second):
            expect(outcome(tab)).to_have_attribute("data-outcome", "same")

    ann.page.locator("#b-pass").wait_for()
    ann.page.reload()
    both_pass(ann, bo)
    events = record(made)["events"]
    for seat, tab in enumerate((ann, bo)):
        kept, _ = saved_evidence(tab, tmp_path / "evidence.json")["seats"]
        assert kept["seed_commitment"] == events[0]["data"]["seed_commitment"]
        assert kept["nonce"] == events[1]["data"]["nonces"][seat]
        assert {receipt["seq"] for receipt in kept["receipts"]} >= {5, len(events)}

    for tab in (ann, bo):
        tab.press(tab.page.get_by_role("button", name="ematch"))
        tab.page.locator("#ready").wait_for()
        tab.wait_live().press(tab.button("Ready to play"))
    both_pass(bo, ann)


def test_the_result_says_when_the_record_differs_from_what_was_shown(remote, device):
    table = remote.open_table("blackrock-city", 2)
    ann = device.join(table.id, "Ann")
    table.tokens.append(None)
    table.sit("Bo")
    ann.press(ann.page.locator("#b-pass[data-move]"))
    ann.wait_for_seq(7)
    table.move(1, PASS)
    expect(outcome(ann)).to_have_attribute("data-outcome", "same")

    for expected, change in [
        ("receipt", lambda events: events[4].update(hash="0" * 64)),
        ("commitment", lambda events: events[0]["data"].update(seed_commitment="0" * 64)),
        ("nonce", lambda events: events[1]["data"].update(nonces=["", ""])),
    ]:
        rewritten = record(table)
        change(rewritten["events"])
        ann.page.route("**/record", lambda route, *_, body=rewritten: route.fulfill(json=body))
        ann.page.reload()
        expect(outcome(ann)).to_have_attribute("data-outcome", expected)


def test_any_line_of_the_log_can_be_disputed_by_keyboard(remote, new_device):
    table = remote.table("blackrock-city", 2)
    table.move(0, bid(2))
    bo = new_device("keyboard").sit(table, 1)

    bo.press(bo.link("Dispute move 1"))
    bo.page.wait_for_url("**/disputes/new*")
    bo.tab_to(bo.page.get_by_label("What went wrong?"))
    bo.page.keyboard.type("That bid was illegal.")
    bo.press(bo.button("Send the dispute"))

    expect(bo.page.locator("#finding")).to_contain_text("The move by Ann was legal")


def test_a_full_storage_gives_up_the_oldest_games_receipts(remote, device):
    page = device.open("/operator").page

    kept = page.evaluate("""async () => {
      const { readBook, writeBook } = await import("/static/js/receipt-book.js");
      const receipts = Array.from({ length: 600 }, (_, seq) => ({ seq, signature: "0".repeat(1000) }));
      for (let game = 0; game < 12; game++) writeBook(game, "ann", { nonce: "n", receipts });
      return [0, 11].map((game) => readBook(game, "ann").receipts.length);
    }""")

    assert kept == [0, 600]


def test_the_operator_finds_a_dispute_and_searches_the_log_on_a_phone(remote, server, new_device):
    table = remote.table("blackrock-city", 2)
    table.move(0, bid(2))
    table.send(1, bid(2))
    pass_to_the_end(table)
    case = dispute(table, 1, 6, "That bid was illegal.")
    secret = issue_link(Context(Settings(redis_url=server.redis_url)))
    tab = new_device("touch").open(f"/operator#{secret}")

    tab.press(tab.button("Continue as the owner"))
    tab.page.locator("#all-tables").wait_for()
    assert secret not in tab.page.url
    check_screen(tab)
    tab.press(tab.page.locator(f'a[href$="{case["id"]}"]'))
    tab.page.wait_for_url("**/disputes/*")
    tab.page.get_by_label("Your reason for the ruling").fill("It was legal.")
    tab.check_fit()
    tab.press(tab.button("Reject"))
    expect(tab.page.locator("#ruling")).to_contain_text("The server’s owner rejected the dispute.")

    tab.press(tab.link("Fair play"))
    expect(tab.page.locator("#audit-outcome")).to_contain_text("was rejected by the server’s owner")
    tab.page.wait_for_load_state()
    check_screen(tab)
    expect(tab.page.locator("#steps")).to_be_hidden()
    tab.press(tab.page.locator("#event-log > summary"))
    search, steps = tab.page.get_by_role("searchbox"), tab.page.locator("#steps > li:visible")
    for words in ("ann BIDS", "7", "move 1", "sheriffrode"):
        search.fill(words)
        tab.page.wait_for_url(f"**q={words.replace(' ', '%20')}")
        expect(steps).to_have_count(1)
        expect(steps).to_contain_text("Ann bids 2")
    search.fill("kraken")
    expect(tab.page.get_by_text("No event matches.")).to_be_visible()
    tab.page.reload()
    expect(search).to_have_value("kraken")
    check_screen(tab)


def test_a_ruling_comes_into_view_and_a_half_written_statement_is_kept(remote, new_device):
    table = remote.table("blackrock-city", 2)
    case = dispute(table, 0, 2, "A long story.\n" * 40)
    phone = new_device("touch")
    phone.hold(table, table.tokens[1])
    page = phone.open(f"{table.path}/disputes/{case['id']}").page
    page.get_by_label("Your statement").fill("What I saw was")
    page.reload()
    expect(page.get_by_label("Your statement")).to_have_value("What I saw was")
    page.get_by_label("Your statement").focus()
    expect(page.locator("#finding")).not_to_be_in_viewport()

    rule(table, case, "rejected")

    expect(page.locator("#ruling .headline")).to_be_in_viewport()
    expect(page.get_by_label("The ruling came before you sent your text")).to_have_value("What I saw was")
    expect(page.locator("#unsent-words")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#unsent-words")).to_have_value("What I saw was")


def test_words_outlast_a_reload_until_they_are_sent_and_a_lost_answer_doubles_none(remote, device):
    table = remote.table("blackrock-city", 2)
    device.hold(table, table.tokens[1])
    tab = device.open(form := f"{table.path}/disputes/new?seq=2")
    page = tab.page
    page.get_by_label("What went wrong?").fill("The deal is odd.")
    page.reload()
    expect(page.get_by_label("What went wrong?")).to_have_value("The deal is odd.")
    tab.press(tab.button("Send the dispute"))

    def lose_the_answer(route):
        route.fetch()
        expect(page.locator(".said")).to_have_count(2)
        route.abort()

    page.wait_for_url(lambda url: "/new" not in url)
    page.route("**/statements*", lose_the_answer, times=1)
    page.get_by_label("Your statement").fill("Twice?\nNo.")
    tab.press(tab.button("Add your statement"))
    expect(page.locator("#notice")).to_contain_text("did not answer")
    tab.press(tab.button("Add your statement"))
    expect(page.get_by_label("Your statement")).to_have_value("")
    expect(page.locator(".said")).to_have_text(["The deal is odd.", "Twice? No."])
    page.goto(device.url + form)
    expect(page.get_by_label("What went wrong?")).to_have_value("")
    device.forgive("ERR_FAILED")
    device.forgive("htmx:")
