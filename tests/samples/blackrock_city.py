"""The Blackrock City sample: how it is played, with one staged late bid, and what its notes teach."""

from contextlib import suppress

from events.blackrock_city.towns import TOWNS
from events.errors import StalePrompt
from events.people.caller import Caller
from events.people.disputes import rule
from service.audit import disputes
from service.play import commands, people
from tests.samples.stage import HOST, NAMES, Stage, counted, listed, near

SEED = 2
LATE_MS, CLAIMED_EARLY_MS = 412, 90


def play_game(ctx):
    stage = Stage(ctx, "blackrock-city", ("strong",) * 3, SEED)
    while not stage.table.has_ended:
        seat, move = stage.choice()
        if stage.table.state.round >= 6 and move["type"] == "bid" and not stage.table.expiries:
            bid_too_late(stage, seat, move)
        else:
            stage.move(seat, move)
    assert stage.table.expiries, "this seed's game has no bid to be late"
    return stage


def bid_too_late(stage, seat, bid):
    ctx, name, player = stage.ctx, NAMES[seat], stage.stored.roster.players[seat].id
    stage.move((seat + 1) % len(NAMES), {"type": "hourglass"})
    deadline, prompt, bidder = stage.table.hourglass_deadline, stage.table.prompt(seat), Caller.holding(name)
    stage.now = deadline + 14
    commands.apply_deadlines(ctx, stage.id)
    stage.now = deadline + LATE_MS
    with suppress(StalePrompt):
        commands.make_move(
            ctx, stage.id, bidder, commands.Attempt(player, bid, prompt, clicked=deadline - CLAIMED_EARLY_MS)
        )
    [expiry] = stage.table.expiries
    stage.wait(20_000)
    reason = "I sent my bid while there was still sand in the glass, and I lost a bandit all the same."
    case = disputes.dispute(ctx, stage.id, bidder, player, expiry, reason)
    assert case.refusals
    stage.wait(45_000)
    ruling = (
        f"The bid reached the server {LATE_MS} ms after the deadline. The time of the click is only the "
        "bidder's word, so the expiry stands. (Staged for this sample, and model-written.)"
    )
    people.act(ctx, stage.id, HOST, rule, case.dispute.id, "rejected", ruling)


def town(ring, position):
    return TOWNS[ring.towns[position]].name


def ride(ring, origin, to):
    ends = ring.towns[origin], ring.towns[to]
    return {"rings": [ends[1]]} if origin == to else {"arrows": [ends]}


def gold_in(step):
    return (step.fact("TownRobbed") or {"gold": 0})["gold"]


def the_deal(steps):
    ring = steps[0].after
    gold = {position: TOWNS[ring.towns[position]].front.gold for position in range(1, 8)}
    best = max(gold, key=gold.get)
    text = (
        "Read the ring before you bid. The winner's leader rides the gap between the highest and the lowest "
        f"bid. {town(ring, best)}, with {gold[best]} gold, lies {counted(best, 'town')} ahead, so it takes a "
        f"gap of exactly {best}.\nA gang has only eight bandits, and each can be bid twice: once healthy, "
        "once wounded, unless a town heals it."
    )
    yield 0, steps[0], {"text": text, **ride(ring, 0, best)}


def postponing(steps):
    for step in steps:
        if step.fact("GangPostponed") and step.after.active != step.first.seat:
            text = (
                f"{step.name} postpones. Whoever bids last knows the other numbers, and so knows where the "
                "leader will stop. The price: when the turn comes back, it must bid, and may not pass."
            )
            yield near(steps, step, 0.2), step, {"text": text, "mark": "!?"}


def the_gap(steps):
    for step in steps:
        rode = step.fact("LeaderRode")
        if rode and rode["lowest"] and gold_in(step):
            gap = rode["highest"] - rode["lowest"]
            text = (
                f"The highest bid is {rode['highest']} and the lowest {rode['lowest']}, so the leader of "
                f"{NAMES[rode['gang']]} rides {counted(gap, 'town')}, to {town(step.after, rode['to'])}, and "
                f"takes {gold_in(step)} gold. The highest bid decides who rides; the lowest has as much say "
                "in where."
            )
            yield 0, step, {"text": text, **ride(step.after, rode["origin"], rode["to"])}


def size_of(bandits):
    return sum(number for kind, number in bandits.items() if kind != "type")


