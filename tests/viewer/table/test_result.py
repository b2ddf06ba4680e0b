"""What a finished table says first, and what is on players' cards."""

import re

import pytest
from msgspec.structs import replace

from events.facts import ALL
from tests.support.games import finished_game
from tests.support.live_pages import element
from tests.support.positions import baltic, captain, gang, ring
from tests.support.studio import stored, visitor
from viewer.games import presenter_of
from viewer.games.scene import Scene

NAMES = ("Ann", "Bo", "Cy")


def ended(history, resigned=()):
    table = history.table
    contenders = [seat for seat in range(len(table.nonces)) if seat not in resigned]
    result = table.game.result(table.state, contenders)
    table = replace(table, status="finished", result=result, resigned=resigned)
    return Scene.of(replace(history, positions=(*history.positions[:-1], table)), ALL, NAMES)


def cod(count, price=3):
    return captain(warehouse="cod " * count + "herring", markets={"cod": price, "herring": 1})


@pytest.mark.parametrize(
    ("history", "resigned", "order", "why"),
    [
        (
            baltic(cod(1), cod(4), cod(2)),
            (),
            [1, 2, 0],
            "That is 6 points more than Cy. The winner’s best catch was cod: 4 fish × 3 = 12.",
        ),
        (
            baltic(cod(1), cod(4), cod(2)),
            (1,),
            [2, 1, 0],
            "That is 3 points more than Ann. The winner’s best catch was cod: 2 fish × 3 = 6. "
            "Bo resigned, and cannot win.",
        ),
        (
            baltic(cod(1), cod(2), cod(2)),
            (),
            [1, 2, 0],
            "They have the same number of points, so they share the win.",
        ),
        (
            ring(gang(gold=1, silver=3), gang(gold=3, silver=1), gang(gold=5, silver=2)),
            (),
            [2, 1, 0],
            "That is the most loot: 5 gold and 2 silver.",
        ),
        (
            ring(gang(gold=1, silver=3), gang(gold=3, silver=1)),
            (),
            [1, 0],
            "Bo and Ann have 4 each, so gold decides. Bo has the most gold: 3.",
        ),
    ],
)
def test_the_result_says_what_decided_it(history, resigned, order, why):
    scene = ended(history, resigned)
    presenter = presenter_of(scene.game)
    assert (presenter.standings(scene), " ".join(presenter.why_won(scene))) == (order, why)


@pytest.mark.parametrize(("game", "seed"), [("mare-balticum", 1), ("blackrock-city", 3)])
def test_the_podium_is_in_the_order_of_the_count_and_there_is_one_main_action(api, app, ctx, game, seed):
    history = finished_game(game, 4, seed=seed)
    table, (winner,) = stored(ctx, api, history), history.table.result.winners
    assert len(set(history.table.result.scores)) < 4
    for token, heading, action in (
        (table.tokens[winner], "You win with", "Rematch"),
        ("stranger" * 4, "wins with", "Review the game"),
    ):
        page = visitor(app, token).get(f"{table.path}?seat={winner}", follow_redirects=True).text
        result = element(page, "result")
        names = re.findall("<bdi>(.*?)</bdi>", result)
        assert (len(set(names)), names[:4]) == (4, names[4:])
        assert heading in element(result, "ask")
        assert re.findall(r'class="button primary".*?>(.*?)<', result) == [action]


def test_a_card_offers_what_its_reader_may_do_and_the_menu_names_nobody(api, app, connect):
    table = api.table("blackrock-city", 3)
    connect(table, 2)

    def offered(seat, *tokens):
        card = element(visitor(app, *tokens).get(f"{table.path}/players?of={seat}").text, f"card-{seat}")
        return re.findall(r">([^<>]+)</button>", card)

    assert offered(0, table.host_token) == ["Remind", "Let a bot play for Ann"]
    assert offered(2, table.host_token) == []
    assert offered(0, table.tokens[1]) == ["Remind", "Let a bot play for Ann"]
    assert offered(0) == []
    menu = element(
        visitor(app, table.host_token, table.tokens[1]).get(f"{table.path}?seat=1").text, "table-actions"
    )
    assert not any(name in menu for name in NAMES)
    assert len(re.findall("<button|<a ", menu)) <= 8
    for nobody in ("9", "-1", "x"):
        assert visitor(app).get(f"{table.path}/players?of={nobody}").text.count('id="card-') == 3
