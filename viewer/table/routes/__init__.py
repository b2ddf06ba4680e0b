"""The table's routes."""

from viewer.table.routes import (
    bots,
    cards,
    chat,
    leaving,
    links,
    lobby,
    moves,
    naming,
    new_table,
    passing,
    seat_requests,
    since,
    suggestions,
    table,
)

BLUEPRINTS = (
    bots.pages,
    cards.pages,
    chat.pages,
    leaving.pages,
    links.pages,
    lobby.pages,
    moves.pages,
    naming.pages,
    new_table.pages,
    passing.pages,
    seat_requests.pages,
    since.pages,
    suggestions.pages,
    table.pages,
)
