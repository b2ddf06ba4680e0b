"""The effects: the Redis store, the command path, workers, the JSON API and the command line."""
