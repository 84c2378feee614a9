"""Plausible actions, chosen at random. Some will be refused."""

from hexmarch.engine import actions as does
from hexmarch.engine.gm import cartography, overrides, roster
from support.random_maps import random_chain
from support.table import hexes


def random_action(random, game):
    """None of them sets the clock back."""
    state = game.state
    who = random.choice(state.members).id
    if state.pending_event and random.random() < 0.8:
        return does.ResolveEvent(
            damage=[{"member": who, "lethal": random.randrange(4)}], supplies=random.randint(-9, 3)
        )
    path = random_chain(random, game.world.grid, state.believed_position, random.randint(1, 4))[1:]
    somewhere = random.choice(list(game.world.places))
    activities = random.choices(list(does.Activity), k=3)
    common = [
        does.Travel(path=hexes(*path)),
        does.Travel(path=hexes(path[0])),
        does.Travel(path=hexes(path[0]), push=True, method=random.choice(["mounted", "sailing"])),
        does.Forage(foragers=[who]),
        does.Camp(),
        does.Camp(duties=[{"member": who, "activities": activities}]),
        does.Wait(),
    ]
    rare = [
        does.Navigate(),
        does.Search(),
        does.Wait(periods=random.randint(1, 20)),
        does.RollWeather(),
        does.RecordDeed(kind=random.choice(list(does.DeedKind)), amount=random.randint(-2, 5)),
        does.AdjustRenown(member=who, reason=random.choice(["major_triumph", "public_humiliation"])),
        does.RollReaction(member=who, recognised=True),
        does.Carouse(member=who, gold=300),
        does.PlaceQuest(name="Quest", hidden=random.random() < 0.5),
        overrides.SetPosition(position=hexes(somewhere)[0]),
        overrides.SetClock(day=state.day + 1, period=random.randint(1, 3)),
        overrides.SetSeason(season=random.choice(["SPRING", "SUMMER", "FALL", "WINTER"])),
        overrides.SetWeather(weather=random.choice(list(game.rules.weathers))),
        overrides.SetSupplies(person_days=random.choice([0, 30])),
        overrides.SetOptions(fog=random.random() < 0.5, real_dice=random.random() < 0.1),
        roster.AddMember(member={"id": random.choice("abcd"), "survival": random.randrange(9)}),
        roster.ChangeMember(member=who, changes={"hitPoints": 5, "nonlethal": 0, "abilityDamage": []}),
        roster.RemoveMember(member=who),
        cartography.EditMap(
            hexes=[{**hexes(state.position)[0], "terrain": random.choice(list(game.rules.terrains))}]
        ),
        cartography.EditMap(add_rivers=[{"hexes": hexes(state.believed_position, *path)}]),
    ]
    return random.choice(common if random.random() < 0.6 else rare)
