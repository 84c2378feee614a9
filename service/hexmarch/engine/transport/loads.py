"""How much of the stores a party and its assets have room for."""

from hexmarch.engine.assets import Asset
from hexmarch.engine.campaign import Game, Subsystem
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.transport.followers import load_in_rations
from hexmarch.engine.wording import counted


def full_supply_with(game: AnyGame, assets: tuple[Asset, ...]) -> int:
    """The person-days that the party would stock up to, if it had just these assets."""
    parties = {game.party_number: game.party.replace(assets=assets)}
    return game.system.starting_supplies(Game(game.campaign.replace(parties=parties), game.party_number))


def rule_on_overload(turn: AnyTurn) -> None:
    """A party that has never had transport or followers does not count its load."""
    party = turn.party
    if not (party.assets or party.lists_transport) or not turn.runs(Subsystem.SUPPLIES):
        return
    room = full_supply_with(turn, ()) + load_in_rations(turn)
    if party.person_days > room:
        text = (
            f"The party has room for {counted(room, 'person-day')} of stores, and is"
            f" {party.person_days - room} over. The GM decides what that costs it."
        )
        turn.rule(RulingKind.TRANSPORT, turn.rules.table.loads, text)
