"""The final count, with the tie-breaks that it took (BC-16)."""

from dataclasses import dataclass

from viewer.games.blackrock_city.recent_moves import last_attacks
from viewer.games.presenter import Stage
from viewer.games.scene import Scene
from viewer.render.language import _, listed


@dataclass(frozen=True)
class Purse:
    seat: int
    gold: int
    silver: int
    total: int
    won: bool


@dataclass(frozen=True)
class Count:
    purses: list[Purse]
    steps: list[str]


def final_count(scene: Scene) -> Count | None:
    """None while the screens are up. An abandoned game has its loot shown, and no winner."""
    gangs, result = scene.state["gangs"], scene.view["result"]
    if any(gang["gold"] is None for gang in gangs):
        return None
    winners = result["winners"] if result else []
    purses = [
        Purse(seat, gang["gold"], gang["silver"], gang["gold"] + gang["silver"], seat in winners)
        for seat, gang in enumerate(gangs)
    ]
    purses.sort(key=lambda purse: (purse.won, purse.total, purse.gold), reverse=True)
    if not result:
        return Count(purses, [_("The game was not played to the end, so nobody wins.")])
    return Count(purses, [_ending(scene), *_decision(scene, purses)])


def standings(scene: Scene) -> list[int]:
    count = scene.once(final_count)
    return [purse.seat for purse in count.purses] if count else []


def stages(scene: Scene) -> list[Stage]:
    gangs = scene.state["gangs"]
    metals = {"silver": _("Silver"), "gold": _("Gold")}
    return [Stage(metal, title, [gang[metal] for gang in gangs]) for metal, title in metals.items()]


def why_won(scene: Scene) -> list[str]:
    count = scene.once(final_count)
    if not count:
        return []
    best, second = count.purses[:2]
    if best.total == second.total or scene.view["resigned"]:
        return _decision(scene, count.purses)
    return [
        _("That is the most loot: %(gold)s gold and %(silver)s silver.", gold=best.gold, silver=best.silver)
    ]


def _ending(scene: Scene) -> str:
    number = scene.state["round"]
    if any(event.type == "LeaderRode" for event in scene.last_step):
        return _("After round %(round)s no gang had a bandit left, which ended the game.", round=number)
    return _("Every gang passed in round %(round)s, which ended the game.", round=number)


def _decision(scene: Scene, purses: list[Purse]) -> list[str]:
    def names(group: list[Purse]) -> str:
        return listed([scene.names[purse.seat] for purse in group])

    resigned = scene.view["resigned"]
    steps = [_("%(name)s resigned, and cannot win.", name=scene.names[seat]) for seat in resigned]
    winners = [purse for purse in purses if purse.won]
    if not winners:
        return steps
    best, name = winners[0], names(winners)

    tied = [purse for purse in purses if purse.total == best.total and purse.seat not in resigned]
    if len(tied) == 1:
        return [*steps, _("%(name)s has the most gold and silver: %(total)s.", name=name, total=best.total)]
    steps.append(_("%(names)s have %(total)s each, so gold decides.", names=names(tied), total=best.total))

    tied = [purse for purse in tied if purse.gold == best.gold]
    if len(tied) == 1:
        return [*steps, _("%(name)s has the most gold: %(gold)s.", name=name, gold=best.gold)]
    steps.append(
        _(
            "%(names)s have %(gold)s gold each, so the latest attack decides.",
            names=names(tied),
            gold=best.gold,
        )
    )

    if len(winners) > 1:
        return [*steps, _("None of them ever attacked a town, so they share the win.")]
    if number := last_attacks(scene).get(best.seat):
        return [*steps, _("%(name)s attacked most recently, in round %(round)s.", name=name, round=number)]
    return [*steps, _("%(name)s attacked most recently, before this branch began.", name=name)]
