"""How bots play Blackrock City."""

from events.blackrock_city.bot import evaluation, instinct, lookahead, memory


class Outlaw:
    blind_spot = 1.0
    putting_off = frozenset({"postpone"})
    instinct_needs_log = True
    imagine = staticmethod(memory.imagine)
    instinct = staticmethod(instinct.instinct)
    shortlist = staticmethod(lookahead.shortlist)
    far_enough = staticmethod(lookahead.far_enough)
    evaluate = staticmethod(evaluation.evaluate)
    standing = staticmethod(evaluation.standing)
