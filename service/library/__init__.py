"""Past games: the search, records, samples and erasing names."""
