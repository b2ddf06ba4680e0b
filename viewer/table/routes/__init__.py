"""The table's routes."""

from viewer.table.routes import bots, chat, leaving, links, lobby, moves, new_table, table

BLUEPRINTS = (
    bots.pages,
    chat.pages,
    leaving.pages,
    links.pages,
    lobby.pages,
    moves.pages,
    new_table.pages,
    table.pages,
)
