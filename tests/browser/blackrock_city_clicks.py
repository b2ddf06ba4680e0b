"""Plays Blackrock City through the board's real controls."""

import json

from playwright.sync_api import expect

from events.blackrock_city.bandits import KINDS


def pick(tab, bid):
    """Presses bandits until exactly this bid's are picked."""
    tab.page.bring_to_front()
    wanted = {f"b-{kind}-{index}" for kind in KINDS for index in range(bid[kind])}
    # The hand may still be on its way, and `evaluate_all` does not wait.
    for id in wanted:
        expect(tab.page.locator(f"#{id}")).to_be_attached()
    figures = tab.page.locator(".bc-figure").evaluate_all(
        "(all) => all.map((one) => [one.id, one.ariaPressed, 'pick' in one.dataset])"
    )
    for id, pressed, replaces_picks in figures:
        if (pressed == "true") != (id in wanted):
            tab.press(tab.page.locator(f"#{id}"))
            if replaces_picks:
                tab.wait_for_seq(tab.seq)


def make_move(tab, move):
    """The tab must show the position in which the move is legal. Returns once the move has been pressed."""
    # Chromium draws a tab in the background once a second, and a press waits for two frames.
    tab.page.bring_to_front()
    if move["type"] == "bid":
        pick(tab, move)
    button = tab.page.locator(f"#b-{move['type']}")
    expect(button).to_have_attribute("data-move", json.dumps(move, sort_keys=True, separators=(",", ":")))
    tab.press(button)
