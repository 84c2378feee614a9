"""Plays the pure rules on little maps drawn in text."""

from msgspec import to_builtins
from pydantic.alias_generators import to_camel

from hexmarch.engine.campaign import SUBSYSTEMS
from hexmarch.engine.dice import GivenRoll
from hexmarch.engine.new_game import new_game, setup_model
from hexmarch.engine.party import Role
from hexmarch.engine.referee import actions_of, decide
from hexmarch.models import name_of
from hexmarch.systems.registry import system_named
from hexmarch.validation import validate_values

TERRAINS = {
    ".": "grassland",
    "f": "forest",
    "j": "jungle",
    "s": "swamp",
    "h": "hills",
    "d": "desert",
    "x": "blight",
    "^": "mountain",
    "~": "water",
}
FEATURES = {
    "v": {"settlement": {"kind": "VILLAGE"}},
    "T": {"settlement": {"kind": "TOWN"}},
    "C": {"settlement": {"kind": "CITY"}},
    "o": {"oasis": {"days": 2}},
    "=": {"crossing": "FORD"},
    "?": {"sites": [{"name": "the Hidden Barrow", "hidden": True}]},
}
EVERYTHING = tuple(part for part in SUBSYSTEMS.enum if part != "HEALTH")
"""For `runs`: no part of the rules is run by hand."""
ANA = {"id": "ana", "name": "Ana", "survival": 6}
BO = {"id": "bo", "name": "Bo", "survival": 3}


def swift(ruleset, *members):
    """In Pathfinder 2e a party of the usual speed crosses one hex a day, where the others cross several."""
    return [each | {"speed": 60} if ruleset == "pf2e" else each for each in members or (ANA, BO)]


def hexes(*cells):
    return [{"col": col, "row": row} for col, row in cells]


def way(kind, *cells):
    return {"kind": kind, "hexes": hexes(*cells)}


def east(first, last, row=1):
    """The cells of a row from one column to another. Neighbours in a row touch in every layout."""
    return [(col, row) for col in range(first, last + 1)]


def sketch(drawing, *, ways=(), rivers=(), layout="EVEN_Q", territory=None):
    """A map from rows of symbols, counted from 1,1. A feature's symbol may follow a terrain's; `_` is a gap."""
    drawn = []
    for row, line in enumerate(drawing.strip().splitlines(), start=1):
        for col, symbols in enumerate(line.split(), start=1):
            if symbols != "_":
                hex_ = {"col": col, "row": row, "terrain": TERRAINS.get(symbols[0], "grassland")}
                for symbol in symbols:
                    hex_ |= FEATURES.get(symbol, {})
                drawn.append(hex_ | ({"territory": "here"} if territory is not None else {}))
    return {
        "layout": layout,
        "hexes": drawn,
        "ways": list(ways),
        "rivers": [{"hexes": hexes(*river)} for river in rivers],
        "territories": [] if territory is None else [{"key": "here", "name": "Here", **territory}],
    }


def build(model, /, **fields):
    """Checks the fields as a request's would be. At any depth they may be models, or dicts with Python's names."""
    return validate_values(model, _camel(to_builtins(fields)))


def _camel(value):
    if isinstance(value, dict):
        return {
            to_camel(key) if "_" in key else key: each if key == "house_rules" else _camel(each)
            for key, each in value.items()
        }
    return [_camel(each) for each in value] if isinstance(value, list | tuple) else value


def action_in(game, action, /, **fields):
    """The game's own system's action. `action` is its name, or any system's model of it."""
    return build(actions_of(game.system)[action if isinstance(action, str) else name_of(action)], **fields)


def die(purpose, *faces, member=None):
    return GivenRoll(purpose=purpose, member=member, faces=faces)


def of_kind(rulings, kind):
    return [ruling for ruling in rulings if ruling.kind == kind]


def without_effects(rulings, *kinds):
    """A STATUS effect, for one, says how a request leaves the session, so it depends on how play is cut up."""
    return [each.replace(effects=tuple(e for e in each.effects if e.kind not in kinds)) for each in rulings]


class Table:
    """A game in progress. Everything is run by hand but health and what `runs` names."""

    def __init__(
        self, on=None, *, runs=(), ruleset="spags", members=(ANA,), start=None, seed="test", **setup
    ):
        start = start or (on and (1, 1))
        system = system_named(ruleset)
        setup = build(
            setup_model(system),
            ruleset=ruleset,
            map=sketch(on) if isinstance(on, str) else on,
            members=members,
            start=hexes(start)[0] if start else None,
            skip=[part for part in EVERYTHING if part not in runs],
            **setup,
        )
        turn = new_game(system, setup, seed)
        self.game, self.rulings = turn.game, list(turn.rulings)

    @property
    def party(self):
        return self.game.party

    @property
    def time(self):
        return self.party.day, self.party.period

    @property
    def status(self):
        return self.game.system.status(self.game)

    def member(self, member_id="ana"):
        return self.party.member(member_id, "member")

    def do(self, action, role=Role.GM, **fields):
        turn = decide(self.game, action_in(self.game, action, **fields), role)
        self.game = turn.game
        self.rulings += turn.rulings
        return turn

    def travel(self, *cells, **fields):
        return self.do("travel", path=hexes(*cells), **fields)

    def walk(self, *cells):
        """Travels the whole path through any stops; returns the period of each step, counted from the first dawn."""
        before = len(self.rulings)
        while cells:
            cells = self.travel(*cells).path
        a_day = self.game.rules.periods_a_day
        return [(move.day - 1) * a_day + move.period for move in of_kind(self.rulings[before:], "MOVE")]
