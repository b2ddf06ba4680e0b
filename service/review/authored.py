"""What notes and variations have in common: who wrote one, and who may change it.

They are stored: add fields with defaults, and never change a stored name.
"""

import hashlib
from typing import Self

import msgspec

from events.canonical import Json, canonical
from events.people.caller import Caller
from events.people.roster import Roster
from service.model.ids import new_id


class Authored(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str
    seq: int
    token_hash: str = msgspec.field(name="holder")
    """The hash of its writer's secret, or of its importer's."""
    at: int
    private: bool = False
    player: str | None = None
    """A player's takes its name from the roster, so that erasing the name reaches it."""
    name: str | None = None
    """The name of an author who has no seat."""
    edited_at: int | None = None
    imported: bool = False

    @property
    def content(self) -> Json:
        """What it says, as it goes in a record."""
        raise NotImplementedError

    @property
    def version(self) -> str:
        """An edit names the one that it began from, so that it cannot overwrite what its writer never saw."""
        return digest([self.content, self.private])

    def is_from(self, caller: Caller, roster: Roster) -> bool:
        if self.token_hash in caller.token_hashes:
            return True
        return not self.imported and roster.seat_of(self.player) in caller.seats(roster)

    def may_edit(self, caller: Caller, roster: Roster) -> bool:
        """Importing someone's words gives no right to change them."""
        return self.is_from(caller, roster) and not self.imported

    def may_remove(self, caller: Caller, roster: Roster) -> bool:
        return self.is_from(caller, roster) or caller.hosts(roster)

    def edited(self, caller: Caller, now: int, **changes: object) -> Self:
        """A seat's new link may edit what its old one wrote, and then holds it."""
        token_hash = self.token_hash if self.token_hash in caller.token_hashes else caller.token_hashes[0]
        return msgspec.structs.replace(self, token_hash=token_hash, edited_at=now, **changes)

    def published(self, roster: Roster) -> Json:
        """As it goes in a record."""
        times = {"at": self.at, "edited_at": self.edited_at}
        return {"id": self.id, "seq": self.seq, **self.content, **self.byline(roster), **times}

    def byline(self, roster: Roster) -> Json:
        seat = roster.seat_of(self.player)
        return {"author": self.name if seat is None else roster.names[seat], "seat": seat}

    def shown_to(self, caller: Caller, roster: Roster) -> Json:
        return self.published(roster) | {
            "private": self.private,
            "imported": self.imported,
            "version": self.version,
            "can_edit": self.may_edit(caller, roster),
            "can_remove": self.may_remove(caller, roster),
        }


def id_for(caller: Caller, key: str | None) -> str:
    """A request that is sent again with its key makes the same id."""
    return digest([caller.token_hashes[0], key]) if key else new_id(16)


def digest(value: object) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()[:16]
