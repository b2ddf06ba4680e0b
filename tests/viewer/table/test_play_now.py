"""Play now, what it remembers, and what a result leads on to."""

import pytest

from events.table.commands import Move
from service.play.commands import perform
from service.store.tables import Change
from tests.support.disputes import bid, pass_to_the_end
from tests.support.seating import Browser, PagesTable


@pytest.fixture
def ann(app):
    return Browser(app)


@pytest.fixture
def opened(api, ctx):
    return PagesTable(api, "", store=ctx.store).at


def bots_of(table):
    return [player.bot for player in table.roster.players[1:]], table.view()["options"]["bot_pause_ms"]


def test_it_shows_no_lobby_and_remembers_each_games_level_and_the_pace(ann, opened):
    table = opened(ann.post("/play/blackrock-city", level="gentle", pace="slow"))
    page = ann.read(f"{table.path}?seat=0")
    assert ('id="dealing"' in page, 'id="lobby"' in page) == (True, False)
    assert table.view()["names"] == ["Guest", "Dusty", "Cactus"]
    assert bots_of(table) == bots_of(opened(ann.post("/play/blackrock-city"))) == (["gentle"] * 2, 2000)
    assert bots_of(opened(ann.post("/play/mare-balticum"))) == (["easy"] * 2, 2000)
    assert '<option value="gentle" selected>' in ann.read("/")
    assert "slow, normal or fast" in ann.post("/play/mare-balticum", 400, pace="warp").text


@pytest.mark.parametrize(
    ("level", "wins", "offered"), [("easy", 1, "medium"), ("easy", 0, ""), ("strong", 1, "")]
)
def test_a_win_offers_the_next_level(ann, ctx, opened, level, wins, offered):
    table = opened(ann.post("/play/blackrock-city", name="Ann", level=level))
    player = table.roster.players[0].id
    ann.post(f"{table.path}/ready", **{"for": player, "nonce": "luck"})
    # Ann's robbery wins. If she passes too, all share the win.
    for seat in [0, 1, 2] * 3:
        if seat in ctx.store.load(table.id).table.waiting_for:
            perform(ctx, table.id, lambda stored, now, seat=seat: next_move(stored, now, seat, wins))
    page = ann.read(f"{table.path}?seat=0")
    assert ('id="result"' in page, 'id="next-level"' in page) == (True, bool(offered))
    if offered:
        assert f"Play {offered} bots next" in page
        following = opened(ann.post(f"{table.path}/next-level?player={player}", level=offered))
        assert (following.view()["names"][0], bots_of(following)[0]) == ("Ann", [offered] * 2)
        assert bots_of(opened(ann.post("/play/blackrock-city")))[0] == [offered] * 2


def next_move(stored, now, seat, bids):
    move = bid(2) if bids and seat == 0 and stored.table.state.round == 1 else {"type": "pass"}
    return Change(stored.history.step(Move(seat, move, by="bot" if seat else "player"), now))


def test_someone_whose_seat_in_the_rematch_was_freed_is_told_so(app, api, ctx):
    table = api.table("blackrock-city", 3)
    pass_to_the_end(table)
    ann, bo = Browser(app), Browser(app)
    for browser, token in zip((ann, bo), table.tokens, strict=False):
        browser.post(f"{table.path}/claim", secret=token)
    again = PagesTable(api, "", store=ctx.store).at(ann.post(f"{table.path}/rematch?seat=0"))
    ann.post(f"{again.player(0)}/free")
    assert bo.post(f"{table.path}/rematch?seat=1").headers["HX-Redirect"] == f"{again.path}#seat-freed"
