"""The table's routes."""

from viewer.table.routes import (
    bots,
    cards,
    chat,
    devices,
    leaving,
    links,
    lobby,
    moves,
    naming,
    new_table,
    passing,
    pausing,
    since,
    suggestions,
    table,
)

BLUEPRINTS = (
    bots.pages,
    cards.pages,
    chat.pages,
    devices.pages,
    leaving.pages,
    links.pages,
    lobby.pages,
    moves.pages,
    naming.pages,
    new_table.pages,
    passing.pages,
    pausing.pages,
    since.pages,
    suggestions.pages,
    table.pages,
)
