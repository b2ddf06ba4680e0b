"""What happens between the people at a table or in a tournament: a second stream, beside the game's."""
