"""The rules page, and the Danish for it and the rest of the game."""

from events.games import GAMES
from tests.support.catalogues import placeholders, source_messages, translations
from tests.viewer.games.blackrock_city.drawing import GAME, Drawing, jinja, parts, speaking
from viewer.games.blackrock_city import PRESENTER


def rules_page():
    return Drawing(jinja.get_template("blackrock_city/rules.html").render(presenter=PRESENTER))


def test_each_rule_has_its_anchor_and_every_picture_its_sprite():
    page = rules_page()
    assert [id for id in page.values("id") if id.startswith("BC-")] == [f"BC-{n}" for n in range(1, 17)]
    assert {href[1:] for href in page.values("href")} <= set(Drawing(parts.sprites(GAMES[GAME])).values("id"))
    assert not page.having("data-move") + page.having("data-toggle")
    assert "Alain Ollier" in page.text
    assert "unofficial" in page.text


def test_the_rules_with_house_clauses_are_marked():
    marked = {id for id, rule in PRESENTER.rules.items() if any(clause.house for clause in rule.clauses)}
    assert marked == {f"BC-{n}" for n in (1, 2, 3, 6, 8, 9, 10, 11, 13, 14, 16)}


def test_the_example_is_the_round_that_its_text_describes():
    assert "Bo wins the round and rides 5 − 2 = 3 towns" in rules_page().text
    with speaking("da"):
        assert "Bo vinder runden og rider 5 − 2 = 3 byer" in rules_page().text


def test_everything_has_its_danish():
    danish = translations()
    ours = [message for message, path in source_messages().items() if "blackrock_city" in path]
    assert len(ours) > 150
    for message in ours:
        (text,) = set(danish[message].values())
        assert placeholders(text) == placeholders(message)
