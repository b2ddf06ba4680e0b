"""The operator: whoever runs the server. Their links are stored as hashes, like every other secret."""

from collections.abc import Iterable
from dataclasses import dataclass

from events.refusal import N_
from service.caller import Caller, holder_of, new_secret
from service.problems import Damaged, Forbidden, NotFound
from service.sitting import Sitting
from service.store import keys
from service.timeglas import Timeglas

PAGE = 25


@dataclass(frozen=True)
class Page:
    tables: list[tuple[str, Sitting | None]]
    """Each table's id, and the table unless it is too damaged to read."""
    number: int
    total: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // PAGE))


def issue_link(timeglas: Timeglas) -> str:
    secret = new_secret()
    timeglas.redis.sadd(keys.OPERATORS, holder_of(secret))
    return secret


def revoke_links(timeglas: Timeglas) -> int:
    """How many there were."""
    with timeglas.redis.pipeline() as both:
        both.scard(keys.OPERATORS)
        both.delete(keys.OPERATORS)
        issued, _ = both.execute()
    return int(issued)


def is_operator(timeglas: Timeglas, holders: Iterable[str]) -> bool:
    return any(timeglas.redis.sismember(keys.OPERATORS, holder) for holder in holders)


def must_operate(caller: Caller) -> None:
    if not caller.operates:
        raise Forbidden(N_("This needs the operator's link, which “timeglas operator” prints."))


def page_of(timeglas: Timeglas, caller: Caller, index: str, number: int) -> Page:
    """Of one of the store's lists of tables, newest first."""
    must_operate(caller)
    total = timeglas.redis.zcard(index)
    number = min(max(number, 1), Page([], 1, total).last)
    tables: list[tuple[str, Sitting | None]] = []
    for member in timeglas.redis.zrevrange(index, (number - 1) * PAGE, number * PAGE - 1):
        assert isinstance(member, bytes)
        try:
            tables.append((member.decode(), timeglas.store.load(member.decode())))
        except Damaged:
            tables.append((member.decode(), None))
        except NotFound:
            continue
    return Page(tables, number, total)
