"""What the API and the pages share: the request's context, errors, limits and sockets."""
