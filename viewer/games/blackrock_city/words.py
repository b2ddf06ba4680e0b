"""Names and short phrases for the things in the box."""

from events.blackrock_city.bandits import KINDS, Bandits, Kind
from events.blackrock_city.towns import TOWNS, Reward
from viewer.games.scene import Scene
from viewer.render.language import _, listed, n_


def town_name(scene: Scene, position: int) -> str:
    return TOWNS[scene.state["towns"][position]["id"]].name


def one_bandit(kind: Kind) -> str:
    match kind:
        case "healthy":
            return _("a healthy bandit")
        case "healthy_crossed":
            return _("a healthy crossed bandit")
        case "wounded":
            return _("a wounded bandit")
        case "wounded_crossed":
            return _("a wounded crossed bandit")


def of_kind(kind: Kind, number: int) -> str:
    match kind:
        case "healthy":
            return n_("%(num)s healthy", "%(num)s healthy", number)
        case "healthy_crossed":
            return n_("%(num)s healthy crossed", "%(num)s healthy crossed", number)
        case "wounded":
            return n_("%(num)s wounded", "%(num)s wounded", number)
        case "wounded_crossed":
            return n_("%(num)s wounded crossed", "%(num)s wounded crossed", number)


def mix(bandits: Bandits) -> str:
    """2 healthy and 1 wounded crossed."""
    parts = [of_kind(kind, number) for kind, number in zip(KINDS, bandits.counts, strict=True) if number]
    return listed(parts) if parts else _("nobody")


def prize(reward: Reward) -> str:
    """2 gold and 1 prisoner."""
    parts = []
    if reward.gold:
        parts.append(_("%(gold)s gold", gold=reward.gold))
    if reward.prisoners:
        parts.append(n_("%(num)s prisoner", "%(num)s prisoners", reward.prisoners))
    if reward.heal:
        parts.append(n_("healing for %(num)s bandit", "healing for %(num)s bandits", reward.heal))
    if reward.ambush:
        parts.append(_("an ambush"))
    return listed(parts) if parts else _("nothing")
