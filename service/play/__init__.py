"""From the lobby to the last move: the command path, seats, leaving, chat and bots."""
