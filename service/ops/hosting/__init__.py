"""Running the server's processes: the supervisor, its own Redis, the data folder and gunicorn."""
