"""Reads and writes tournaments. A change to one, and to any of its tables, is stored whole or not at all."""

import hashlib
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace
from redis import RedisError

from events.canonical import canonical
from events.errors import Damaged, NotFound
from events.people.roster import Roster
from events.refusal import N_
from events.tournament.facts import Fact
from events.tournament.reducer import evolve
from events.tournament.summary import TableSummary
from service.model.ids import new_id
from service.model.schedules import first_wait
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place, StoredTournament
from service.slices import in_slices
from service.store import keys, topics
from service.store.commits import ANY_REVISION, GUARD_FAILED, Commit, Prepared
from service.store.indexes import wake_writes
from service.store.kinds import text
from service.store.retry import retry
from service.store.rosters import PRIVATE, roster_in, roster_writes
from service.store.tables import Change, TableStore, commit_of
from service.store.writes import Guard, Write

_Stream = list[tuple[bytes, dict[bytes, bytes]]]

CACHED_TOURNAMENTS = 50
CACHED_SECONDS = 600


class TournamentChange(msgspec.Struct, frozen=True):
    facts: Sequence[Fact] = ()
    roster: Roster | None = None
    new_tables: Sequence[StoredTable] = ()
    at_tables: Sequence[tuple[StoredTable, Change]] = ()


class TournamentStore:
    def __init__(self, tables: TableStore) -> None:
        self._tables, self.redis = tables, tables.redis
        self._cache: TTLCache[str, StoredTournament] = TTLCache(CACHED_TOURNAMENTS, CACHED_SECONDS)
        self._caching = threading.Lock()

    def load(self, tournament_id: str) -> StoredTournament:
        with self._caching:
            known = self._cache.get(tournament_id)
        try:
            stored = self._read(tournament_id, known)
        except (ValueError, LookupError, TypeError) as error:
            raise Damaged(N_("This tournament’s stored events cannot be read.")) from error
        with self._caching:
            self._cache[tournament_id] = stored
        return stored

    def create(self, first: Fact, roster: Roster) -> StoredTournament:
        blank = StoredTournament(new_id(), (), evolve(None, first), Roster())
        is_stored = self._commit(blank, TournamentChange([first], roster))
        assert is_stored, "a fresh id is free"
        return self.load(blank.id)

    def change(
        self, tournament_id: str, decide: Callable[[StoredTournament], TournamentChange | None]
    ) -> StoredTournament:
        """Stores what `decide` makes of it, if anything, and asks again whenever a race is lost."""

        def attempt() -> bool:
            stored = self.load(tournament_id)
            change = decide(stored)
            return change is None or self._commit(stored, change)

        retry(attempt)
        return self.load(tournament_id)

    def place(self, place_id: str) -> Place:
        """The table with that id, or else the tournament."""
        try:
            return self._tables.load(place_id)
        except NotFound:
            return self.load(place_id)

    def write_if_unchanged(self, place: Place, writes: Sequence[Write]) -> bool:
        """Stores what no page shows."""
        if isinstance(place, StoredTable):
            return self._tables.write_if_unchanged(place, writes)
        return self._tables.commits.run(_prepared(place, (), writes, ())) is not None

    def write(self, tournament_id: str, writes: Sequence[Write], guards: Sequence[Guard]) -> bool:
        """What is kept beside it, whatever else has changed."""
        commit = _prepared(replace(self.load(tournament_id), revision=ANY_REVISION), (), writes, guards)
        return self._tables.commits.run(commit) not in (None, GUARD_FAILED)

    def reindex(self, tournament_id: str, removals: Sequence[Write]) -> None:
        def attempt() -> bool:
            stored = self.load(tournament_id)
            writes = [*removals, *_index_writes(replace(stored, roster=Roster()), stored.roster)]
            return self.write_if_unchanged(stored, writes)

        retry(attempt)

    def _read(self, tournament_id: str, known: StoredTournament | None) -> StoredTournament:
        if not re.fullmatch(keys.ID, tournament_id):
            raise no_such_tournament()
        about = keys.tournament_about(tournament_id)
        with self.redis.pipeline() as reading:
            reading.hget(about, "revision")
            reading.hgetall(keys.table_summaries(tournament_id))
            if not known:
                reading.hget(about, PRIVATE)
                reading.xrange(keys.tournament_people(tournament_id))
                reading.xrange(keys.tournament_events(tournament_id))
            revision, summaries, *rest = reading.execute()
        if revision is None:
            raise no_such_tournament()
        if known and known.revision != text(revision):
            return self._read(tournament_id, None)
        stored = known or _folded(tournament_id, text(revision), *rest)
        digest = hashlib.blake2s(b"".join([revision, *map(b"".join, sorted(summaries.items()))]))
        if (version := digest.hexdigest()[:16]) == stored.version:
            return stored
        decoded = {text(table_id): _decode_summary(summary) for table_id, summary in summaries.items()}
        return replace(stored, summaries=decoded, version=version)

    def _commit(self, before: StoredTournament, change: TournamentChange) -> bool:
        """The tournament's commit checks all that the others rest on, and they check only that it ran."""
        about, revision = keys.tournament_about(before.id), new_id(8)
        writes: list[Write] = [("HSET", about, "revision", revision)]
        if change.roster:
            writes += roster_writes(about, keys.tournament_people(before.id), before.roster, change.roster)
            writes += _index_writes(before, change.roster)
        unchanged = [
            Guard(("HGET", keys.about(table.id), "pulse"), equals=str(table.version))
            for table, _ in change.at_tables
        ]
        batch = [_prepared(before, change.facts, writes, unchanged)]
        for commit, entries in in_slices(_table_commits(change)):
            guards = [Guard(("HGET", about, "revision"), equals=revision)]
            batch.append((replace(commit, guards=guards), entries))

        answers = self._tables.commits.send(batch)
        for answer in answers:
            if isinstance(answer, RedisError):
                raise answer
        for (commit, _), version in zip(batch, answers, strict=True):
            if isinstance(version, int) and version != GUARD_FAILED:
                self._tables.on_change(commit.table, version)
        return answers[0] not in (None, GUARD_FAILED)


