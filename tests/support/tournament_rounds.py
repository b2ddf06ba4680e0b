"""Tournaments with no server: rounds are seated for real, and their results are drawn by lot."""

from collections import Counter
from itertools import combinations

from events.tournament import facts
from events.tournament.reducer import evolve
from events.tournament.seating import next_seating
from events.tournament.summary import TableSummary


class Evening:
    def __init__(self, game, table_size, people):
        self.tournament, self.summaries = evolve(None, facts.TournamentCreated(0, game, table_size, {})), {}
        for person in people if isinstance(people, str) else map(str, range(people)):
            self.happen(facts.PlayerJoined(0, person))

    def happen(self, fact):
        self.tournament = evolve(self.tournament, fact)

    def seat(self, *tables):
        """Each of `tables` is its people in seat order. Gives the tables' ids."""
        ids = [f"{len(self.tournament.rounds)}-{number}" for number in range(len(tables))]
        self.happen(facts.RoundSeated(0, tuple(map(facts.SeatedTable, ids, map(tuple, tables)))))
        return ids

    def finish(self, table_id, players, places, **more):
        self.summaries[table_id] = TableSummary("finished", tuple(players), places=tuple(places), **more)

    def play_round(self, dice):
        tables = next_seating(self.tournament, self.summaries, dice)
        for table_id, players in zip(self.seat(*tables), tables, strict=True):
            self.finish(table_id, players, dice.sample(range(1, len(players) + 1), len(players)))
        return tables

    def meetings(self):
        return Counter(pair for game in self.summaries.values() for pair in pairs([game.players]))


def pairs(tables):
    return [frozenset(pair) for table in tables for pair in combinations(table, 2)]
