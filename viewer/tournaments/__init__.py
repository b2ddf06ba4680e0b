"""A tournament's pages: for its players, its host and the projector."""
