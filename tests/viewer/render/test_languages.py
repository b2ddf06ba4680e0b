import pytest

from tests.support.catalogues import placeholders, source_messages, translations
from viewer.render.language import duration


@pytest.fixture(scope="module")
def danish():
    return translations()


def test_the_danish_catalogues_hold_exactly_the_messages_of_the_source(danish):
    assert source_messages().keys() ^ danish.keys() == set()


def test_a_message_has_one_translation_with_the_same_placeholders(danish):
    for message, texts in danish.items():
        text, *others = set(texts.values())
        assert not others, message
        assert placeholders(text) <= placeholders(message), message


@pytest.mark.parametrize(
    ("accepted", "title"),
    [
        ("da-DK,da;q=0.9,en;q=0.8", "Nyt bord"),
        ("en-GB,da;q=0.5", "New table"),
        ("de,da;q=0.5", "Nyt bord"),
        ("de", "New table"),
    ],
)
def test_the_browser_chooses_the_language(app, accepted, title):
    assert title in app.test_client().get("/", headers={"Accept-Language": accepted}).text


def test_the_switch_overrides_the_browser_for_the_log_and_refusals_too(app, api):
    table, client = api.table("blackrock-city", 2), app.test_client()
    client.post("/preferences", data={"language": "da"})
    client.post(f"{table.path}/claim", data={"secret": table.tokens[1]})
    assert "Spillet begynder." in client.get(table.path, headers={"Accept-Language": "en"}).text
    move = {"move": '{"type": "pass"}', "prompt": table.view(1)["prompt"]}
    refusal = client.post(f"{table.path}/moves?seat=1", data=move, headers={"HX-Request": "true"})
    assert refusal.status_code == 422
    assert "ikke din tur" in refusal.text
    assert 'href="/rules/blackrock-city#BC-3"' in refusal.text


def test_a_refusal_names_a_place_as_the_chart_does(app, api):
    table, client = api.table("mare-balticum", 3), app.test_client()
    client.post(f"{table.path}/claim", data={"secret": table.tokens[0]})
    move = {
        "move": '{"type": "choose_harbour", "harbour": "gotland-deep"}',
        "prompt": table.view(0)["prompt"],
    }
    assert (
        "Gotlandsdybet"
        in client.post(f"{table.path}/moves?seat=0", data=move, headers={"Accept-Language": "da"}).text
    )


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(15, "15 seconds"), (90, "90 seconds"), (180, "3 minutes"), (86_400, "1 day"), (604_800, "1 week")],
)
def test_a_length_of_time_reads_as_it_was_set(seconds, words):
    assert duration(seconds) == words
