"""Garbage in the query, form, headers and cookies of every page route."""

import json
import random
import re
from pathlib import Path

import viewer
from events.games import GAMES

REQUESTS_A_ROUTE = 12
GARBAGE = [
    *("", " ", "0", "1", "2", "3", "-1", "99", "1.5", "1e9", "9" * 30, "9" * 4400, "²", "٣", "on", "all"),
    *("null", "[]", "{}", '{"type": []}', '{"type": "bid"}', '{"type": "pass"}', "[" * 2000, "NaN"),
    *(
        "\x00",
        "a\r\nb",
        "<script>",
        "%s%(x)s",
        "{{7*7}}",
        "../..",
        "🐟" * 50,
        "x" * 3000,
        "a b c",
        "a>b",
        "a:b",
    ),
    *("0001-01-01", "9999-12-31", "easy", "upheld", "riga", '"\\ud800"', '{"type": "\\ud800"}'),
]


def field_names():
    """Whatever a template sends or a page reads, so that a new field is covered without a word here."""
    root = Path(viewer.__file__).parent
    templates = " ".join(path.read_text() for path in (root.parent / "templates").rglob("*.html"))
    pages = " ".join(path.read_text() for path in root.rglob("*.py"))
    sent = re.findall(r'\bname="(\w+)"', templates)
    read = re.findall(r"^    (\w+) = (?:text|choice|Switch|Hint|fields\.\w+)\(", pages, re.MULTILINE)
    read += re.findall(r'data_key="(\w+)"', pages)
    return sorted({*sent, *read, *(name for game in GAMES.values() for name in game.options.fields)})


def test_no_page_answers_garbage_with_a_500(fuzzed, new_playground, effort, seed):
    dice, names, ground = random.Random(seed), field_names(), new_playground()
    rules = [
        r for r in fuzzed.app.url_map.iter_rules() if r.endpoint.startswith("pages.") and not r.websocket
    ]
    crashes, worked = {}, set()
    for rule in rules:
        for sent in range(REQUESTS_A_ROUTE * effort):
            # What has gone before may have ended the games, or replaced their tokens.
            ground = ground if sent % 60 or (effort == 1 and rules.index(rule) % 12) else new_playground()
            table = ground.table(dice, rule.rule)
            stored = fuzzed.ctx.store.load(table.id)
            player = dice.choice([*(player.id for player in stored.roster.players), "x"][:3])
            parts = {"table_id": table.id, "player_id": player, "game_id": dice.choice(list(GAMES))}
            parts |= {"seat": dice.choice([0, 1, 4]), **ground.parts.get(table.id, {})}
            _, path = rule.build({name: parts.get(name, "x") for name in rule.arguments})
            sound = {"player": player, "at": "2", "seq": "2", "seats": "3", "table_id": table.id}
            sound |= {
                "name": "Ann",
                "text": "Hm.",
                "reason": "Hm.",
                "prompt": stored.table.prompt(stored.roster.seat_of(player) or 0),
            }
            legal = stored.table.legal(stored.roster.seat_of(player) or 0) or [{}]
            sound |= {"move": json.dumps(dice.choice(legal)), "secret": table.host_token}
            sound |= {"decision": "reject", "level": "easy", "whose": player, "seat": dice.choice("01")}
            query, form = (spoiled(sound, names, dice) for _ in range(2))

            browser = fuzzed.app.test_client()
            held = dice.choice([[], table.tokens, [*table.tokens, table.host_token]])
            browser.set_cookie("timeglas", ".".join(held))
            for cookie in ("language", "tour", "operator"):
                real = {"language": "da", "tour": table.id, "operator": ground.operator}[cookie]
                browser.set_cookie(f"timeglas-{cookie}", dice.choice([real, dice.choice(GARBAGE)[:200]]))
            headers = {"HX-Request": "true", "HX-Current-URL": dice.choice(["/", "http://[", "#"])}
            answer = browser.open(
                path,
                method="POST" if "POST" in rule.methods else "GET",
                query_string=query,
                data=form,
                headers=dice.choice([{}, headers]),
            )
            if answer.status_code >= 500:
                crashes[rule.endpoint] = repr((query, form))[:300]
            elif answer.status_code < 400:
                worked.add(rule.endpoint)
    print("never worked:", sorted({rule.endpoint for rule in rules} - worked))
    assert crashes == {}
    assert len(worked) > len(rules) * 0.6


def spoiled(sound, names, dice):
    share = dice.choice([0, 0.05, 0.2, 1])
    return sound | {name: dice.choice(GARBAGE) for name in names if dice.random() < share}
