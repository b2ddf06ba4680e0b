"""What the tournaments' routes take and give."""

from typing import get_args

from marshmallow import Schema, fields, validate

from events.canonical import Json
from events.fields import Switch, one_of, whole_number
from events.games import GAMES
from events.record.signatures import VERDICTS
from events.table.state import Status
from events.tournament.facts import Attendance, SeatedTable
from service.api.schemas import name_field, options_field
from service.model.stored_tournament import StoredTournament
from service.model.validation import TITLE_LENGTH
from service.tournaments.results import standings_of


class NewTournament(Schema):
    name = fields.String(required=True, validate=validate.Length(1, TITLE_LENGTH))
    game = one_of(GAMES, required=True)
    table_size = whole_number(required=True)
    options = options_field(load_default=dict)
    suggestions = Switch(load_default=False, metadata={"description": "Whether players may ask for a move."})


class CreatedTournament(Schema):
    id = fields.String(required=True)
    host_token = fields.String(required=True)


class NewPlayer(Schema):
    name = name_field(required=True)


class JoinedPlayer(Schema):
    id = fields.String(required=True)
    token = fields.String(required=True)


class NewAttendance(Schema):
    attendance = one_of(get_args(Attendance), required=True)


class Swap(Schema):
    one = fields.String(required=True)
    other = fields.String(required=True)


class TournamentPlayer(NewAttendance):
    id = fields.String(required=True)
    name = fields.String(required=True)


class TournamentTable(Schema):
    id = fields.String(required=True)
    players = fields.List(
        fields.String(), required=True, metadata={"description": "Those given a seat, in order. No bots."}
    )
    status = one_of([*get_args(Status), "deleted"], required=True)


class Round(Schema):
    tables = fields.List(fields.Nested(TournamentTable), required=True)


class Standing(Schema):
    player = fields.String(required=True)
    name = fields.String(required=True)
    points = fields.Float(required=True)
    rank = fields.Integer(required=True)
    games = fields.Integer(required=True)
    wins = fields.Integer(required=True, metadata={"description": "The first tie-break."})
    opposition = fields.Float(required=True, metadata={"description": "The second: opponents' mean points."})


class Tournament(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True)
    game = one_of(GAMES, required=True)
    table_size = fields.Integer(required=True)
    options = options_field(required=True)
    ended = fields.Boolean(required=True)
    players = fields.List(fields.Nested(TournamentPlayer), required=True)
    rounds = fields.List(fields.Nested(Round), required=True)
    standings = fields.List(fields.Nested(Standing), required=True, metadata={"description": "Best first."})


class DocketEntry(Schema):
    table = fields.String(required=True)
    id = fields.String(required=True)
    status = one_of(["open", *VERDICTS], required=True)


class Docket(Schema):
    disputes = fields.List(fields.Nested(DocketEntry), required=True)


def shown(stored: StoredTournament) -> Json:
    """As `Tournament` describes it."""
    tournament, names = stored.tournament, {player.id: player.name for player in stored.roster.players}

    def table(seated: SeatedTable) -> Json:
        summary = stored.summaries.get(seated.id)
        return {
            "id": seated.id,
            "players": seated.players,
            "status": summary.status if summary else "deleted",
        }

    return {
        "id": stored.id,
        "name": stored.roster.name,
        "game": tournament.game.id,
        "table_size": tournament.table_size,
        "options": tournament.options,
        "ended": tournament.has_ended,
        "players": [
            {"id": player, "name": names[player], "attendance": attendance}
            for player, attendance in tournament.players.items()
        ],
        "rounds": [{"tables": [*map(table, each.tables)]} for each in tournament.rounds],
        "standings": [
            {"player": row.player, "name": names[row.player], "points": row.points, "rank": row.rank}
            | {"games": row.games, "wins": row.wins, "opposition": row.opposition}
            for row in standings_of(stored)
        ],
    }
