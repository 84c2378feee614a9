"""Mixes real names and places into generated input, so that it gets as far as the rules."""

from itertools import product
from random import Random
from typing import Any

from hexmarch.fuzzer.calls import BY_NAME
from hexmarch.fuzzer.games import FuzzedGame, Games
from hexmarch.maps.grid import GRIDS, Layout
from hexmarch.models import JsonObject, fields_of

_MOSTLY_REFUSED = {
    *("expectedVersion", "rolls", "houseRules", "map", "start", "faces", "base64", "party", "territory"),
    *("calendar", "date", "every"),
    *("addWays", "removeWays", "addRivers", "removeRivers", "territories", "removeTerritories"),
}
_WORDS = {
    "method": ("walking", "mounted", "sailing"),
    "reason": ("major_triumph", "public_humiliation", "level_gained"),
    "disease": ("malaria", "filth_fever"),
    "happening": ("The midsummer fair",),
    "territory": ("vale", "reach"),
    "table": ("omens",),
}
_EDGES = (0, 1, -1, 2, 20, 1_000, 2**31)


def _is_alike(made: Any, generated: Any) -> bool:
    """One name can stand for two things: a game's `start` is a hex, and a calendar's is a date."""
    if isinstance(made, dict) and isinstance(generated, dict):
        return "col" not in made or "col" in generated
    return isinstance(made, list) or not isinstance(generated, list | dict)


