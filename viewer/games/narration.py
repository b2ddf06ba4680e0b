"""The log in plain sentences: one line for each step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from events.chain import Event
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.render.language import _, listed, n_


@dataclass(frozen=True)
class Line:
    events: Sequence[Event]
    sentences: list[str]
    undone: bool = False

    @property
    def first(self) -> Event:
        return self.events[0]


def latest_lines(scene: Scene, most: int | None = None) -> list[Line]:
    """Newest first."""
    return list(islice(_lines_backwards(scene), most))


def _lines_backwards(scene: Scene) -> Iterator[Line]:
    undone = set()
    for step, backwards in groupby(reversed(scene.log), key=lambda event: event.step):
        events = list(backwards)[::-1]
        if events[0].type == "ActionUndone":
            undone.add(events[0].data["step"])
        if sentences := narrate(events, scene):
            yield Line(events, sentences, step in undone)


def narrate(step: Sequence[Event], scene: Scene) -> list[str]:
    """One step's sentences: the table's own around the game's."""
    opening = _opening(step[0], scene)
    played = presenter_of(scene.game).narrate(step, scene) if step[0].seq > 1 and scene.view["state"] else []
    ending = [outcome(step[-1].data["result"], scene.names)] if step[-1].type == "GameEnded" else []
    if len(step) > 1 and step[-1].type == "TablePaused":
        ending = [_("The table is paused.")]
    return [*([opening] if opening else []), *played, *ending]


def outcome(result: dict[str, list[int]], names: Sequence[str]) -> str:
    winners = result["winners"]
    if not winners:
        return _("The game is over. Everyone resigned, so nobody wins.")
    points, who = result["scores"][winners[0]], listed([names[seat] for seat in winners])
    if len(winners) == 1:
        return n_("%(name)s wins with %(num)s point.", "%(name)s wins with %(num)s points.", points, name=who)
    return n_(
        "%(names)s share the win with %(num)s point.",
        "%(names)s share the win with %(num)s points.",
        points,
        names=who,
    )


def _opening(event: Event, scene: Scene) -> str | None:
    data = event.data
    seat = data.get("player", event.seat)
    name = None if seat is None else scene.names[seat]
    match event.type:
        case "TableCreated":
            return _("The table is open, and its shuffle is locked.")
        case "GameStarted" if scene.view["branch"]:
            return _("Play begins from this position.")
        case "GameStarted":
            return _("The game begins.")
        case "ActionUndone":
            return _("%(name)s takes back an action.", name=name)
        case "TimerRestarted" if data["timer"] == "hourglass":
            return _("The server was down, so the hourglass starts again.")
        case "TimerRestarted":
            return _("The server was down, so the turn clock starts again.")
        case "TimeGivenBack":
            return _("The server was down, so the time that was lost is given back.")
        case "PauseAsked":
            return _("A pause begins once the sand has stopped.")
        case "TablePaused" if data["reason"] == "unattended":
            return _("Nobody seems to be playing, so the table pauses itself.")
        case "TablePaused":
            return _("The table is paused.")
        case "TableResumed":
            return _("Play goes on.")
        case "TableRestored":
            return _(
                "The server was restored from a backup. The latest moves may be lost, and someone may know "
                "what will be drawn next."
            )
        case "LinkReissued":
            return _("The earlier links and devices of %(name)s no longer work.", name=name)
        case "SeatHandedOver":
            return _handed_over(name, to_bot=data["bot"] is not None, by_host=data["command"]["by_host"])
        case "PlayerResigned":
            return _("%(name)s resigns. A bot finishes the game for them.", name=name)
        case "TableAbandoned" if data["command"]["reason"] == "idle":
            return _("The table was abandoned, since nobody had played for a long time.")
        case "TableAbandoned":
            return _("The players agreed to abandon the game.")
    if data.get("by") == "clock":
        return _("The turn clock ran out, so a bot decides for %(name)s.", name=name)
    return None


def _handed_over(name: str | None, to_bot: bool, by_host: bool) -> str:
    if by_host and to_bot:
        return _("A bot takes over for %(name)s, who is away.", name=name)
    if by_host:
        return _("The host gives %(name)s the seat back.", name=name)
    if to_bot:
        return _("%(name)s hands the seat to a bot.", name=name)
    return _("%(name)s takes the seat back.", name=name)
