"""“What if?”: other moves from a position of an ended game. They are kept beside the chain, as notes are."""
