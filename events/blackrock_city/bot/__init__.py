"""How bots play Blackrock City."""

from events.blackrock_city.bot import evaluation, instinct, memory


class Outlaw:
    imagine = staticmethod(memory.imagine)
    instinct = staticmethod(instinct.instinct)
    standing = staticmethod(evaluation.standing)
