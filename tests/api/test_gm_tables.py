"""The key and the GM's tables, through a running service."""

import json

from support.clients import BY_HAND, refusal
from support.table import hexes, sketch

SECRET = {"key": "secret-woods", "use": "ENCOUNTERS", "rows": [{"text": "secret wolves", "note": "secret"}]}


def keys(game):
    return [table["key"] for table in game.tables()["tables"]]


def test_tables_are_undone_redone_and_exported_and_players_learn_nothing(api):
    gm = api.new_game()
    imported = api.look_up("importTables", text="1. A comet\n2. 2d6 crows\n", name="Omens")
    effects = gm.setTables(tables=[SECRET, *imported["tables"]])["rulings"][0]["effects"]
    assert [each["kind"] for each in effects] == ["SECRET_TABLES"]
    gm.undo()
    assert keys(gm) == []
    gm.redo()
    assert keys(gm) == ["omens", "secret-woods"]
    copy = api.look_up("importSession", file=gm.export())
    assert type(gm)(api, copy["session"]["id"], copy["gmToken"]).tables() == gm.tables()
    gm.rollTable(table="secret-woods")
    player = gm.player
    assert refusal(player.tables).code == "FORBIDDEN"
    told = json.dumps([player.journal(), player.capabilities(), player.rules(), player.session()])
    assert "secret-woods" not in told
    assert "secret wolves" not in told


def test_each_role_gets_the_hex_as_it_knows_it(api):
    drawn = sketch(". ?")
    drawn["hexes"][1] |= {"note": "Wolves.", "stop": True}
    gm = api.new_game(map=drawn, start=hexes((1, 1))[0], skip=BY_HAND)
    known = gm.player.travel(path=hexes((2, 1)))["session"]["hex"]
    assert (known["col"], known["note"], known["sites"], known["stop"]) == (2, None, [], False)
    whole = gm.session()["hex"]
    assert (whole["note"], whole["sites"][0]["hidden"], whole["stop"]) == ("Wolves.", True, True)
