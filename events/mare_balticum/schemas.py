"""The shapes of moves and options."""

from marshmallow import fields, validate

from events.fields import Moves, Switch, TableOptions, one_of, whole_number
from events.mare_balticum.chart import GOODS, SPACES, SPECIES, TOKEN_VALUES


class MareBalticumOptions(TableOptions):
    shifting_demand = Switch(load_default=False)
    contracts = Switch(load_default=False)


_ALL_TILES = validate.Length(max=sum(GOODS.values()))

MOVES = Moves(
    {
        "choose_harbour": {"harbour": one_of(SPACES)},
        "launch": {"to": one_of(SPACES)},
        "sail": {"from": one_of(SPACES), "to": one_of(SPACES)},
        "fish": {"space": one_of(SPACES), "tile": one_of(GOODS), "discard": one_of(SPECIES, allow_none=True)},
        "unload": {"harbour": one_of(SPACES)},
        "end_turn": {},
        "place_token": {"market": one_of(SPECIES), "value": whole_number(most=max(TOKEN_VALUES))},
        "pay_tax": {
            "hold": fields.List(one_of(SPECIES), validate=_ALL_TILES),
            "warehouse": fields.List(one_of(GOODS), validate=_ALL_TILES),
        },
    }
)
