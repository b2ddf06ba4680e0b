"""Why a turn or a token was a mistake, in words."""

from collections.abc import Sequence

from events.reasons import Reason
from viewer.games.mare_balticum.words import counted, good, one, place, so_many
from viewer.render.language import _, n_


def say(reason: Reason, names: Sequence[str]) -> str:
    details = reason.details
    words = dict(details)
    if "harbour" in details:
        words["harbour"] = place(details["harbour"])
    if "market" in details:
        words |= {
            "market": good(details["market"]),
            "stock": so_many(details["market"], details.get("stock", 0)),
        }
    if "other" in details:
        words["other_stock"] = so_many(details["other"], details["other_stock"])
    if isinstance(details.get("tiles"), list):
        words["tiles"] = counted(details["tiles"])
    match reason.kind:
        case "poor_harbour":
            return _(
                "%(harbour)s buys %(fish)s of the fish next to it. Another harbour buys %(instead)s.", **words
            )
        case "fewer_in_reach":
            return _("The fleet could have started on %(instead)s tiles, but has %(tiles)s.", **words)
        case "contract":
            return _("It leaves the contract unfilled, and the better move does not.")
        case "high_token":
            return _(
                "The best token left, ×%(value)s, goes on %(stock)s, though the captain has %(other_stock)s.",
                **words,
            )
        case "low_token":
            return _("The captain has %(stock)s, and this token makes each worth only %(value)s.", **words)
        case "dear_tax":
            return _(
                "The tax takes %(tiles)s from the warehouse, which could have been kept for now.", **words
            )
        case "unsold":
            return _("%(harbour)s buys %(tiles)s that this turn leaves in the hold.", **words)
        case "unsold_at_winter":
            return _(
                "%(harbour)s buys %(tiles)s that this last turn leaves in the hold, to score nothing.",
                **words,
            )
        case "unused_actions":
            return n_(
                "The turn ends with %(num)s useful action left.",
                "The turn ends with %(num)s useful actions left.",
                details["actions"],
            )
        case "overboard":
            return _("It throws %(tiles)s overboard, and the better turn throws nothing away.", **words)
        case "worthless_catch":
            return _("It catches %(market)s, which is worth nothing with ×0 on that market.", **words)
        case "missed_catch":
            return _("It misses %(tiles)s that could have been caught.", **words)
        case "cheap_catch":
            words |= {"cheap": one(details["cheap"]), "dear": one(details["dear"])}
            return _("It catches %(cheap)s, worth %(low)s, and leaves %(dear)s, worth %(high)s.", **words)
        case "empty_waters":
            return _(
                "Tiles under the fleet for its next turn: %(tiles)s, where there could be %(instead)s.",
                **words,
            )
        case "caught_too_late":
            return _("Winter has come, so catching %(tiles)s without unloading scores nothing.", **words)
    raise ValueError(reason.kind)
