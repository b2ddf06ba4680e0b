"""Something to look at on first start: the records in this folder, one for each game."""

from importlib.resources import files

from msgspec.structs import replace

from events.games import GAMES
from service.caller import Caller
from service.records.importing import margin_writes, sitting_of, sound_record
from service.roster import Roster
from service.store import keys
from service.timeglas import Timeglas


def add_samples(timeglas: Timeglas) -> None:
    """Each is given once, so one that is deleted stays so. Several processes may do this at the same time."""
    for game_id in GAMES:
        file = files(__package__) / f"{game_id}.json"
        if file.is_file() and not timeglas.redis.sismember(keys.SAMPLES_GIVEN, game_id):
            _add(timeglas, game_id, file.read_bytes())


def _add(timeglas: Timeglas, game_id: str, raw: bytes) -> None:
    record = sound_record(raw)
    sitting = sitting_of(timeglas, record, Roster(listed=True, sample=True))
    writes, _ = margin_writes(timeglas, sitting, record, Caller())
    closed = replace(sitting, roster=replace(sitting.roster, closed_to_guests=True))
    if not timeglas.store.create(closed, [*writes, ("SADD", keys.SAMPLES_GIVEN, game_id)]):
        timeglas.redis.sadd(keys.SAMPLES_GIVEN, game_id)
