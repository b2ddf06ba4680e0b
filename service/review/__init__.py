"""Going through a game: notes, variations, branches, presenting and analysis."""
