"""The parties, maps and requests that are measured."""

from random import Random

from benchmarks.calls import graphql, rest
from hexmarch.maps.bundled import bundled_map

FORAGE = {"foragers": ["ana", "bo", "m3"]}
HIT_POINTS = 40
START, TOWN = {"col": 1, "row": 2}, {"col": 8, "row": 8}
KEY_SLOT = "K" * 36
"""Where wrk writes a new idempotency key, as long as a UUID, into each request."""
_GZIP = {"Accept-Encoding": "gzip, deflate, br"}

_SESSION = (
    "id version day period weather supplies { personDays } pendingEvent { name } members { id conditions }"
)
SESSION_QUERY = f"query($id: ID!) {{ session(id: $id) {{ {_SESSION} }} }}"
MAP_QUERY = "query($id: ID!) { session(id: $id) { map { hexes { col row terrain name territory } } } }"
FORAGE_QUERY = (
    f"mutation($input: ForageInput!) {{ forage(input: $input) {{ session {{ {_SESSION} }}"
    " rulings { kind text check { dc total success } } userErrors { message } } }"
)


def party(size=5):
    ids = ["ana", "bo", *(f"m{number}" for number in range(3, size + 1))]
    return [{"id": id_, "level": 5, "survival": 8, "maxHitPoints": HIT_POINTS} for id_ in ids]


def square_map(side, name="The Marches"):
    """Open country with one town, and a road along the second row."""
    dice = Random(side)
    hexes = {
        (col, row): {"col": col, "row": row, "terrain": dice.choice(["grassland", "forest", "hills"])}
        | {"name": f"Place {col}.{row}" if dice.random() < 0.05 else None, "territory": "marches"}
        for col in range(1, side + 1)
        for row in range(1, side + 1)
    }
    hexes[START["col"], START["row"]]["terrain"] = "forest"
    hexes[TOWN["col"], TOWN["row"]] |= {"name": "Ashby", "settlement": {"kind": "TOWN"}}
    return {
        "name": name,
        "hexes": list(hexes.values()),
        "ways": [{"kind": "ROAD", "hexes": [{"col": col, "row": 2} for col in range(1, side + 1)]}],
        "territories": [{"key": "marches", "name": "The Marches", "dangerLevel": 2}],
    }


def hex_key(side):
    """A file for `importMap`."""
    rows = (f"{each['col']},{each['row']},{each['terrain']}" for each in square_map(side)["hexes"])
    return "\n".join(["col,row,terrain", *rows])


def setup(seed, map_=None, **more):
    """A SPAGS party in a forest, where every period has its Event roll. On the bundled map if none is given."""
    wild = next(each for each in bundled_map().hexes if each.terrain == "forest" and not each.settlement)
    place = {"map": map_, "start": START} if map_ else {"start": {"col": wild.col, "row": wild.row}}
    return {"ruleset": "spags", "members": party(), "seed": str(seed), **place, **more}


def graphql_forage(game, *, like_a_client=False):
    """A real client gives an idempotency key, and accepts gzip."""
    key = {"idempotencyKey": KEY_SLOT} if like_a_client else {}
    call = graphql(FORAGE_QUERY, {"input": {"sessionId": game.id, **FORAGE, **key}}, game.player.token)
    return call._replace(headers=call.headers | _GZIP) if like_a_client else call


def rest_forage(game, *, like_a_client=False):
    call = rest("forage", FORAGE, game.id, game.player.token)
    return (
        call._replace(headers=call.headers | _GZIP | {"Idempotency-Key": KEY_SLOT}) if like_a_client else call
    )


def session_read(game):
    return graphql(SESSION_QUERY, {"id": game.id}, game.token)


def map_read(game):
    return graphql(MAP_QUERY, {"id": game.id}, game.token)


def chores(game):
    """What the GM does to keep a game playable, by the names that replies.lua gives."""
    cure = {"hitPoints": HIT_POINTS, "nonlethal": 0, "abilityDamage": [], "diseases": []}
    return {"resolve": rest("resolveEvent", {"outcome": "Driven off."}, game.id, game.token)} | {
        str(number): rest("changeMember", {"member": member["id"], "changes": cure}, game.id, game.token)
        for number, member in enumerate(party(), 1)
    }
