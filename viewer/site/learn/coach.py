"""The coach at a lesson's table. It follows from the table and the picks, so it never loses its place."""

from dataclasses import dataclass
from types import ModuleType

from events.canonical import Json
from events.lessons.lesson import LEARNER
from service.learn import lessons
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.site.learn import blackrock_city, mare_balticum
from viewer.site.learn.beat import NEXT, READ, STEPS, Beat
from viewer.table.tab import Tab

WORDS: dict[str, ModuleType] = {"mare-balticum": mare_balticum, "blackrock-city": blackrock_city}


@dataclass(frozen=True)
class Coach:
    scene: Scene
    played: int
    steps = STEPS
    read = READ

    def beat(self, held: str = "") -> Beat:
        beat: Beat = WORDS[self.scene.view["game"]].beat(self.scene, self.played, held)
        return beat

    def says(self, scene: Scene, held: str) -> str:
        return self.beat(held).text

    @property
    def has_button(self) -> bool:
        return NEXT in self.beat().tap

    @property
    def marks(self) -> Json:
        """By what is held, which the page knows before the server does."""
        holds = presenter_of(self.scene.game).holds(self.scene)
        beats = {held: self.beat(held) for held in ("", *holds)}
        return {held: {"tap": beat.tap, "look": beat.look} for held, beat in beats.items()}

    @property
    def moral(self) -> str:
        moral: str = WORDS[self.scene.view["game"]].moral()
        return moral


def coach_for(tab: Tab, scene: Scene) -> Coach | None:
    played = lessons.progress(tab.stored) if tab.seat == LEARNER else None
    return None if played is None else Coach(scene, played)
