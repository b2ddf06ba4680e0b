"""Writes docs/routes.md from the OpenAPI document:  .venv/bin/python -m docs.routes"""

import re
from pathlib import Path

from service.http.answers import PREFIX
from service.settings import Settings
from viewer.app import create_app

PAGE = Path(__file__).with_name("routes.md")
METHODS = ("get", "post", "put", "delete")
OPENING = f"""# Routes

Made by `python -m docs.routes` from `{PREFIX}/openapi.json`, which also has every answer and field.
Routes are under `{PREFIX}`. Braces hold the body's fields, and `?` marks an optional one.
[The API](api.md) explains tokens, moves and errors.
"""


def short_path(path):
    """`/tables/{table_id}/seats/{seat}` becomes `/tables/ID/seats/SEAT`."""
    path = re.sub(r"\{(table|tournament)_id\}", "ID", path.removeprefix(PREFIX))
    return re.sub(r"\{(\w+?)(_id)?\}", lambda name: name[1].upper(), path)


def query(operation):
    names = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query"]
    return "?" + "&".join(names) if names else ""


def body(operation, schemas):
    if "requestBody" not in operation:
        return ""
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    name = schema.get("$ref", "").rpartition("/")[2]
    if name == "Record":
        return " RECORD"
    schema = schemas.get(name, schema)
    required = schema.get("required", [])
    optional = [f"{field}?" for field in schema.get("properties", {}) if field not in required]
    return " {" + ", ".join([*required, *optional]) + "}"


def reference(document):
    schemas = document["components"]["schemas"]
    lines = {tag["name"]: ["", f"## {tag['description']}", ""] for tag in document["tags"]}
    for path, operations in sorted(document["paths"].items()):
        for method in filter(operations.__contains__, METHODS):
            operation = operations[method]
            request = f"{method.upper()} {short_path(path)}{query(operation)}{body(operation, schemas)}"
            lines[operation["tags"][0]].append(f"- `{request}` {operation['summary']}")
    return OPENING + "".join(f"{line}\n" for section in lines.values() for line in section)


def current_reference():
    app = create_app(Settings("unix:///nowhere"))
    return reference(app.test_client().get(f"{PREFIX}/openapi.json").json)


if __name__ == "__main__":
    PAGE.write_text(current_reference(), encoding="utf-8")
