"""Hirelings and animals eat, tire and carry. Vehicles and boats only carry."""

from hexmarch.engine.assets import Asset
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.ruleset import AssetKind
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.wording import counted, listed


def kind_of(game: AnyGame, asset: Asset) -> AssetKind:
    kind: AssetKind = game.rules.table.assets.kinds[asset.kind]
    return kind


def is_spent(game: AnyGame, asset: Asset) -> bool:
    return kind_of(game, asset).is_alive and asset.fatigue >= game.rules.table.followers.spent_at


def daily_rations(game: AnyGame) -> int:
    """The person-days that the party's followers eat in a day."""
    return sum([kind_of(game, asset).rations * asset.count for asset in game.party.assets])


def load_in_rations(game: AnyGame) -> int:
    """The person-days that the party's assets can carry."""
    bearers = [each for each in game.party.assets if not is_spent(game, each)]
    ration: int = game.rules.table.loads.ration
    return sum(kind_of(game, each).load * each.count for each in bearers) // ration


def extra_supplies(game: AnyGame, days: int) -> int:
    """The person-days that the assets take on, when the members stock up for this many days."""
    if not game.party.assets:
        return 0
    room = load_in_rations(game)
    return room if game.rules.table.loads.fill else min(room, days * daily_rations(game))


def overwork(turn: AnyTurn) -> None:
    """A system calls this when the party forces its march. Its followers show it at dawn."""
    if turn.party.assets:
        turn.party.overworked = True


def close_day(turn: AnyTurn) -> None:
    """Dawn, once the members have eaten."""
    party = turn.party
    overworked, party.overworked = party.overworked and turn.runs(Subsystem.HEALTH), False
    followers = [asset for asset in party.assets if kind_of(turn, asset).is_alive]
    if not followers:
        return
    unfed = _feed(turn, followers) if turn.runs(Subsystem.SUPPLIES) else []
    if turn.runs(Subsystem.HEALTH):
        _tire(turn, followers if overworked else unfed, [] if overworked else followers)


def _feed(turn: AnyTurn, followers: list[Asset]) -> list[Asset]:
    """Returns those for whom there is not enough."""
    party, settlement = turn.party, turn.place.settlement
    if settlement and settlement.supplies:
        return []
    eaten, unfed = 0, []
    for asset in sorted(followers, key=lambda each: -each.fatigue):
        if (need := kind_of(turn, asset).rations * asset.count) <= party.person_days:
            eaten -= party.change_supplies(-need)
        else:
            unfed.append(asset)
    rule = turn.rules.table.followers
    if eaten:
        text = f"The followers eat {counted(eaten, 'person-day')}, which leaves {party.person_days}."
        turn.rule(RulingKind.SUPPLIES, rule, text)
    if unfed:
        turn.rule(RulingKind.HUNGER, rule, f"There is not enough for {listed(each.title for each in unfed)}.")
    return unfed


def _tire(turn: AnyTurn, tiring: list[Asset], resting: list[Asset]) -> None:
    rule = turn.rules.table.followers
    fatigue = {each.id: max(0, each.fatigue - 1) for each in resting}
    fatigue |= {each.id: min(rule.spent_at, each.fatigue + 1) for each in tiring}
    before = turn.party.assets
    after = tuple(each.replace(fatigue=fatigue.get(each.id, each.fatigue)) for each in before)
    changed = [new for old, new in zip(before, after, strict=True) if old != new]
    if changed:
        turn.party.assets = after
        states = (
            f"{each.title} {each.fatigue}{', spent' if is_spent(turn, each) else ''}" for each in changed
        )
        turn.rule(RulingKind.TRANSPORT, rule, f"The followers' fatigue is now: {'; '.join(states)}.")