def no_such_tournament() -> NotFound:
    return NotFound(N_("There is no such tournament. Check the link."))


def _folded(
    tournament_id: str, revision: str, private: bytes, people: _Stream, entries: _Stream
) -> StoredTournament:
    facts = tuple(_decode_fact(fields[b"event"]) for _, fields in in_slices(entries))
    tournament = reduce(evolve, in_slices(facts[1:]), evolve(None, facts[0]))
    roster = roster_in(private, (fields[b"event"] for _, fields in people))
    return StoredTournament(tournament_id, facts, tournament, roster, revision)


def _prepared(
    before: StoredTournament, facts: Sequence[Fact], writes: Sequence[Write], guards: Sequence[Guard]
) -> Prepared:
    commit = Commit(
        table=before.id,
        stream=keys.tournament_events(before.id),
        about=keys.tournament_about(before.id),
        keys="",
        last_hash="",
        revision=before.revision,
        key="",
        seqs=[len(before.facts) + number for number in range(1, len(facts) + 1)],
        writes=[[*map(str, write)] for write in writes],
        guards=guards,
        announce=True,
    )
    return commit, [*map(canonical, facts)]


def _table_commits(change: TournamentChange) -> Iterator[Prepared]:
    for new in change.new_tables:
        yield commit_of(None, new, Change(new.history.events, new.roster))[0]
    for before, made in change.at_tables:
        history = before.history.extended(made.events)
        yield commit_of(before, replace(before, history=history, roster=made.roster or before.roster), made)[
            0
        ]


def _index_writes(before: StoredTournament, roster: Roster) -> Iterator[Write]:
    was, now = before.roster.token_hashes, roster.token_hashes
    yield from (("ZREM", keys.tournaments_of(token_hash), before.id) for token_hash in was - now)
    for key in (keys.ALL_TOURNAMENTS, *map(keys.tournaments_of, now - was)):
        yield "ZADD", key, before.tournament.created_at, before.id
    yield ("ZADD", keys.ASKED, 0, before.id) if roster.requests else ("ZREM", keys.ASKED, before.id)
    concerned = was ^ now if bool(before.roster.requests) == bool(roster.requests) else was | now
    yield from topics.news_writes(topics.of_browser(concerned))
    if roster.requests:
        yield from wake_writes("notices", before.id, roster.requests[0].at)
    if due := first_wait(roster):
        yield from wake_writes("waits", before.id, due)


_decode_fact: Callable[[bytes], Fact] = msgspec.json.Decoder(Fact).decode
_decode_summary = msgspec.json.Decoder(TableSummary).decode
