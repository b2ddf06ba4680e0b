"""The addresses that every move draws again."""

from functools import lru_cache
from typing import Any

from flask import request, url_for


def address(endpoint: str, **values: Any) -> str:
    """`url_for`, remembered."""
    return _address(request.script_root, endpoint, **values)


@lru_cache(8192, typed=True)
def _address(root: str, endpoint: str, /, **values: Any) -> str:
    return url_for(endpoint, **values)
