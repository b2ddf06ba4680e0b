"""The replay studio: what its pages draw, worked out from a history and a pair of eyes."""
