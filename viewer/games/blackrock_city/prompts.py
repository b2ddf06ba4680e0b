"""The status line, and hints for a first game."""

from viewer.games.scene import Scene
from viewer.render.language import _


def ask(scene: Scene, held: str = "") -> str:
    active = scene.state["active"]
    if active is None:
        return _("The game is over.")
    must_bid = scene.state["gangs"][active]["stance"] == "postponed"
    timed = scene.state["hourglass"] is not None
    if active == scene.seat and scene.moves:
        if must_bid and timed:
            return _("The sand is running! You postponed, so now you must bid.")
        if must_bid:
            return _("Your turn: you postponed, so now you must bid.")
        if timed:
            return _("The sand is running! Bid, postpone or pass.")
        return _("Your turn: pick bandits and bid, or postpone or pass.")
    name = scene.names[active]
    if must_bid and timed:
        return _("%(name)s must bid before the sand runs out.", name=name)
    if must_bid:
        return _("%(name)s postponed, and must now bid.", name=name)
    if timed:
        return _("%(name)s must bid, postpone or pass before the sand runs out.", name=name)
    return _("%(name)s must bid, postpone or pass.", name=name)


def hint(scene: Scene, held: str = "") -> str | None:
    """It never depends on the picks, so that the page holds still while a bid is built."""
    state = scene.state
    if scene.seat is None or scene.view["status"] != "playing":
        return None
    if state["active"] != scene.seat:
        if scene.moves and state["round"] > 1:
            return _(
                "Is a rival slow? Spend a clock to turn the hourglass. If it runs out, they lose a bandit."
            )
        if state["gangs"][scene.seat]["stance"] in ("waiting", "postponed"):
            return _("While you wait, pick some bandits to see what a bid would do.")
        return _("When all have bid or passed, the highest bid robs a town and the second takes a silver.")

    gang = state["gangs"][scene.seat]
    home = gang["home"]
    if state["hourglass"]:
        return _("Decide before the sand runs out, or you lose a bandit.")
    if not home["healthy"] and not home["healthy_crossed"]:
        return _(
            "You can bid a wounded bandit once more, and then he dies. The game ends when everyone passes."
        )
    if any(rival["bid"] for rival in state["gangs"]):
        return _("The highest bid minus the lowest is how far the winner rides. So your low bid matters too.")
    if state["round"] == 1:
        return _(
            "The highest bid robs a town, and the most loot wins. Crossed bandits do not move the sheriff."
        )
    return _("Every bandit you bid comes home wounded, or dies if already wounded. Make them last.")
