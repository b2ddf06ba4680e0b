"""The code with which another site embeds a replay. Unlike the table's id, it opens nothing else."""

import base64
import hmac

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from events.errors import Forbidden, no_such_table
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable


def embed_code(ctx: Context, stored: StoredTable) -> str:
    """The id, encrypted, so that nothing has to be stored. It is always the same for one table."""
    _must_have_been_played(stored)
    nonce = _derived(ctx, f"nonce:{stored.id}")[: SecretBox.NONCE_SIZE]
    sealed = SecretBox(_derived(ctx, "key")).encrypt(stored.id.encode(), nonce)
    return base64.urlsafe_b64encode(sealed).decode().rstrip("=")


def embedded(ctx: Context, code: str) -> StoredTable:
    try:
        table_id = SecretBox(_derived(ctx, "key")).decrypt(base64.urlsafe_b64decode(code + "==")).decode()
    except (CryptoError, ValueError):
        raise no_such_table() from None
    # After a restore, the game may be running again.
    _must_have_been_played(stored := ctx.store.load(table_id))
    return stored


def _must_have_been_played(stored: StoredTable) -> None:
    if not (stored.table.has_ended and stored.table.nonces):
        raise Forbidden(N_("A replay can be embedded once its game has been played and has ended."))


def _derived(ctx: Context, purpose: str) -> bytes:
    return hmac.digest(ctx.secret.encode(), f"timeglas-embed:{purpose}".encode(), "sha256")
