"""Plays Mare Balticum through the board's own controls."""

import json


def make_move(tab, move):
    """Makes this legal move, and waits until the tab shows it. The tab must be up to date, with no picks."""
    seq = tab.seq
    *picks, last = presses(move, move["type"] == "pay_tax" and tab.page.locator("#b-safe").count())
    for selector in picks:
        tab.press(_control(tab, selector))
        tab.wait_for_seq(seq)
    tab.press(_control(tab, last))
    tab.wait_for_seq(seq + 1)


def _control(tab, selector):
    # Where a tile is both on the chart and in the helm, the chart comes first.
    return tab.page.locator(f".game-board {selector}:visible").first


def presses(move, has_safe=False):
    making = f"[data-move='{json.dumps(move, sort_keys=True, separators=(',', ':'))}']"
    match move["type"]:
        case "sail":
            return [f"[data-hold='{move['from']}']", making]
        case "fish" if move["discard"]:
            return [f"[data-pick='catch:{move['space']}:{move['tile']}']", making]
        case "place_token":
            return [f"[data-pick='token:{move['value']}']", making]
        case "pay_tax":
            tiles = [f"{store}:{tile}" for store in ("hold", "warehouse") for tile in move[store]]
            safe = ["#b-safe"] if has_safe else []
            is_ordinary = len(tiles) == 2 and tiles.count("warehouse:amber") != 1
            return [*safe, f"[data-pick='safe {tiles[0]}']", making] if is_ordinary else [making]
    return [making]


def hasty_move(view, dice):
    """A move that brings winter soon: empty a space, and leave it to be refilled."""
    sea, seat = view["state"]["sea"], view["seat"]
    fleets = [space for captain in view["state"]["captains"] for space in captain["cutters"]]

    def haste(move):
        match move["type"]:
            case "choose_harbour":
                return move["harbour"] == ("stockholm", "gdansk", "riga", "kobenhavn", "petersburg")[seat]
            case "fish":
                return 10
            case "unload":
                return 9
            case "sail":
                frees = sea.get(move["from"]) == [] and fleets.count(move["from"]) == 1
                return 4 * frees + len(sea.get(move["to"], [])) - (move["to"] in fleets)
            case "end_turn":
                return -2
        return 0

    return max(view["legal"], key=lambda move: haste(move) + dice.random() / 2)
