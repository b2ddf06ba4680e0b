"""Going through a game: notes, branches, presenting and analysis."""
