"""Words that may be part of a name without pointing to anyone."""

import re
from functools import cache

from babel.messages.pofile import read_po

from viewer.render.language import CATALOGUES

_JOINING = """
    the of and or an in on at to for with from by my is it as not no mr mrs ms dr jr sr st sir
    den det de en et og af på til fra med min er ikke hr fru
    van von der du da di del la le el al bin ibn
"""
_ALSO_NAMES = """
    will may mark bill rob pat sue art guy ray don max nick jack frank grant chase hunter drew miles penny
    rose hope joy grace faith dawn april june sky rich lucky young long little big old great good bad
    red green black white brown grey gray blue king queen captain sheriff fisher cook gold amber
    do go he hi me so us we was has his yes
    bo per hans dag sten stig bjørn ulf lise mark tom kaj liv sol rask lille store gamle røde sorte konge
    du ja nu så vi
"""
JOINING = frozenset(_JOINING.split())
"""These never stand for a name on their own, however they are written."""


def is_ordinary(spelling: str) -> bool:
    """Whether it is written with small letters, and is a word in English or Danish."""
    return spelling.islower() and spelling in _vocabulary()


@cache
def _vocabulary() -> frozenset[str]:
    """Notes speak of what the pages speak of, so the pages' own words serve as a dictionary."""
    words = {*JOINING, *_ALSO_NAMES.split()}
    for path in CATALOGUES.glob("*/*.po"):
        with path.open("rb") as source:
            for message in (message for message in read_po(source) if message.id):
                words.update(re.findall(r"\w+", f"{message.id} {message.string}"))
    return frozenset(words)
