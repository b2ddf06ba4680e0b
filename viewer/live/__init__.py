"""The one way in which a page is kept current: it is made of parts, and its socket pushes what they draw."""
