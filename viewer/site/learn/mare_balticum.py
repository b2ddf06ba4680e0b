"""What the coach says in Mare Balticum."""

from events.lessons.mare_balticum import FISH, GROUND, HARBOUR, STERN, TOKEN
from viewer.games.scene import Scene
from viewer.render.language import _
from viewer.site.learn.beat import NEXT, Beat


def beat(scene: Scene, played: int, held: str) -> Beat:
    if played == 0 and not scene.picks:
        text = _("Catch fish and sail them to a harbour. The most points wins!")
        return Beat(1, text, (NEXT,))
    if played == 0:
        text = _("Your cutters are the red boats. Catch a fish: tap the salmon in the pink ring.")
        return Beat(2, text, (f"#b-take-{GROUND}-{FISH}", f"#b-catch-{GROUND}-1"), (f"#b-space-{GROUND}",))
    if played == 1 and held != STERN:
        text = _("Got it! You get 3 actions each turn. Now sail: tap the boat in the pink ring.")
        return Beat(3, text, (f"#b-space-{STERN}",))
    if played == 1:
        text = _("Your boats must stay in one chain. Tap the harbour Riga to sail there.")
        return Beat(3, text, (f"#b-space-{HARBOUR}",))
    if played == 2:
        text = _("Fish only count once you unload them. Riga’s sign shows salmon, so tap Unload.")
        return Beat(4, text, (f"#b-land-{HARBOUR}", f"#b-unload-{HARBOUR}"), (f"#b-space-{HARBOUR}",))
    if played == 3 and f"token:{TOKEN}" not in scene.picks:
        text = _("Time for a token! It says how many points one kind of fish gives. Tap ×3.")
        return Beat(5, text, (f"#b-token-{TOKEN}",))
    if played == 3:
        text = _("You have unloaded 4 salmon. Tap the salmon, and each one gives 3 points.")
        return Beat(5, text, (f"#b-market-{FISH}",))
    return Beat(6, _("Winter ends the game. The others get one last turn, then we count the points."))


def moral() -> str:
    return _("Your 4 salmon gave 12 points. In a real game, you first pick a harbour and put out your boats.")
