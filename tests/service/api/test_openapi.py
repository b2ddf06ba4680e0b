import pytest
from openapi_spec_validator import validate

from events.games import GAMES
from events.table.view import view
from service.api.schemas import Event, View
from tests.support.api import ok
from tests.support.games import eventful_game


def test_the_document_is_valid_and_has_every_route(api, app):
    document = ok(api.get("/openapi.json"))
    validate(document)
    routes = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api_")}
    assert len(document["paths"]) == len(routes)
    moves = document["components"]["schemas"]["NewMove"]["properties"]["move"]["anyOf"]
    assert {"sail", "bid"} <= {move["properties"]["type"]["enum"][0] for move in moves}


def test_views_and_events_hold_to_their_schemas(api):
    table = api.table("blackrock-city", 2)
    table.play()
    for at in range(1, table.view()["seq"] + 1, 5):
        assert View().validate(table.view(0, at=at)) == View().validate(table.view(at=at)) == {}
    assert Event(many=True).validate(table.events()) == {}


@pytest.mark.parametrize("game", GAMES)
def test_every_position_of_a_game_holds_to_its_state_schema(game):
    history, schema = eventful_game(game, 3), GAMES[game].view_schema()
    for step in history.steps()[1:]:
        assert schema.validate(view(history.until(step[0].seq), 0)["state"]) == {}
