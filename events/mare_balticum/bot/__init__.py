"""How bots play Mare Balticum."""

from events.mare_balticum.bot import evaluation, instinct, lookahead, memory


class Skipper:
    blind_spot = 0.4
    putting_off = frozenset[str]()
    instinct_needs_log = False
    imagine = staticmethod(memory.imagine)
    instinct = staticmethod(instinct.instinct)
    shortlist = staticmethod(lookahead.shortlist)
    far_enough = staticmethod(lookahead.far_enough)
    evaluate = staticmethod(evaluation.evaluate)
    standing = staticmethod(evaluation.standing)
