"""The operator: whoever runs the server. Their links are stored as hashes, like every other secret."""

from collections.abc import Iterable
from dataclasses import dataclass

from events.refusal import N_
from service.context import Context
from service.model.caller import Caller, hash_token, new_secret
from service.model.errors import Damaged, Forbidden, NotFound
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.store.kinds import Members

PAGE = 25


@dataclass(frozen=True)
class Page:
    tables: list[tuple[str, StoredTable | None]]
    """Each table's id, and the table unless it is too damaged to read."""
    number: int
    total: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // PAGE))


def issue_link(ctx: Context) -> str:
    secret = new_secret()
    ctx.beside.write_for_server([_links(ctx).add(hash_token(secret))])
    return secret


def revoke_links(ctx: Context) -> int:
    """How many there were."""
    issued = _links(ctx).all()
    ctx.beside.write_for_server(map(_links(ctx).remove, issued))
    return len(issued)


def is_operator(ctx: Context, token_hashes: Iterable[str]) -> bool:
    return any(_links(ctx).has(token_hash) for token_hash in token_hashes)


def must_operate(caller: Caller) -> None:
    if not caller.operates:
        raise Forbidden(N_("This needs the operator's link, which “timeglas operator” prints."))


def page_of(ctx: Context, caller: Caller, index: str, number: int) -> Page:
    """Of one of the store's lists of tables, newest first."""
    must_operate(caller)
    listed = ctx.beside.ranked(index)
    total = listed.count()
    number = min(max(number, 1), Page([], 1, total).last)
    tables: list[tuple[str, StoredTable | None]] = []
    for table_id in in_slices(listed.newest(PAGE, skipping=(number - 1) * PAGE)):
        try:
            tables.append((table_id, ctx.store.load(table_id)))
        except Damaged:
            tables.append((table_id, None))
        except NotFound:
            continue
    return Page(tables, number, total)


def _links(ctx: Context) -> Members[str]:
    return ctx.beside.members(keys.OPERATORS, str)
