"""Small random games, and what can be done in them by trying every step for real."""

from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from itertools import count
from random import Random

from hexmarch.engine.gm.overrides import SetWeather
from hexmarch.engine.referee import decide
from hexmarch.maps.grid import GRIDS, Layout
from hexmarch.refusals import Code, Refusal
from support.table import ANA, Table, action_in, hexes, sketch, way


def small_random_map(dice, size=5, symbols=(".", ".", ".", "f", "f", "h", "^", "^", "~", ".=", ".T")):
    layout = dice.choice(list(Layout))
    cells = [(col, row) for col in range(1, size + 1) for row in range(1, size + 1)]

    def random_line():
        line = [dice.choice(cells)]
        for _ in range(dice.randint(3, 2 * size)):
            if onward := [cell for cell in GRIDS[layout].neighbours(line[-1]) if cell not in line]:
                line.append(dice.choice(onward))
        return line

    rows = [[dice.choice(symbols) for _ in range(size)] for _ in range(size)]
    rows[size // 2][size // 2] = "."
    return sketch(
        "\n".join(" ".join(row) for row in rows),
        ways=[way(dice.choice(["ROAD", "ROAD", "TRAIL"]), *random_line()) for _ in range(dice.randint(1, 5))],
        rivers=[random_line() for _ in range(dice.randint(0, 4))],
        layout=layout,
    )


def odd_movement(dice):
    def rates():
        return {going: dice.randint(1, 5) for going in ("easy", "regular", "difficult")}

    switches = {name: {"on": dice.random() < 0.6} for name in ("harder", "descent", "turningBack")}
    toils = {name: {"periods": dice.randint(0, 2)} for name in ("portage", "climb")}
    return {"movement": {"rates": rates(), "stride": rates(), **switches, **toils}}


def spags_table(seed, size=5):
    """Somewhere in the middle of a journey, and for every third seed under odd house rules."""
    dice = Random(seed)
    table = Table(
        small_random_map(dice, size),
        start=(size // 2 + 1,) * 2,
        members=[ANA | {"wildernessStride": dice.random() < 0.4}],
        house_rules=odd_movement(dice) if seed % 3 == 0 else None,
    )
    wander(table, dice, go_on)
    return table


def reaches_table(seed, size=5):
    """Likewise, in any weather, with a harsh strip. Returns the party's orders too."""
    dice = Random(seed)
    orders = {
        "method": dice.choice(["walking", "walking", "mounted", "sailing"]),
        "push": dice.random() < 0.3,
    }
    drawn = small_random_map(
        dice, size, ".~~" if orders["method"] == "sailing" else (".", ".", "f", "^", "~", ".T")
    )
    drawn["territories"] = [{"key": "harsh", "name": "Harsh", "harshInStorms": ["SUMMER"], "dangerLevel": 4}]
    for hex_ in drawn["hexes"][:: dice.randint(3, 7)]:
        hex_["territory"] = "harsh"
    table = Table(drawn, ruleset="western_reaches", start=(size // 2 + 1,) * 2, fog=False)
    wander(table, dice, partial(go_on, **orders))
    table.do(SetWeather, weather=dice.choice(["fair", "stormy"]))
    return table, orders


def fifth_table(seed, size=5):
    """Likewise, and often with headway into a hex."""
    dice = Random(seed)
    orders = {"pace": dice.choice(["slow", "normal", "fast"])}
    house_rules = {"travel": {"hex": {"miles": dice.choice([5, 6, 6, 7])}}}
    drawn = small_random_map(dice, size)
    table = Table(drawn, ruleset="srd5", start=(size // 2 + 1,) * 2, house_rules=house_rules)
    wander(table, dice, partial(go_on, **orders))
    with suppress(Refusal):
        table.travel(dice.choice(table.game.world.grid.neighbours(table.party.position)), **orders)
    if table.party.headway:
        table.do("camp")
    return table, orders


def hexploration_table(seed, size=5):
    """Likewise, and often with a step part-paid."""
    dice = Random(seed)
    members = [ANA | {"speed": dice.choice([10, 25, 30, 45, 60])}]
    start = (size // 2 + 1,) * 2
    table = Table(small_random_map(dice, size), ruleset="pf2e", start=start, members=members, fog=False)
    wander(table, dice, go_on)
    with suppress(Refusal):
        table.travel(dice.choice(table.game.world.grid.neighbours(table.party.position)))
    if not table.status.movement_left:
        table.do("camp")
    return table, {}


def any_table(ruleset, seed, size=5):
    if ruleset == "pf2e":
        return hexploration_table(seed, size)
    if ruleset == "srd5":
        return fifth_table(seed, size)
    return (spags_table(seed, size), {}) if ruleset == "spags" else reaches_table(seed, size)


def wander(table, dice, step):
    for _ in range(dice.randint(0, 4)):
        cell = dice.choice(table.game.world.grid.neighbours(table.party.position))
        table.game = step(table.game, cell) or table.game


def go_on(game, cell, **orders):
    """The game after one step, through any stop on the way, or None if the step is refused."""
    camped = False
    while game.party.position != cell:
        try:
            game = decide(game, action_in(game, "travel", path=hexes(cell), **orders)).game
            camped = False
        except Refusal as refusal:
            if camped or refusal.code is not Code.NOT_ENOUGH_MOVEMENT:
                return None
            game, camped = decide(game, action_in(game, "camp")).game, True
    return game


def clock(game):
    """Rises as travel uses time, in any system."""
    party = game.party
    return party.day, party.period, party.movement.spent if hasattr(party, "movement") else party.spent


def earliest(game, **orders):
    """The soonest game in which the party is at each hex. Only a game the same in all but the hour is passed over."""
    order, best, seen = count(), {}, set()
    waiting = [(clock(game), next(order), game)]
    while waiting:
        *_, game = heappop(waiting)
        party = game.party
        likeness = (party.position, getattr(party, "movement", None) or party.spent)
        if hasattr(party, "headway"):  # No hour is ever wasted, so the hour of the day changes nothing.
            likeness = party.position
        if likeness not in seen:
            seen.add(likeness)
            best.setdefault(party.position, game)
            for cell in game.world.grid.neighbours(party.position):
                if later := go_on(game, cell, **orders):
                    heappush(waiting, (clock(later), next(order), later))
    return best
