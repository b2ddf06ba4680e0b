"""How a game went for one player, in two or three sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist

from events.bots.analysis import Judgement, Player, Standing
from events.table.history import History
from service.http.context import current
from service.model.stored_table import StoredTable
from service.review.analysis.whole_game import players_of
from viewer.render.language import _
from viewer.render.numbers import number
from viewer.studio.findings import Findings
from viewer.studio.verdicts import percent

RAREST = 1000
LEAST_SWING = 0.03


@dataclass(frozen=True)
class Story:
    play: str
    luck: str
    moment: str
    """Blank if the game never turned."""
    moment_seq: int


def story_of(history: History, findings: Findings, seat: int, name: str | None) -> Story:
    """Without a `name`, it is told to the player."""
    player, chances = findings.analysis.players[seat], findings.analysis.chances
    moment, seq = _moment(history, chances, findings.mistakes(seat), seat, name)
    return Story(_play(player, name), luck_of(player, name), moment, seq)


def luck_at(stored: StoredTable) -> list[str]:
    """For Fair play: each player's, or nothing if the game has not been analysed or had no draws."""
    players = players_of(current(), stored.id) if stored.table.has_ended else []
    return [luck_of(one, stored.roster.names[one.seat]) for one in players if one.luck_spread]


def one_game_in(player: Player) -> int:
    """How rare it is to have at least this much luck, good or bad as it was. Above ten, to one figure."""
    games = 1 / max(NormalDist(0, player.luck_spread).cdf(-abs(player.luck)), 1 / RAREST)
    return round(games) if games < 10 else round(float(f"{games:.1g}"))


def luck_of(player: Player, name: str | None) -> str:
    if not player.luck_spread:
        return _("Nothing was drawn after the deal, so no bag had a say.")
    games = one_game_in(player)
    words = {"name": name, "luck": percent(player.luck), "games": number(games)}
    if games <= 2 or abs(player.luck) < 0.005:
        return (
            _("The draws were about even for %(name)s.", **words)
            if name
            else _("The draws were about even for you.")
        )
    if player.luck < 0 and name:
        return _(
            "The draws took %(luck)s from %(name)s’s chances: about one game in %(games)s is this unlucky.",
            **words,
        )
    if player.luck < 0:
        return _(
            "The draws took %(luck)s from your chances: about one game in %(games)s is this unlucky.", **words
        )
    if name:
        return _(
            "The draws added %(luck)s to %(name)s’s chances: about one game in %(games)s is this lucky.",
            **words,
        )
    return _("The draws added %(luck)s to your chances: about one game in %(games)s is this lucky.", **words)


def _play(player: Player, name: str | None) -> str:
    words = {"name": name, "accuracy": percent(player.accuracy / 100), "own": percent(player.own)}
    if player.own < -1.05:
        # Chances that rivals hand back can be given away again.
        words["wins"] = number(round(-player.own, 1))
        if name:
            return _(
                "%(name)s played with %(accuracy)s accuracy, and gave the win away %(wins)s times over.",
                **words,
            )
        return _("You played with %(accuracy)s accuracy, and gave the win away %(wins)s times over.", **words)
    if name:
        return _(
            "%(name)s played with %(accuracy)s accuracy, and gave away %(own)s of a win in all.", **words
        )
    return _(
        "You played with %(accuracy)s accuracy, and your own moves gave away %(own)s of a win in all.",
        **words,
    )


def _moment(
    history: History, chances: Sequence[Standing], mistakes: Sequence[Judgement], seat: int, name: str | None
) -> tuple[str, int]:
    """The largest swing towards the result. A loser's own mistake counts double: it can be learnt from."""
    if len(chances) < 2:
        return "", 0
    way = 1 if chances[-1].win[seat] > chances[0].win[seat] else -1
    was, now = max(pairwise(chances), key=lambda pair: way * (pair[1].win[seat] - pair[0].win[seat]))
    worst = max(mistakes, key=lambda one: one.lost_chance, default=None)
    if way < 0 and worst and 2 * worst.lost_chance >= max(was.win[seat] - now.win[seat], 0.02):
        words = {"name": name, "number": history.move_number(worst.seq), "lost": percent(worst.lost_chance)}
        if name:
            return _(
                "The game turned at move %(number)s, where %(name)s gave away %(lost)s.", **words
            ), worst.seq
        return _("The game turned at move %(number)s, where you gave away %(lost)s.", **words), worst.seq
    if abs(now.win[seat] - was.win[seat]) < LEAST_SWING:
        return "", 0
    words = {"name": name, "number": history.move_number(now.seq)}
    words |= {"was": percent(was.win[seat]), "now": percent(now.win[seat])}
    if name:
        told = _(
            "The game turned at move %(number)s, where %(name)s’s chances went from %(was)s to %(now)s.",
            **words,
        )
    else:
        told = _(
            "The game turned at move %(number)s, where your chances went from %(was)s to %(now)s.", **words
        )
    return told, now.seq
