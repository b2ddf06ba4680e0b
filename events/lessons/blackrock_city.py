"""The last rounds of a duel. The learner robs a rich town, and the rival rides into the sheriff."""

from events.blackrock_city import BLACKROCK_CITY
from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.state import Gang, Ring
from events.canonical import Json
from events.lessons.lesson import LEARNER, Lesson

RIVAL = 1
ROBBED, GUARDED = "lucky-strike", "tin-cup"


def _bid(bandits: Bandits) -> Json:
    return {"type": "bid", **dict(zip(KINDS, bandits.counts, strict=True))}


LESSON = Lesson(
    BLACKROCK_CITY,
    seats=2,
    options={"hourglass_seconds": None, "bot_pause_ms": 1200},
    state=Ring(
        gangs=(
            Gang(home=Bandits(healthy=3, healthy_crossed=1), gold=5, silver=1, last_attack=3),
            Gang(Bandits(wounded=2), Bandits(wounded=1), "bid", gold=7, silver=2, last_attack=4),
        ),
        hourglass_seconds=None,
        towns=(
            *("blackrock", "sweetwater", "dry-gulch", "copper-bend", "last-chance", ROBBED, GUARDED),
            *("fort-mercy", "red-mesa", "coyote-pass", "bitter-creek", "gallows-hill"),
        ),
        flipped=(3, 8, 9),
        round=5,
        active=LEARNER,
        sheriff=1,
        leader=RIVAL,
        leader_town=3,
        silver=7,
    ),
    script=(
        (LEARNER, _bid(Bandits(healthy=3))),
        (LEARNER, _bid(Bandits(healthy_crossed=1))),
        (RIVAL, _bid(Bandits(wounded=2))),
        (LEARNER, {"type": "pass"}),
    ),
)
