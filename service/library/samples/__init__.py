"""Something to look at on first start: the records in this folder, one for each game."""

from importlib.resources import files

from events.games import GAMES
from events.people.caller import Caller
from events.people.state import People, Settings
from service.context import Context
from service.library.records.importing import side_data_writes, sound_record, table_of
from service.store import keys


def add_samples(ctx: Context) -> None:
    """Each is given once, so one that is deleted stays so. Several processes may do this at the same time."""
    for game_id in GAMES:
        file = files(__package__) / f"{game_id}.json"
        if file.is_file() and not ctx.side_store.members(keys.SAMPLES_GIVEN, str).has(game_id):
            _add(ctx, game_id, file.read_bytes())


def _add(ctx: Context, game_id: str, raw: bytes) -> None:
    record = sound_record(raw)
    stored, words = table_of(ctx, record, Caller(), People("sample", Settings(listed=True, guests=False)))
    writes, _ = side_data_writes(ctx, stored, record, Caller(operates=True))
    given = ctx.side_store.members(keys.SAMPLES_GIVEN, str).add(game_id)
    if not ctx.store.create(stored, [*words, *writes, given]):
        ctx.side_store.write_for_server([given])