def the_last_word(steps):
    """A last bid that wins the round, and is larger than it had to be for that."""
    for step in steps:
        rode, bid, seat = step.fact("LeaderRode"), step.fact("BidMade"), step.first.seat
        if not (rode and bid and rode["lowest"]) or rode["gang"] != seat:
            continue
        size, enough = size_of(bid["bandits"]), max(step.before.bids) + 1
        cheaper = [step.instead(move) for move in step.earlier.table.legal(seat) if size_of(move) == enough]
        other = max(cheaper, key=gold_in, default=None)
        if size > enough and other and gold_in(other) < gold_in(step):
            there = other.fact("LeaderRode")["to"]
            text = (
                f"{step.name} has the last word. A bid of {enough} would win the round, but stop in "
                f"{town(step.after, there)} (ringed) for {gold_in(other) or 'no'} gold. It bids {size}, "
                f"rides on to {town(step.after, rode['to'])}, and takes {gold_in(step)}. Pick the town "
                "first, and then the number."
            )
            marks = ride(step.after, rode["origin"], rode["to"]) | {"rings": [step.after.towns[there]]}
            yield gold_in(step) - gold_in(other), step, {"text": text, "mark": "!", **marks}


def the_sheriff_hits(steps):
    for step in steps:
        hit, rode = step.fact("GangHit"), step.fact("SheriffRode")
        if hit and hit["cause"] == "sheriff" and hit["bandit"] and hit["gang"] != step.first.seat:
            text = (
                f"The bid has {counted(rode['steps'], 'uncrossed bandit')}, so the sheriff rides just that "
                f"far, to {town(step.after, rode['to'])}, where the leader of {NAMES[hit['gang']]} stood. "
                f"One of that gang's bandits {'is wounded' if 'healthy' in hit['bandit'] else 'dies'}. "
                "Count the towns from the sheriff to the leader before every bid."
            )
            yield (
                near(steps, step, 0.55),
                step,
                {"text": text, "mark": "!", **ride(step.after, step.before.sheriff, rode["to"])},
            )


def crossed_bandits(steps):
    for step in steps:
        bid, rode = step.fact("BidMade"), step.fact("SheriffRode")
        if bid and rode and 0 < rode["steps"] < (size := size_of(bid["bandits"])):
            text = (
                f"{step.name} bids {size}, but the sheriff rides only {rode['steps']}: crossed bandits count "
                "for the bid and not for him. That is how a gang picks its number and his stop separately."
            )
            yield (
                (not step.fact("LeaderRode"), near(steps, step, 0.7)),
                step,
                {"text": text, **ride(step.after, step.before.sheriff, rode["to"])},
            )


def cheap_silver(steps):
    for step in steps:
        silver = step.fact("SilverTaken")
        if silver and (bid := step.before.gangs[silver["gang"]].bid or step.fact("BidMade")):
            size = size_of(bid["bandits"]) if isinstance(bid, dict) else bid.number
            text = (
                f"Second place pays too: {NAMES[silver['gang']]} takes a silver from the stagecoach for a "
                f"bid of {size}. At the end, a silver counts as much as a gold, except in a tie."
            )
            yield (-size, near(steps, step, 0.85)), step, {"text": text}


def the_late_bid(steps):
    for step in steps:
        if expiry := step.fact("HourglassRanOut"):
            text = (
                f"The hourglass runs out, and {NAMES[expiry['gang']]} loses a bandit for good. Its bid "
                f"arrives {LATE_MS} ms late, and is refused.\nThe delay was staged, to show a dispute: the "
                "audit page has the deadline, the signed refusal and the host's ruling. A click's time is a "
                "claim; only the arrival is the server's word."
            )
            yield 0, step, {"text": text, "mark": "?"}


def the_count(steps):
    gangs, [winner] = steps[-1].after.gangs, steps[-1].fact("GameEnded")["result"]["winners"]
    won = [step.fact("LeaderRode")["gang"] for step in steps if step.fact("LeaderRode")]
    purses = [f"{name} {gang.gold} + {gang.silver}" for name, gang in zip(NAMES, gangs, strict=True)]
    text = (
        f"The screens come down. Gold and silver: {listed(purses)}. {NAMES[winner]} wins, having won "
        f"{won.count(winner)} of the {len(won)} rounds with bids.\nThe totals were secret, but every robbery "
        "was in the open: a gang that keeps count always knows whom to stop."
    )
    yield 0, steps[-1], {"text": text}


LESSONS = (
    the_deal,
    postponing,
    the_gap,
    the_last_word,
    the_sheriff_hits,
    crossed_bandits,
    cheap_silver,
    the_late_bid,
    the_count,
)
