"""A second opinion on an ended game. Pages and routes only ask and read; a worker does the thinking."""
