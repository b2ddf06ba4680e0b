"""The last round of a season. The learner is behind, and wins by landing salmon for the ×3 token."""

from events.lessons.lesson import LEARNER, Lesson
from events.mare_balticum import MARE_BALTICUM
from events.mare_balticum.chart import TIME
from events.mare_balticum.state import Captain, Season

GROUND, STERN, HARBOUR = "gulf-of-riga", "landsort", "riga"
FISH, TOKEN = "salmon", 3

_CAPTAINS = (
    Captain(
        home="stockholm",
        cutters=("faro", "gotland-deep", GROUND, STERN, "saaremaa"),
        hold=(FISH,),
        warehouse=("amber", "cod", "cod", "herring", FISH, FISH),
        markets={"cod": 2, "flounder": 0, "herring": 1},
        tax_paid=True,
    ),
    Captain(
        home="kobenhavn",
        cutters=("arkona", "bornholm", "hano", "kobenhavn", "slupsk"),
        warehouse=("amber", "cod", "flounder", "flounder", "herring"),
        markets={"cod": 1, "flounder": 3, "salmon": 0},
        tax_paid=True,
    ),
    Captain(
        home="petersburg",
        cutters=("archipelago", "hanko", "narva", "petersburg", "vyborg"),
        warehouse=("amber", "cod", "herring", "herring"),
        markets={"flounder": 1, "herring": 3, "salmon": 0},
        tax_paid=True,
    ),
)

_SEA = {
    "archipelago": ("cod",),
    "hanko": (),
    "vyborg": ("herring",),
    "sandhamn": ("flounder",),
    "northern-deep": ("cod", "herring"),
    "hiiumaa": ("flounder",),
    "narva": (),
    STERN: (),
    "faro": (),
    "saaremaa": (),
    "visby": ("amber",),
    "gotland-deep": (),
    GROUND: (FISH,),
    "oland": ("herring",),
    "hoburg": ("cod",),
    "liepaja": ("herring",),
    "hano": ("flounder",),
    "midsjo": ("amber",),
    "southern-deep": ("cod", "flounder"),
    "bornholm": ("herring",),
    "slupsk": (),
    "hel": ("herring",),
    "curonia": ("cod",),
    "arkona": (),
}

LESSON = Lesson(
    MARE_BALTICUM,
    seats=len(_CAPTAINS),
    options={},
    state=Season(
        _CAPTAINS,
        shifting_demand=False,
        contracts=False,
        sea=_SEA,
        demand={
            "gdansk": ("cod",),
            "kobenhavn": ("flounder", "herring"),
            "petersburg": ("cod", "herring"),
            HARBOUR: ("flounder", FISH),
            "stockholm": (FISH,),
        },
        # However it is shuffled, the space that the learner leaves draws the last token's tile, and winter.
        bag=(TIME, TIME),
        phase="actions",
        round=9,
        active=LEARNER,
        actions_left=3,
        time_tiles=4,
    ),
    script=(
        (LEARNER, {"type": "fish", "space": GROUND, "tile": FISH, "discard": None}),
        (LEARNER, {"type": "sail", "from": STERN, "to": HARBOUR}),
        (LEARNER, {"type": "unload", "harbour": HARBOUR}),
        (LEARNER, {"type": "place_token", "market": FISH, "value": TOKEN}),
    ),
)
