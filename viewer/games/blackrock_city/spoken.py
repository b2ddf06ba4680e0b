"""The whole position in sentences, for screen readers."""

from events.blackrock_city.state import Ring
from viewer.games.blackrock_city.words import mix, town_name
from viewer.games.scene import Scene
from viewer.render.language import _, n_


def overview(scene: Scene, ring: Ring) -> list[str]:
    leader = {"name": scene.names[ring.leader], "town": town_name(scene, ring.leader_town)}
    sentences = [
        _("Round %(round)s", round=ring.round) + ".",
        _("The sheriff is in %(town)s.", town=town_name(scene, ring.sheriff)),
        _("%(name)s’s leader is on the ring, in %(town)s.", **leader),
        _("The stagecoach holds %(silver)s silver.", silver=ring.silver),
        n_("The jail holds %(num)s prisoner.", "The jail holds %(num)s prisoners.", ring.prisoners),
    ]
    if scene.view["deadlines"]["hourglass"]:
        sentences.append(_("The hourglass is running on %(name)s.", name=scene.names[ring.active]))
    return sentences


def gang_in_words(scene: Scene, ring: Ring, seat: int) -> str:
    gang, shown = ring.gangs[seat], scene.state["gangs"][seat]
    sentences = [_("At home: %(mix)s.", mix=mix(gang.home))]
    if gang.bid:
        sentences.append(_("Has bid %(number)s: %(mix)s.", number=gang.bid.number, mix=mix(gang.bid)))
    if ring.hourglass_seconds is not None:
        sentences.append(n_("%(num)s clock left.", "%(num)s clocks left.", gang.clocks))
    if shown["gold"] is None:
        sentences.append(_("The loot is behind the screen."))
    else:
        sentences.append(_("Loot: %(gold)s gold and %(silver)s silver.", gold=gang.gold, silver=gang.silver))
    return " ".join(sentences)
