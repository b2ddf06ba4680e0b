"""How bots play Mare Balticum."""

from events.mare_balticum.bot import evaluation, instinct, memory


class Skipper:
    imagine = staticmethod(memory.imagine)
    instinct = staticmethod(instinct.instinct)
    standing = staticmethod(evaluation.standing)
