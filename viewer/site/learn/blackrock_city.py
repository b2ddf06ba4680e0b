"""What the coach says in Blackrock City."""

from events.lessons.blackrock_city import GUARDED, RIVAL, ROBBED
from viewer.games.scene import Scene
from viewer.render.language import _
from viewer.site.learn.beat import NEXT, READ, Beat

POSSE = ("healthy-0", "healthy-1", "healthy-2")
CROSSED = "healthy_crossed-0"


def beat(scene: Scene, played: int, held: str) -> Beat:
    if played == 0:
        return _robbing(scene)
    if played == 1 and not scene.picks:
        text = _("4 gold! But bandits come home hurt. Bid them again, and they die.")
        return Beat(4, text, (NEXT,), ("#b-figures",))
    if played == 1 and CROSSED not in scene.picks:
        text = _("Each bandit you bid moves the sheriff, unless it has a cross. Tap the cross.")
        return Beat(5, text, (f"#b-{CROSSED}",), ("#b-sheriff-upright",))
    if played == 1:
        text = _("The sheriff stays put. The second-highest bid wins a silver coin. Tap Bid 1.")
        return Beat(5, text, ("#b-bid",))
    if played == 2:
        return Beat(5, _("Now it is the bot’s turn. Watch the sheriff!"), look=("#b-sheriff-upright",))
    if READ not in scene.picks:
        text = _("The bot bid more, but rode to the sheriff’s town. No gold for it!")
        return Beat(5, text, (NEXT,), (f"#b-{GUARDED}",))
    text = _("The bot has no bandits left. The game ends when everyone passes. Tap Pass.")
    return Beat(6, text, ("#b-pass",))


def _robbing(scene: Scene) -> Beat:
    if not scene.picks:
        return Beat(1, _("Rob towns with your bandits. The most gold and silver wins!"), (NEXT,))
    left = [word for word in POSSE if word not in scene.picks]
    if len(left) == len(POSSE):
        text = _("The highest bid robs a town. The bot bid 1 bandit. Bid 3: tap the one in the pink ring.")
        return Beat(2, text, (f"#b-{left[0]}",), (f"#b-stake-{RIVAL}",))
    if left:
        text = (
            _("That is 1, like the bot. No two bids may be the same. Tap the next bandit.")
            if len(left) > 1
            else _("That is 2. Tap one more.")
        )
        return Beat(2, text, (f"#b-{left[0]}",))
    text = _("You ride the highest bid minus the lowest: 3 − 1 = 2 towns. Tap Bid 3.")
    return Beat(3, text, ("#b-bid",), (f"#b-{ROBBED}",))


def moral() -> str:
    return _("You have the most gold and silver. In a real game, you start with 8 bandits. Make them last!")
