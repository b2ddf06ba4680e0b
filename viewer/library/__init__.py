"""Past games: the library, records and reports."""
