"""Why one decision is worse than another, from how the round ends after each."""

from collections.abc import Sequence

from events.blackrock_city import facts
from events.blackrock_city.bandits import Bandits
from events.blackrock_city.rules import decide
from events.blackrock_city.state import Ring
from events.canonical import Json
from events.reasons import Line, Reason, Reply, foremost


class Round(Line[Ring]):
    """One gang's decision, and the expected ones after it until the round is over."""

    def __init__(self, ring: Ring, seat: int, moves: Sequence[Json], reply: Reply) -> None:
        super().__init__(decide, ring, seat, moves)
        self.before, self.seat = ring, seat
        self.is_own_leader_hit = any(
            hit.gang == seat and hit.cause == "sheriff" and hit.bandit for hit in self.all(facts.GangHit)
        )
        """By the decision itself."""
        self.is_sure = self.first(facts.RoundEnded) is not None
        while not self.first(facts.RoundEnded):
            self.play(self.after.active, reply(self.after, self.after.active))

    def loot(self, seat: int) -> int:
        was, now = self.before.gangs[seat], self.after.gangs[seat]
        return now.gold + now.silver - was.gold - was.silver

    @property
    def bid(self) -> Bandits:
        return next((bid.bandits for bid in self.all(facts.BidMade) if bid.gang == self.seat), Bandits())

    @property
    def deaths(self) -> int:
        """Among the bandits that the gang bid."""
        return self.bid.wounded + self.bid.wounded_crossed

    @property
    def helped(self) -> int:
        """The bandits that the gang frees or heals."""
        own = (robbery for robbery in self.all(facts.TownRobbed) if robbery.gang == self.seat)
        return sum(robbery.prisoners + robbery.healed + robbery.healed_crossed for robbery in own)


def find_reasons(
    ring: Ring, seat: int, moves: Sequence[Json], better_moves: Sequence[Json], reply: Reply
) -> list[Reason]:
    played, better = Round(ring, seat, moves, reply), Round(ring, seat, better_moves, reply)
    is_sure = played.is_sure and better.is_sure
    of_the_round = (
        _foiled(played, better) or _less_loot(played, better),
        _rivals_robbery(played, better),
        _dearer(played, better),
        _less_help(played, better),
    )
    found = [Reason(reason.kind, reason.details, is_sure) for reason in of_the_round if reason]
    return foremost([_own_leader_hit(played, better), *found])


def _own_leader_hit(played: Round, better: Round) -> Reason | None:
    if played.is_own_leader_hit and not better.is_own_leader_hit:
        return Reason("own_leader_hit", {"town": played.before.towns[played.before.leader_town]})
    return None


def _foiled(played: Round, better: Round) -> Reason | None:
    foiled, also = played.first(facts.RobberyFoiled), better.first(facts.RobberyFoiled)
    if foiled and foiled.gang == played.seat and not (also and also.gang == played.seat):
        return Reason(f"foiled_by_{foiled.cause}", {"town": played.before.towns[foiled.town]})
    return None


def _less_loot(played: Round, better: Round) -> Reason | None:
    loot, more = played.loot(played.seat), better.loot(played.seat)
    return Reason("less_loot", {"loot": loot, "instead": more}) if loot < more else None


def _rivals_robbery(played: Round, better: Round) -> Reason | None:
    robbery = played.first(facts.TownRobbed)
    if not robbery or robbery.gang == played.seat or robbery.gold <= better.loot(robbery.gang):
        return None
    town = played.before.towns[robbery.town]
    return Reason("rivals_robbery", {"rival": robbery.gang, "town": town, "gold": robbery.gold})


def _dearer(played: Round, better: Round) -> Reason | None:
    extra_bandits, extra_deaths = played.bid.number - better.bid.number, played.deaths - better.deaths
    extra_loot = played.loot(played.seat) - better.loot(played.seat)
    if extra_bandits > max(extra_loot, 0):
        return Reason("more_bandits", {"bandits": extra_bandits, "loot": max(extra_loot, 0)})
    if extra_deaths > 0 and extra_loot <= 0:
        return Reason("more_deaths", {"bandits": extra_deaths})
    return None


def _less_help(played: Round, better: Round) -> Reason | None:
    missed = better.helped - played.helped
    return Reason("less_help", {"bandits": missed}) if missed > 0 else None
