"""A game of each size, and an input for every operation that fits it."""

from contextlib import contextmanager
from typing import NamedTuple

from benchmarks.games import START, TOWN, hex_key, party, setup, square_map
from hexmarch.models import fields_of
from hexmarch.sessions.operation import Kind


class Size(NamedTuple):
    members: int
    side: int
    path: int
    journal: int


_HIDE_A_SITE = "editMap", {"changeHexes": [{"hexes": [START], "sites": [{"name": "Crypt", "hidden": True}]}]}
_MULE = {"id": "bess", "kind": "mule"}
_NEEDED_FIRST = {
    "mapArea": ("search", {}),
    "addParty": ("setParty", {"members": ["ana"]}),
    "removeAssets": ("setAsset", _MULE),
    "leaveAssets": ("setAsset", _MULE),
    "takeAssets": ("setAsset", _MULE | {"hex": START}),
    "revealSite": _HIDE_A_SITE,
    "clearSite": _HIDE_A_SITE,
    "rollTable": ("setTables", {"tables": [{"key": "omens", "rows": [{"text": "A comet"}]}]}),
}
"""The one action that each of these operations must come after."""


USUAL, TENFOLD = Size(5, 32, 10, 100), Size(50, 101, 100, 1_000)


class Case:
    def __init__(self, caller, ruleset, size):
        self.caller, self.ruleset, self.size = caller, ruleset, size
        self.setup = setup(0, square_map(size.side), ruleset=ruleset, members=party(size.members), fog=True)
        if ruleset == "pf2e":  # So that a day has time to reconnoiter the forest and then map it.
            self.setup["members"] = [member | {"speed": 60} for member in self.setup["members"]]
        self.game = game = caller.new_game(self.setup)
        cells = [{"col": each["col"], "row": each["row"]} for each in self.setup["map"]["hexes"]]
        # Players know all but the southern edge.
        game.reveal(hexes=[cell for cell in cells if cell["row"] < size.side - 1])
        for number in range(size.journal - 2):
            game.writeNote(text=f"Note {number}: the ferryman is a spy.", secret=number % 2 == 0)
        self.inputs = self._inputs()

    def _inputs(self):
        """Where an operation's input can grow, or its own example does not fit this game."""
        size, spags = self.size, self.ruleset == "spags"
        ids = [member["id"] for member in self.setup["members"]]
        path = [{**START, "col": START["col"] + step} for step in range(1, size.path + 1)]
        edge = [{**step, "row": size.side} for step in path]
        to, page = {"col": path[-1]["col"], "row": size.side // 2}, {"after": 0, "limit": size.journal // 2}
        weather = self.game.session()["weather"]
        return {
            "createSession": self.setup,
            "importSession": {"file": self.game.export()},
            "importMap": {"text": hex_key(size.side)},
            "previewMap": {"map": self.setup["map"], "maxCol": 64, "maxRow": 64},
            "addKey": {"map": self.setup["map"], "hexKey": {"text": hex_key(size.side)}},
            "importKey": {"hexKey": {"text": f"Hex,Notes\n{START['col']}.{START['row']},Wolves.\n"}},
            "importTables": {"text": "".join(f"{at}. 2d6 wolves\n" for at in range(1, size.side))},
            "revealSite": {"site": "Crypt", "hex": START},
            "clearSite": {"site": "Crypt", "hex": START},
            "journal": page,
            "travelLog": page,
            "map": {"maxCol": size.side},
            "route": {"to": to},
            "forecast": {"to": path[-1], "runs": 10},
            "travel": {"path": path},
            "forage": {"foragers": ids, "rolls": []},
            "search": {"searchers": ids},
            "resolveEvent": {"damage": [{"member": id_, "lethal": 1} for id_ in ids]},
            "setWeather": {"weather": self.game.rules()["weathers"][-1]},
            "planWeather": {"days": [{"day": day, "weather": weather} for day in range(2, size.members + 2)]},
            "comingWeather": {"days": size.members},
            "syncMembers": {"members": [{"id": id_, "level": 19} for id_ in ids]},
            "batch": {"actions": [{"name": "writeNote", "input": {"text": id_}} for id_ in ids]},
            "setOptions": {"realDice": True},
            "editMap": {"hexes": [{**step, "terrain": "swamp"} for step in path]},
            "reveal": {"hexes": edge},
            "hide": {"hexes": path},
            "pathPeriods": {"steps": ["forest"] * size.path},
            "fullSupply": {"survival": [3] * size.members},
            "navigationDc": {} if spags else {"weather": weather},
            "toFoundry": {"hexes": path},
            "toOwlbear": {"hexes": path},
            "fromFoundry": {"offsets": [{"i": 9, "j": step["col"]} for step in path]},
            "fromOwlbear": {"positions": [{"x": 130 * step["col"], "y": 975} for step in path]},
        }

    def fields(self, operation):
        ruleset = {"ruleset": self.ruleset} if "ruleset" in fields_of(operation.input) else {}
        return {**operation.example, **ruleset, **self.inputs.get(operation.name, {})}

    @contextmanager
    def ready_for(self, operation):
        """Sets the game up for the operation, and then takes that back."""
        game, steps = self.game, 0
        if operation.name == "addMember":
            game.removeMember(member="bo")
            steps = 1
        if operation.name in ("mergeParty", "disbandParty", "shareMaps", "stopSharingMaps"):
            self.inputs["mergeParty"] = self.inputs["disbandParty"] = {
                "party": game.splitParty(members=["bo"])["newSession"]["id"]
            }
            self.inputs["shareMaps"], steps = {"always": True}, 1
        if operation.name == "stopSharingMaps":
            game.shareMaps(always=True)
            steps += 1
        if operation.name == "cancelHappening":
            game.scheduleHappening(name=operation.example["happening"], day=30)
            steps = 1
        if first := _NEEDED_FIRST.get(operation.name):
            getattr(game, first[0])(**first[1])
            steps = 1
        if operation.name == "carouse":
            game.setPosition(position=TOWN)
            steps = 1
        if operation.name in ("giveRolls", "cancelPending"):
            game.setOptions(realDice=True)
            steps = 1
        while operation.name == "resolveEvent" and not game.session()["pendingEvent"]:
            game.wait()
            steps += 1
        try:
            yield
        finally:
            for _ in range(steps):
                game.undo()

    @contextmanager
    def once(self, operation):
        """The game for one call, which is left as it was found if the call succeeds."""
        game, name = self.game, operation.name
        if name in ("deleteSession", "replaceToken", "syncMembers", "planWeather"):
            yield self.caller.new_game(self.setup)
            return
        if name in ("addSeat", "changeSeat", "replaceSeatToken", "revokeSeat"):
            game = self.caller.new_game(self.setup)  # Undo leaves seats alone.
            game.addSeat(name="Kim")
            yield game
            return
        if name in ("giveRolls", "cancelPending"):
            game.forage(foragers=["ana"])
        if name == "redo":
            game.undo()
        version = game.session()["version"]
        yield game
        if operation.kind is Kind.CHANGE and game.session()["version"] == version:
            raise SystemExit(f"{name} changed nothing in {self.ruleset}: give it another input.")
        if name == "cancelPending":
            game.undo()
        if name == "undo":
            game.redo()
        elif operation.kind is Kind.CHANGE and name != "redo":
            game.undo()
