"""The record of an ended game: reading one, building one, and checking that the game was fair."""
