from events.people.roster import Roster
from service.model.stored_table import StoredTable
from service.store import cache
from tests.support.games import finished_game


def test_ended_games_are_bounded_by_their_events_and_push_out_none_in_play(monkeypatch):
    ended = finished_game("blackrock-city", 2)
    monkeypatch.setattr(cache, "EVENTS_ENDED", 3 * len(ended.events))
    tables = cache.TableCache()
    playing = tables.keep(StoredTable("playing", ended.until(5), Roster()))
    for number in range(10):
        tables.keep(StoredTable(str(number), ended, Roster()))
    assert [number for number in range(10) if tables.get(str(number))] == [7, 8, 9]
    assert tables.get("playing") is playing


def test_a_game_that_is_longer_than_the_bound_is_kept_as_it_ends(monkeypatch):
    ended = finished_game("blackrock-city", 2)
    monkeypatch.setattr(cache, "EVENTS_ENDED", 4)
    tables = cache.TableCache()
    tables.keep(StoredTable("long", ended.until(5), Roster()))
    assert tables.keep(StoredTable("long", ended, Roster())) is tables.get("long")
