"""What keeps a public server usable: rates, room for sockets, the size of bodies and the passphrase."""
