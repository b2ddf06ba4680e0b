"""A club night on phones, a laptop and a projector."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.blackrock_city_clicks import make_move
from tests.support.disputes import PASS, bid
from tests.support.tournaments import PEOPLE, Night, first_seat_wins


def check(tab):
    tab.check_fit()
    tab.check_accessibility()


def joined(device, link, name):
    tab = device.open(link)
    tab.page.get_by_label("Your name").fill(name)
    tab.press(tab.button("Join"))
    expect(tab.page.locator("#you")).to_contain_text("You are in the next round")
    return tab


def seating(night, tabs, number):
    """Once each phone has gone to its seat by itself: each table of that round, with its people's names."""
    expect(tabs["host"].page.locator("#stage")).to_have_text(f"Round {number}")
    found = [(table, table.view()["names"]) for table in night.tables()]
    for place, (table, names) in enumerate(found, 1):
        for seat, name in enumerate(names):
            tabs[name].page.wait_for_url(f"**{table.path}?seat={seat}")
            expect(tabs[name].page.locator("#lobby h2").first).to_have_text(f"Table {place}")
    return found


def get_ready(tabs, names):
    for name in names:
        tabs[name].press(tabs[name].button("Ready to play"))
        expect(tabs[name].page.locator("#ready")).to_have_count(0)


def play(table, tabs, names):
    """The first seat bids once, and then everyone passes. So it wins, and the others tie."""
    expect(tabs[names[0]].page.locator("#position")).to_have_attribute("data-status", "playing")
    move = bid(2)
    while (view := table.view())["status"] == "playing":
        tab = tabs[names[view["waiting_for"][0]]]
        tab.wait_for_seq(view["seq"])
        make_move(tab, move)
        tab.wait_for_seq(view["seq"] + 1)
        move = PASS


def play_quickly(table, tabs, names):
    """The same game without the clicks: a browser's secret is also a token."""
    expect(tabs[names[0]].page.locator("#position")).to_have_attribute("data-status", "playing")
    jars = (
        {cookie["name"]: cookie["value"] for cookie in tabs[name].device.context.cookies()} for name in names
    )
    table.tokens = [jar["timeglas"] for jar in jars]
    first_seat_wins(table)


def shows_points(tab, points):
    for name, expected in points.items():
        row = tab.page.locator("#standings tbody tr", has=tab.page.get_by_text(name, exact=True))
        expect(row.locator(".points")).to_have_text(str(expected))
    assert [*map(int, tab.page.locator(".points").all_inner_texts())] == sorted(points.values(), reverse=True)


def test_seven_people_and_a_latecomer_play_two_rounds(new_device, remote):
    laptop = new_device()
    host = laptop.open()
    host.page.on("dialog", lambda question: question.accept())
    host.press(host.link("Tournament").last)
    host.page.get_by_label("The tournament’s name").fill("Thursday <night>")
    host.press(host.page.get_by_label("4", exact=True))
    host.press(host.button("Open the tournament"))
    link = host.page.get_by_label("Link to this tournament").input_value()
    night, projector = Night(remote, link.rpartition("/")[2]), laptop.open(f"{link}?projector=1")
    phones = {name: new_device("touch") for name in PEOPLE}
    phones["Bo"].context.route_web_socket(re.compile(""), lambda socket: socket.close())
    tabs = {"host": host} | {name: joined(phones[name], link, name) for name in PEOPLE[:7]}

    expect(host.page.locator("#controls")).to_contain_text("7 players")
    host.page.bring_to_front()
    host.button("Seat the next round").dblclick()
    (_, four), (_, three) = seating(night, tabs, 1)
    host.press(host.button("Swap two players"))
    host.page.get_by_label("This player").select_option(label=four[1])
    host.page.get_by_label("Swaps with").select_option(label=three[0])
    host.press(host.button("Swap them"))
    expect(host.page.locator(".round-table").last).to_contain_text(four[1])
    four[1], three[0] = three[0], four[1]
    first_round = seating(night, tabs, 1)
    assert [names for _, names in first_round] == [four, three]
    check(tabs["Ann"])

    tabs["Hans"] = joined(phones["Hans"], link, "Hans")
    get_ready(tabs, four + three)
    play_quickly(first_round[0][0], tabs, four)
    play(first_round[1][0], tabs, three)
    points = Counter(dict(zip([*four, *three, "Hans"], [12, 4, 4, 4, 12, 3, 3, 0], strict=True)))
    shows_points(projector, points)

    host.press(host.button("Seat the next round"))
    (disputed, its_four), (short, (*present, missing)) = seating(night, tabs, 2)
    get_ready(tabs, its_four + present)
    host.press(host.button(f"Start without {missing}"))
    play_quickly(short, tabs, present)
    play_quickly(disputed, tabs, its_four)
    points.update(dict(zip(present, [12, 3, 3], strict=True)))
    shows_points(
        host, {**points, **{name: points[name] + (4 if seat else 12) for seat, name in enumerate(its_four)}}
    )

    loser = tabs[its_four[1]]
    loser.page.goto(f"{loser.device.url}{disputed.path}/disputes/new?seat=1&seq=2")
    loser.page.get_by_label("What went wrong?").fill("The winner had help.")
    loser.press(loser.button("Send the dispute"))
    expect(host.page.locator("#open-disputes")).to_contain_text("Round 2, table 1 · The winner had help.")
    expect(host.page).to_have_title("⚑ 1 · Thursday <night> · Timeglas")
    check(host)
    host.press(host.link("All disputes"))
    host.press(host.page.locator(".docket a"))
    host.page.get_by_label("Your reason for the ruling").fill("I saw it.")
    host.press(host.button("Uphold and annul"))
    shows_points(projector, points)
    check(projector)

    absent = tabs[missing]
    absent.press(absent.button("I am back"))
    absent.press(absent.link("Standings"))
    expect(absent.page.locator("#you")).to_contain_text("You are in the next round")
    shows_points(absent, points)
    check(absent)
    absent.press(absent.page.locator("tr.own a").last)
    absent.page.wait_for_url(f"**{short.path}/replay*")
    tabs[four[0]].page.goto(f"{laptop.url}/record")
    expect(tabs[four[0]].page.locator("#rivals")).to_contain_text(four[1])
    check(tabs[four[0]])
