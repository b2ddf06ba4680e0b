"""Who is asking. There are no accounts: a caller is its secrets, which are stored only as hashes."""

import hashlib
from dataclasses import dataclass

from events.errors import Forbidden
from events.people.roster import Roster
from events.refusal import N_


def hash_token(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Caller:
    token_hashes: tuple[str, ...] = ()
    """The first is the one that new seats, rights and notes go to. A spectator without a token has none."""
    operates: bool = False
    """The server's operator, who has a host's rights at every table."""
    covered: frozenset[str] = frozenset()
    """On a device that is passed round: its players who do not have it now. It cannot act as them."""

    @classmethod
    def holding(cls, *secrets: str) -> "Caller":
        return cls(tuple(map(hash_token, secrets)))

    def is_among(self, token_hashes: tuple[str, ...]) -> bool:
        return any(map(token_hashes.__contains__, self.token_hashes))

    def seats(self, roster: Roster) -> list[int]:
        """The seats whose secrets the caller may see, and for which it may act."""
        return [seat for seat in self.held_seats(roster) if roster.players[seat].id not in self.covered]

    def held_seats(self, roster: Roster) -> list[int]:
        """All the seats that the caller's secrets open, even those that are covered."""
        return [seat for seat, player in enumerate(roster.players) if self.is_among(player.token_hashes)]

    def hosts(self, roster: Roster) -> bool:
        return self.operates or self.is_among(roster.hosts)

    def must_host(self, roster: Roster) -> None:
        if not self.hosts(roster):
            raise Forbidden(N_("Only the table's host may do that."))

    def seat_as(self, roster: Roster, player_id: str | None) -> int:
        """The seat of that player, which this caller must hold."""
        seat = roster.seat_of(player_id)
        if seat is None or not self.is_among(roster.players[seat].token_hashes):
            raise Forbidden(N_("That needs a seat of your own at this table."))
        if player_id in self.covered:
            raise Forbidden(N_("This device is being passed round. Say who you are first."))
        return seat
