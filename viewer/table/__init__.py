"""The table's page, from the lobby to the rematch."""
