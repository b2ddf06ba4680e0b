import pytest

from events.facts import ALL
from events.mare_balticum.chart import SPACES
from events.table.view import Log
from tests.support.catalogues import placeholders, source_messages, translations
from tests.support.games import eventful_game, moved
from tests.support.positions import END_TURN, baltic, captain, fish, play, sail, tax, token
from tests.viewer.games.mare_balticum.boards import EVERYTHING, game, in_danish, page, scene
from viewer.games.mare_balticum import PRESENTER
from viewer.games.mare_balticum.words import TRANSLATED_PLACES

FULL = "cod cod flounder herring salmon"


def told(history, eyes=None):
    seen = scene(history, eyes)
    return PRESENTER.narrate(seen.last_step, seen)


def applied(history):
    return PRESENTER.rules_applied(scene(history, None).last_step)


@pytest.mark.parametrize(
    ("move", "english", "danish", "rules"),
    [
        (
            sail("gdansk", "gotland-deep"),
            "Ann sails from Gdańsk to Gotland Deep.",
            "Ann sejler fra Gdańsk til Gotlandsdybet.",
            ["MB-8", "MB-9"],
        ),
        (fish("hel", "amber"), "Ann finds amber at Hel.", "Ann finder rav ved Hel.", ["MB-10"]),
        (
            fish("liepaja", "cod", "herring"),
            "Ann catches a cod at Liepāja and throws a herring overboard.",
            "Ann fanger en torsk ved Liepāja og smider en sild over bord.",
            ["MB-10", "MB-11"],
        ),
        (
            {"type": "unload", "harbour": "gdansk"},
            "Ann unloads 2 cod in Gdańsk.",
            "Ann losser 2 torsk i Gdańsk.",
            ["MB-12"],
        ),
        (END_TURN, "Ann ends the turn.", "Ann afslutter sin tur.", ["MB-7"]),
    ],
)
def test_an_action_is_told_in_a_sentence_and_cites_its_rules(move, english, danish, rules):
    history = play(baltic(captain(hold=FULL), sea={"hel": "amber"}), move)
    assert told(history) == [english]
    assert applied(history) == rules
    with in_danish():
        assert told(history) == [danish]


def test_a_refill_is_one_sentence_up_to_a_time_tile():
    history = play(baltic(sea={"faro": "", "visby": "", "arkona": ""}, bag="cod amber salmon time"), END_TURN)
    assert told(history)[1:] == [
        "New from the bag: cod and amber at Fårö Deep, salmon at Visby.",
        "Time tile 1 of 6 is drawn: every captain plays a token.",
    ]
    assert applied(history) == ["MB-7", "MB-13", "MB-14"]


def test_only_its_owner_is_told_a_tokens_number():
    history = moved(baltic(phase="company", time_tiles=1), 0, token("cod", 3))
    assert told(history, 0) == ["Ann puts ×3 face down on the market for cod."]
    assert told(history, 1) == told(history) == ["Ann puts a token face down on the market for cod."]


def test_every_move_of_an_eventful_game_is_told_and_described():
    history = eventful_game("mare-balticum", 3, EVERYTHING, seed=1)
    last = scene(history)
    for step in history.steps():
        sentences, rules = PRESENTER.narrate(step, last), PRESENTER.rules_applied(step)
        assert set(rules) <= set(PRESENTER.rules)
        if "move" in step[0].data:
            assert sentences[0].startswith(last.names[step[0].seat])
            assert PRESENTER.describe_move(step[0].data["move"], last)
            assert rules
        elif step[0].type != "GameStarted":
            assert sentences == []


def test_a_move_is_described_without_its_secret():
    assert PRESENTER.describe_move(token("cod", None), None) == "Put a token on the market for cod"
    assert PRESENTER.describe_move(tax("cod") | {"warehouse": None}, None) == "Pay the tax"
    assert (
        PRESENTER.describe_move(tax("cod", "flounder"), None)
        == "Pay the tax with 1 cod from the hold and 1 flounder from the warehouse"
    )


def test_the_timeline_has_each_round_and_each_time_tile():
    history = game(4)[-1]
    rounds = [number for number in map(PRESENTER.round_begun, history.events) if number is not None]
    assert rounds == list(range(1, history.table.state.round + 1))
    landmarks = list(filter(None, map(PRESENTER.landmark, Log(history, ALL))))
    assert landmarks == [*(("time", f"Time tile {number}") for number in range(1, 6)), ("time", "Winter")]


def test_the_status_line_says_whose_decision_it_is_and_what():
    turn, tokens = baltic(captain(hold=FULL)), baltic(phase="company", time_tiles=1)
    assert PRESENTER.ask(scene(turn)) == "Your turn: sail, fish or unload."
    assert PRESENTER.ask(scene(turn), "gdansk") == "Choose where to sail from Gdańsk."
    assert PRESENTER.ask(scene(turn, picks="catch:hel:cod")).startswith("Throw a fish overboard")
    assert PRESENTER.ask(scene(turn, 1)) == "Ann has 3 actions left."
    assert PRESENTER.ask(scene(turn, playable=False)) == "Ann has 3 actions left."
    placed = moved(tokens, 0, token("cod", 1))
    assert PRESENTER.ask(scene(placed)) == "Waiting for Bo and Cy to play a company token."


def test_only_a_captain_with_a_decision_gets_a_hint():
    for history in game(3):
        for seat in range(3):
            assert bool(PRESENTER.hint(scene(history, seat))) == (seat in history.table.waiting_for)


def test_the_board_is_drawn_in_danish():
    with in_danish():
        text = page(baltic()).text
    assert "Afslut tur" in text
    assert "Gotlandsdybet, dybt vand: torsk, torsk." in text


def test_every_message_has_danish_with_the_same_placeholders():
    danish = translations()
    messages = [message for message, path in source_messages().items() if "mare_balticum" in path]
    assert len(messages) > 200
    for message in messages:
        assert [placeholders(text) for text in set(danish[message].values())] == [placeholders(message)], (
            message
        )
    assert set(TRANSLATED_PLACES) <= {space.name for space in SPACES.values()}
