"""Tables in Redis: the keys, the two scripts that read and write them, and the indexes derived from them."""
