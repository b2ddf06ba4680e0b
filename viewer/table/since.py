"""What has happened since a player's last turn, for when they come back."""

from dataclasses import dataclass
from functools import cached_property

from events.chain import Event
from events.people.draft import SHORT_WAIT_MS
from service.http.context import current
from viewer.games.narration import Line, latest_lines
from viewer.games.scene import Scene
from viewer.table.tab import Tab

MOST_LINES = 30


@dataclass(frozen=True)
class Since:
    tab: Tab
    seat: int

    @classmethod
    def on_return(cls, tab: Tab) -> "Since | None":
        """None for someone who has had the table open, or has missed nothing."""
        roster = tab.stored.roster
        if tab.seat is None or tab.stored.table.status != "playing" or roster.kind in ("solo", "lesson"):
            return None
        since, ctx = cls(tab, tab.seat), current()
        now = ctx.clock.now()
        has_left = ctx.hub.presence.last_seen(tab.stored.id).get(tab.player or "", now) < now
        return since if (has_left or since.last_turn.at + SHORT_WAIT_MS <= now) and since.lines else None

    @cached_property
    def last_turn(self) -> Event:
        """Their last move, or else the deal. What a bot or the clock did for them is news too."""
        return next(
            event
            for event in reversed(self.tab.stored.history.events)
            if event.type == "GameStarted" or (event.seat == self.seat and event.data.get("by") == "player")
        )

    @cached_property
    def lines(self) -> list[Line]:
        """Oldest first, without what was taken back."""
        history = self.tab.stored.history
        most = min(history.last.step - self.last_turn.step, MOST_LINES)
        lines = reversed(latest_lines(self.scene(history.last.seq), most))
        news = (line for line in lines if line.first.step > self.last_turn.step)
        return [line for line in news if not line.undone and line.first.type != "ActionUndone"]

    @property
    def is_cut(self) -> bool:
        return self.tab.stored.history.last.step - self.last_turn.step > MOST_LINES

    def scene(self, seq: int) -> Scene:
        stored = self.tab.stored
        return Scene.of(stored.history.until(seq), self.seat, stored.roster.names, prefix="since")