class ValidInputs:
    def __init__(self, games: Games, game: FuzzedGame, dice: Random) -> None:
        self._games, self._session, self._dice = games, game.session, dice
        self._seats = list(game.seat_tokens) or ["seat-1"]
        self._ruleset, self._other_party = game.session["ruleset"], game.other_party

    def example(self, operation: str) -> JsonObject:
        """The input that the contract gives as its example."""
        given = dict(BY_NAME[operation].example)
        if operation == "importSession":
            return {"file": self._games.export(self._ruleset)}
        if "party" in given:
            return {"party": self._other_party}
        if upload := BY_NAME[operation].upload:
            return given | {"text": upload.example}
        return given

    def accepted_before(self, operation: str, generated: JsonObject) -> JsonObject:
        """What has already succeeded in this game's system, if anything has."""
        known = self._games.accepted.get(operation, {}).get(self._ruleset)
        return self.mix(operation, generated) if known is None else known

    def mix(self, operation: str, generated: JsonObject) -> JsonObject:
        mixed = self._mixed(operation, generated)
        if operation == "createSession" and mixed.get("seed") is None:
            # The service would choose a seed, and the run could not be repeated.
            return mixed | {"seed": str(self._dice.random())}
        return mixed

    def _mixed(self, operation: str, generated: JsonObject) -> JsonObject:
        """One input in ten stays as it is. Others get real values, and some of those start from the example."""
        if (draw := self._dice.random()) < 0.1:
            return generated
        fields = fields_of(BY_NAME[operation].input).values()
        required = {field.alias for field in fields if field.required}
        start = self.example(operation) if draw < 0.5 else {}
        kept = {
            name: self._real(name, value)
            for name, value in (start | generated).items()
            if self._dice.random() < (0.25 if name in _MOSTLY_REFUSED or start else 0.7)
            or name in required - set(start)
        }
        mixed = start | kept
        if operation in ("travel", "forecast") and self._dice.random() < 0.9:
            # The schema cannot say that exactly one of these is wanted.
            wanted = self._dice.choice(["path", "to"])
            mixed = {name: value for name, value in mixed.items() if name not in ("path", "to")}
            mixed[wanted] = self._maker(wanted)()
        if operation == "giveRolls" and self._session["pending"] and self._dice.random() < 0.7:
            mixed["rolls"] = [self._roll(self._dice.choice(self._session["pending"]["neededRolls"]))]
        if operation in ("addSeat", "changeSeat") and self._dice.random() < 0.8:
            mixed["members"] = self._maker("foragers")()[1:]
        return mixed

    def _roll(self, needed: JsonObject) -> JsonObject:
        face, number = self._dice.randint(1, 20), self._dice.randint(-5, 30)
        given: Any = self._dice.choice(
            [{"total": number}, {"faces": [face], "bonus": number}, {"faces": [face], "total": number}]
        )
        return {"purpose": needed["purpose"], "member": needed["member"], **given}

    def _real(self, name: str, value: Any) -> Any:
        if name in _WORDS and isinstance(value, str):
            return self._dice.choice(_WORDS[name])
        is_new_member = name == "member" and isinstance(value, dict)
        if value is not None and not is_new_member and (maker := self._maker(name)):
            made = maker()
            if _is_alike(made, value):
                return made
        if isinstance(value, dict):
            real = {key: self._real(key, each) for key, each in value.items() if self._keeps(key)}
            return real | self._hex() if {"col", "row"} <= set(real) else real
        if isinstance(value, list):
            return [self._real("item", each) for each in value[:3]]
        if type(value) in (int, float) and self._dice.random() < 0.9:
            return 1 + int(value) % 6
        return "word" if value == "" else value

    def _keeps(self, name: str) -> bool:
        return name not in ("territory", "hitPoints") or self._dice.random() < 0.25

    def _maker(self, name: str) -> Any:
        """A function that makes a real value for the field of this name, or None."""
        dice, rules = self._dice, self._games.rulebook(self._ruleset)
        members = [member["id"] for member in self._session["members"]] or ["nobody"]
        makers = {
            ("ruleset",): lambda: self._ruleset,
            ("expectedVersion",): lambda: self._session["version"],
            ("member", "navigator"): lambda: dice.choice(members),
            ("foragers", "searchers"): lambda: dice.sample(members, dice.randint(1, len(members))),
            ("terrain", "defaultTerrain"): lambda: dice.choice(rules["terrains"]),
            ("party",): lambda: self._other_party,
            ("parties",): lambda: [self._other_party],
            ("seat",): lambda: dice.choice(self._seats),
            ("actions",): lambda: [
                {"name": name, "input": self.example(name)}
                for name in dice.choices(["travel", "camp", "wait", "setSupplies", "recordHealth"], k=2)
            ],
            ("gold",): lambda: dice.choice([30, 100, 600, 2_000]),
            ("steps",): lambda: dice.choices([*rules["terrains"], "road", "forest river"], k=4),
            ("weather", "previous", "result"): lambda: dice.choice(rules["weathers"]),
            ("to", "hex", "position", "start", "first", "last"): self._hex,
            ("path", "route"): lambda: self._walk(self._session["position"]),
            ("addWays",): lambda: [
                {"kind": dice.choice(["ROAD", "TRAIL"]), "hexes": self._walk(self._hex())}
            ],
            ("addRivers",): lambda: [{"hexes": self._walk(self._hex())}],
            ("map",): lambda: self._small_map(rules["terrains"]),
            ("houseRules",): lambda: self._house_rule(dice.choice(rules["rules"])),
            ("file",): lambda: self._nudged(self._games.export(self._ruleset)),
        }
        return next((maker for names, maker in makers.items() if name in names), None)

    def _hex(self) -> JsonObject:
        """Next to the party as often as anywhere on the map."""
        if self._dice.random() < 0.5:
            return self._walk(self._session["position"])[0]
        place = self._dice.choice(self._games.map(self._ruleset)["hexes"])
        return {"col": place["col"], "row": place["row"]}

    def _walk(self, start: JsonObject) -> list[JsonObject]:
        grid, cells = GRIDS[Layout(self._games.map(self._ruleset)["layout"])], [(start["col"], start["row"])]
        for _ in range(self._dice.randint(2, 4)):
            cells.append(self._dice.choice(grid.neighbours(cells[-1])))
        return [{"col": col, "row": row} for col, row in cells[1:]]

    def _small_map(self, terrains: list[str]) -> JsonObject:
        dice, layout = self._dice, self._dice.choice(list(Layout))
        features: list[JsonObject] = [{}] * 8 + [{"crossing": "FORD"}, {"settlement": {"kind": "TOWN"}}]

        def line() -> list[JsonObject]:
            cells = [(dice.randint(1, 5), dice.randint(1, 5))]
            for _ in range(dice.randint(3, 10)):
                if onward := [cell for cell in GRIDS[layout].neighbours(cells[-1]) if cell not in cells]:
                    cells.append(dice.choice(onward))
            return [{"col": col, "row": row} for col, row in cells]

        return {
            "layout": layout,
            "hexes": [
                {"col": col, "row": row, "terrain": dice.choice(terrains), **dice.choice(features)}
                for col, row in product(range(1, 6), repeat=2)
            ],
            "ways": [
                {"kind": dice.choice(["ROAD", "TRAIL"]), "hexes": line()} for _ in range(dice.randint(1, 5))
            ],
            "rivers": [{"hexes": line()} for _ in range(dice.randint(0, 4))],
        }

    def _house_rule(self, rule: JsonObject) -> Any:
        patch = self._nudged(rule["data"])
        for part in reversed(rule["id"].split(".")):
            patch = {part: patch}
        return patch

    def _nudged(self, value: Any) -> Any:
        """A copy with one value deep inside it changed or gone."""
        if value and isinstance(value, dict | list):
            copy = value.copy()
            key = self._dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
            if self._dice.random() < 0.1:
                del copy[key]
            else:
                copy[key] = self._nudged(value[key])
            return copy
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            return self._dice.choice(["", "word", "forest", "0", "1d1", "1d6-9"])
        return self._dice.choice(_EDGES) if isinstance(value, int | float) else value
