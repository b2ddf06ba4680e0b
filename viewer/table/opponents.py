"""The bots that Play now seats: their level and their pace, which the browser remembers."""

from events.refusal import N_
from events.table.facts import BOT_LEVELS, BotLevel
from viewer.table.tab import Tab

LEVEL_NAMES = {"gentle": N_("Gentle"), "easy": N_("Easy"), "medium": N_("Medium"), "strong": N_("Strong")}
BOT_TAGS = {
    "gentle": N_("gentle bot"),
    "easy": N_("easy bot"),
    "medium": N_("medium bot"),
    "strong": N_("strong bot"),
}
PACE_NAMES = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast")}
PAUSES_MS = {"slow": 2000, "normal": 900, "fast": 200}


def next_level(tab: Tab) -> BotLevel | None:
    """For someone who has beaten a table of bots, if there are stronger ones."""
    roster, result = tab.stored.roster, tab.stored.table.result
    if not result or list(result.winners) != [tab.seat] or roster.kind != "game" or tab.stored.table.branch:
        return None
    levels = [player.bot for seat, player in enumerate(roster.players) if seat != tab.seat]
    if roster.placement or not all(levels):
        return None
    best = max(BOT_LEVELS.index(level) for level in levels if level)
    return BOT_LEVELS[best + 1] if best + 1 < len(BOT_LEVELS) else None


def is_alone_with_bots(tab: Tab) -> bool:
    """Whether the game waits for nothing but this browser's nonce."""
    roster = tab.stored.roster
    people = [seat for seat, player in enumerate(roster.players) if not player.bot]
    is_full = len(roster.players) == tab.stored.table.seats
    return is_full and people == [tab.seat] and not roster.placement
