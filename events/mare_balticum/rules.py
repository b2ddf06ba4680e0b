"""Decides a move: its facts, or the rule that forbids it."""

from collections.abc import Callable

from events.canonical import Json
from events.chance import Chance
from events.facts import Fact
from events.game import Draft
from events.mare_balticum import facts
from events.mare_balticum.chart import CUTTERS, HARBOURS, SPACES, sailings
from events.mare_balticum.legal import berths, launch_spaces, needs_room, tax_payments, wanted
from events.mare_balticum.reducer import evolve
from events.mare_balticum.refill import close_company, close_turn
from events.mare_balticum.state import Phase, Season, waiting_for
from events.refusal import N_, Refusal, Term

_WRONG_PHASE = {
    "harbour": ("MB-5", N_("Each captain must first choose a home harbour.")),
    "launch": ("MB-6", N_("In the first round captains only launch their cutters.")),
    "actions": ("MB-7", N_("On a turn you may sail, fish, unload or end the turn.")),
    "company": ("MB-14", N_("A time tile is out: every captain must first play a company token.")),
    "over": ("MB-17", N_("The game is over.")),
}


def decide(season: Season, seat: int, move: Json, now: int, chance: Chance) -> Draft[Season]:
    phase, judge = _MOVES[move["type"]]
    if phase == "company" and season.phase == "actions":
        raise Refusal("MB-14", N_("Company tokens are played only when a time tile is drawn."))
    if phase != season.phase:
        raise Refusal(*_WRONG_PHASE[season.phase])
    if seat not in waiting_for(season):
        if phase == "company":
            raise Refusal("MB-14", N_("You have played your token for this time tile."))
        raise Refusal("MB-1", N_("It is not your turn: play goes in seat order."))

    draft = Draft(season, evolve)
    draft.add(judge(season, seat, move))
    if phase == "company":
        if not waiting_for(draft.state):
            close_company(draft, chance)
    elif turn_is_over(draft.state):
        close_turn(draft)
    return draft


def turn_is_over(season: Season) -> bool:
    if season.phase == "launch":
        return len(season.captains[season.active].cutters) == CUTTERS[len(season.captains)]
    return season.actions_left == 0


def _choose_harbour(season: Season, seat: int, move: Json) -> Fact:
    _must_be_harbour("MB-5", move["harbour"])
    return facts.HarbourChosen(seat, move["harbour"])


def _launch(season: Season, seat: int, move: Json) -> Fact:
    captain, to = season.captains[seat], move["to"]
    _must_be_free(season, seat, to)
    if to in launch_spaces(captain):
        return facts.CutterLaunched(seat, to)
    if berths(captain):
        raise Refusal("MB-6", N_("Launch onto a sea space that touches your home harbour."))
    raise Refusal("MB-6", N_("Launch onto a sea space that touches your fleet."))


def _sail(season: Season, seat: int, move: Json) -> Fact:
    origin, to = move["from"], move["to"]
    _must_have_cutter("MB-8", season, seat, origin)
    if origin == to:
        raise Refusal("MB-8", N_("A cutter must sail to another space."))
    _must_be_free(season, seat, to)
    if (origin, to) not in sailings(season.captains[seat].cutters):
        raise Refusal("MB-8", N_("Your fleet must be one connected group after sailing."))
    return facts.CutterSailed(seat, origin, to)


def _fish(season: Season, seat: int, move: Json) -> Fact:
    captain, space, tile, discard = season.captains[seat], move["space"], move["tile"], move["discard"]
    _must_have_cutter("MB-10", season, seat, space)
    if tile not in season.sea.get(space, ()):
        raise Refusal("MB-10", N_("There is no such tile at %(space)s."), space=Term(SPACES[space].name))
    if needs_room(captain, tile):
        if discard not in captain.hold:
            raise Refusal("MB-11", N_("Your hold is full: throw one of its fish overboard to take another."))
    elif discard is not None:
        raise Refusal("MB-11", N_("A fish goes overboard only to make room in a full hold."))
    return facts.TileFished(seat, space, tile, discard)


def _unload(season: Season, seat: int, move: Json) -> Fact:
    harbour = move["harbour"]
    _must_be_harbour("MB-12", harbour)
    _must_have_cutter("MB-12", season, seat, harbour)
    fish = wanted(season, season.captains[seat], harbour)
    if not fish:
        raise Refusal(
            "MB-12", N_("%(space)s demands none of the fish in your hold."), space=Term(SPACES[harbour].name)
        )
    return facts.HoldUnloaded(seat, harbour, fish)


def _place_token(season: Season, seat: int, move: Json) -> Fact:
    markets = season.captains[seat].markets
    if move["market"] in markets:
        raise Refusal("MB-15", N_("That market has a token already."))
    if move["value"] in markets.values():
        raise Refusal("MB-15", N_("You have played that token already."))
    return facts.TokenPlaced(seat, move["market"], move["value"])


def _pay_tax(season: Season, seat: int, move: Json) -> Fact:
    captain = season.captains[seat]
    if captain.tax_paid:
        raise Refusal("MB-16", N_("You have played the safe already."))
    payment = (tuple(move["hold"]), tuple(move["warehouse"]))
    if payment not in tax_payments(captain):
        # One message for every cause: a disputed refusal must not tell what the warehouse holds.
        raise Refusal(
            "MB-16",
            N_(
                "The tax is two of your fish or two of your amber. A captain who has neither "
                "plays the safe last, and gives up every fish and amber."
            ),
        )
    return facts.TaxPaid(seat, *payment)


def _must_be_harbour(rule: str, space: str) -> None:
    if space not in HARBOURS:
        raise Refusal(rule, N_("%(space)s is not a harbour."), space=Term(SPACES[space].name))


def _must_have_cutter(rule: str, season: Season, seat: int, space: str) -> None:
    if space not in season.captains[seat].cutters:
        raise Refusal(rule, N_("You have no cutter at %(space)s."), space=Term(SPACES[space].name))


def _must_be_free(season: Season, seat: int, space: str) -> None:
    if space in season.captains[seat].cutters:
        raise Refusal("MB-9", N_("You have a cutter at %(space)s already."), space=Term(SPACES[space].name))


_MOVES: dict[str, tuple[Phase, Callable[[Season, int, Json], Fact]]] = {
    "choose_harbour": ("harbour", _choose_harbour),
    "launch": ("launch", _launch),
    "sail": ("actions", _sail),
    "fish": ("actions", _fish),
    "unload": ("actions", _unload),
    "end_turn": ("actions", lambda season, seat, move: facts.TurnEndedEarly(seat)),
    "place_token": ("company", _place_token),
    "pay_tax": ("company", _pay_tax),
}
