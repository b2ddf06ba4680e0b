"""Why a decision was a mistake, in words. The better move is left for the reader to find."""

from collections.abc import Sequence

from events.blackrock_city.towns import TOWNS
from events.reasons import Reason
from viewer.render.language import _, n_


def say(reason: Reason, names: Sequence[str]) -> str:
    details = reason.details
    town = TOWNS[details["town"]].name if "town" in details else ""
    match reason.kind:
        case "own_leader_hit":
            return _(
                "This bid sends the sheriff to the gang’s own leader in %(town)s, and a bandit is hit.",
                town=town,
            )
        case "foiled_by_sheriff":
            return _("The leader stops in %(town)s, where the sheriff is, and robs nothing.", town=town)
        case "foiled_by_lone_bid":
            return _("%(town)s has been robbed before, so a lone bid takes nothing there.", town=town)
        case "less_loot" if details["loot"]:
            return _("The gang takes %(loot)s in this round, where it could have had %(instead)s.", **details)
        case "less_loot":
            return _("The gang takes nothing in this round, where it could have had %(instead)s.", **details)
        case "rivals_robbery":
            name = names[details["rival"]]
            return _(
                "It lets %(name)s rob %(town)s of %(gold)s gold.", name=name, town=town, gold=details["gold"]
            )
        case "more_bandits" if details["loot"]:
            return _(
                "It uses %(bandits)s bandits more than the better move, for only %(loot)s more in loot.",
                **details,
            )
        case "more_bandits":
            return n_(
                "It uses %(num)s bandit more than the better move, for no more loot.",
                "It uses %(num)s bandits more than the better move, for no more loot.",
                details["bandits"],
            )
        case "more_deaths":
            return n_(
                "It sends %(num)s more wounded bandit out to die, for no more loot.",
                "It sends %(num)s more wounded bandits out to die, for no more loot.",
                details["bandits"],
            )
        case "less_help":
            return n_(
                "It misses a robbery that frees or heals %(num)s bandit more.",
                "It misses a robbery that frees or heals %(num)s bandits more.",
                details["bandits"],
            )
    raise ValueError(reason.kind)
