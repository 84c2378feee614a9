"""Plausible actions, chosen at random. Some will be refused."""

from hexmarch.engine.referee import actions_of
from hexmarch.models import name_of
from hexmarch.systems.registry import by_name, public_variant
from hexmarch.systems.spags.duties import Activity
from hexmarch.systems.spags.fame import DeedKind
from support.random_maps import random_chain
from support.table import build, hexes

_PUBLIC = {
    name_of(next(iter(variants.values()))): public_variant(variants)
    for variants in by_name(lambda system: actions_of(system).values())
}


def public_action(name, /, **fields):
    """As the contracts have it, with the fields of every system."""
    return build(_PUBLIC[name], **fields)


def random_action(random, game):
    """None of them sets the clock back."""
    party = game.party
    who = random.choice(party.members).id
    if party.pending_event and random.random() < 0.8:
        return public_action(
            "resolveEvent",
            damage=[{"member": who, "lethal": random.randrange(4)}],
            supplies=random.randint(-9, 3),
        )
    path = random_chain(random, game.world.grid, party.believed_position, random.randint(1, 4))[1:]
    somewhere = random.choice(list(game.world.places))
    activities = random.choices(list(Activity), k=3)
    common = [
        public_action("travel", path=hexes(*path)),
        public_action("travel", path=hexes(path[0])),
        public_action("travel", path=hexes(path[0]), push=True, method=random.choice(["mounted", "sailing"])),
        public_action(
            "travel", path=hexes(*path), pace=random.choice(["slow", "fast"]), extra_hours=random.randrange(5)
        ),
        public_action("camp", food=random.choice(["QUARTER", "NONE"]), drink=random.choice(["HALF", "NONE"])),
        public_action("travel", path=hexes(*path), push=True),
        public_action("forage", foragers=[who]),
        public_action("camp"),
        public_action("camp", duties=[{"member": who, "activities": activities}]),
        public_action("wait"),
    ]
    rare = [
        public_action("navigate"),
        public_action("search"),
        public_action("mapArea"),
        public_action("fortifyCamp", member=who),
        public_action(
            "adjustReputation", group=who, deed=random.choice(["major_favour", "grave_disservice"])
        ),
        public_action("wait", periods=random.randint(1, 20)),
        public_action("rollWeather"),
        public_action("downtime", days=random.randint(1, 3)),
        public_action("spendHours", hours=random.randint(1, 30)),
        public_action("setCalendar", calendar={"preset": "PLAIN_360"}, today={"month": 3, "day": 29}),
        public_action("scheduleHappening", name="Fair", day=party.day + 2, secret=random.random() < 0.5),
        public_action("recordDeed", kind=random.choice(list(DeedKind)), amount=random.randint(-2, 5)),
        public_action(
            "adjustRenown", member=who, reason=random.choice(["major_triumph", "public_humiliation"])
        ),
        public_action("rollReaction", member=who, recognised=True),
        public_action("carouse", member=who, gold=300),
        public_action("placeQuest", name="Quest", hidden=random.random() < 0.5),
        public_action("setPosition", position=hexes(somewhere)[0]),
        public_action("setClock", day=party.day + 1, period=random.randint(1, 3)),
        public_action("setSeason", season=random.choice(["SPRING", "SUMMER", "FALL", "WINTER"])),
        public_action("setWeather", weather=random.choice(list(game.rules.weathers))),
        public_action("setSupplies", person_days=random.choice([0, 30])),
        public_action("setOptions", fog=random.random() < 0.5, real_dice=random.random() < 0.1),
        public_action("addMember", member={"id": random.choice("abcd"), "survival": random.randrange(9)}),
        public_action(
            "changeMember", member=who, changes={"hitPoints": 5, "nonlethal": 0, "abilityDamage": []}
        ),
        public_action("removeMember", member=who),
        public_action(
            "editMap",
            hexes=[{**hexes(party.position)[0], "terrain": random.choice(list(game.rules.terrains))}],
        ),
        public_action("editMap", add_rivers=[{"hexes": hexes(party.believed_position, *path)}]),
    ]
    return random.choice(common if random.random() < 0.6 else rare)
