"""The operator: whoever runs the server. Their links are stored as hashes, like every other secret."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from events.errors import Damaged, Forbidden, NotFound
from events.people.caller import Caller, hash_token
from events.refusal import N_
from service.context import Context
from service.model.ids import new_secret
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.slices import in_slices
from service.store import keys
from service.store.kinds import Members, Ranked

T = TypeVar("T")

PAGE = 25


@dataclass(frozen=True)
class Page(Generic[T]):
    entries: list[tuple[str, T | None]]
    """Each one's id, and itself unless it is too damaged to read."""
    number: int
    total: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // PAGE))


def issue_link(ctx: Context) -> str:
    secret = new_secret()
    ctx.side_store.write_for_server([_links(ctx).add(hash_token(secret))])
    return secret


def revoke_links(ctx: Context) -> int:
    """How many there were."""
    issued = _links(ctx).all()
    ctx.side_store.write_for_server(map(_links(ctx).remove, issued))
    return len(issued)


def is_operator(ctx: Context, token_hashes: Iterable[str]) -> bool:
    return any(_links(ctx).has(token_hash) for token_hash in token_hashes)


def must_operate(caller: Caller) -> None:
    if not caller.operates:
        raise Forbidden(N_("This needs the operator's link, which “timeglas operator” prints."))


def page_of(ctx: Context, caller: Caller, index: str, number: int) -> Page[StoredTable]:
    """Of one of the store's lists of tables, newest first."""
    must_operate(caller)
    return _page(ctx.side_store.ranked(index), number, ctx.store.load)


def page_of_tournaments(ctx: Context, caller: Caller, number: int) -> Page[StoredTournament]:
    must_operate(caller)
    return _page(ctx.side_store.ranked(keys.ALL_TOURNAMENTS), number, ctx.tournaments.load)


def _page(listed: Ranked, number: int, load: Callable[[str], T]) -> Page[T]:
    total = listed.count()
    number = min(max(number, 1), Page([], 1, total).last)
    entries: list[tuple[str, T | None]] = []
    for its_id in in_slices(listed.newest(PAGE, skipping=(number - 1) * PAGE)):
        try:
            entries.append((its_id, load(its_id)))
        except Damaged:
            entries.append((its_id, None))
        except NotFound:
            continue
    return Page(entries, number, total)


def _links(ctx: Context) -> Members[str]:
    return ctx.side_store.members(keys.OPERATORS, str)
