"""New secrets and ids."""

import secrets


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_id(length: int = 20) -> str:
    """Unguessable at the default length (100 bits), and safe in addresses, keys and command lines."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(length))
