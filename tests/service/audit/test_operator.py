import re

import pytest
from click.testing import CliRunner

from service.audit.operator import issue_link
from service.cli import main
from service.store import keys
from tests.support.api import refused
from tests.support.disputes import dispute, forget, rewrite_stream, rule, words


@pytest.fixture
def command(redis_url):
    def run(*flags):
        result = CliRunner().invoke(main, ["operator", "--redis-url", redis_url, *flags])
        assert result.exit_code == 0, result.output
        return result.stdout.strip()

    return run


@pytest.fixture
def operator(app, ctx):
    client = app.test_client()
    assert client.post("/operator", data={"secret": issue_link(ctx)}).status_code == 303
    return client


def test_the_link_has_its_secret_after_the_hash_and_stores_only_its_hash(command, app, ctx):
    address, secret = command("--port", "8123").split("#")

    assert address == "http://127.0.0.1:8123/operator"
    assert command("--public-url", "https://games.example.org").startswith(
        "https://games.example.org/operator#"
    )
    assert secret.encode() not in b"".join(ctx.redis.smembers(keys.OPERATORS))
    assert app.test_client().post("/operator", data={"secret": secret}).status_code == 303


def test_without_the_link_no_table_is_listed(api, app):
    table, client = api.table("blackrock-city", 2), app.test_client()

    assert client.post("/operator", data={"secret": table.host_token}).status_code == 403
    client.set_cookie("timeglas-operator", table.host_token)
    assert table.id not in client.get("/operator").text


def test_an_open_dispute_is_listed_until_it_is_ruled_on(api, operator):
    table = api.table("blackrock-city", 2)
    case = dispute(table, 1, 2, "The <towns> were rigged.")
    address = f"{table.path}/disputes/{case['id']}"

    def listed():
        return "".join(operator.get(f"/operator?disputes={page}").text for page in range(1, 6))

    assert address in listed()
    assert "The &lt;towns&gt; were rigged." in listed()
    operator.post(f"{address}/ruling", data={"decision": "reject", "reason": "They were not."})
    assert "The server’s owner rejected the dispute." in words(operator.get(address))
    assert address not in listed()


def test_every_table_is_on_one_page_even_a_damaged_one(api, operator, ctx, skip_time, monkeypatch):
    monkeypatch.setattr("service.audit.operator.PAGE", 2)
    tables = []
    for newest in range(3):
        skip_time(2**46 + newest)
        tables.insert(0, api.open_table("mare-balticum", 3))
    rewrite_stream(ctx.redis, tables[0], lambda entries: ["{"])
    forget(ctx)

    first, second = (operator.get(f"/operator?page={page}").text for page in (1, 2))
    ctx.redis.zrem(keys.ALL_TABLES, *(table.id for table in tables))

    assert re.findall(r"/tables/(\w+)/audit", first + second)[:3] == [table.id for table in tables]
    assert "damaged" in first
    assert operator.get("/operator?page=99999999999999999999").status_code == 200


def test_the_operator_has_a_hosts_rights_until_the_link_is_revoked(api, operator, ctx, command):
    table, secret = api.table("blackrock-city", 2), issue_link(ctx)
    assert operator.post(f"{table.path}/listing", data={"listed": "1"}).status_code == 204
    rule(table, dispute(table, 0, 2), token=secret)

    assert command("--revoke").startswith("Operator links revoked")

    assert operator.post(f"{table.path}/listing").status_code == 403
    refused(api.get(table.path, secret), 401)


def test_a_private_link_does_not_carry_the_operators_rights(operator):
    secret = operator.get_cookie("timeglas-operator").value

    assert secret not in operator.post("/private-link").text
    operator.post("/operator/leave")
    assert "All tables" not in operator.get("/operator").text


def test_an_ordinary_request_does_not_look_for_an_operator(api, app, ctx, monkeypatch):
    table = api.table("blackrock-city", 2)
    monkeypatch.setattr(ctx.redis, "sismember", lambda *arguments: pytest.fail("looked"))

    assert app.test_client().get(table.path).status_code == 200
    assert table.view(0)["seat"] == 0
