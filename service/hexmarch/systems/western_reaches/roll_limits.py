"""How often the rolls that take no time may be made, so that nobody rolls until they like the result."""

from hexmarch.engine.party import Role
from hexmarch.engine.wording import listed, spoken
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.western_reaches.party import ReachesGame, ReachesMember, ReachesTurn


def is_place_to_carouse(game: ReachesGame) -> bool:
    rule, settlement = game.rules.carousing.limits, game.place.settlement
    return not rule.on or (settlement is not None and settlement.kind in rule.kinds)


def may_carouse(game: ReachesGame, member: ReachesMember) -> bool:
    rule = game.rules.carousing.limits
    return not rule.on or member.carousals_today < rule.daily


def may_roll_reaction(game: ReachesGame, member: ReachesMember) -> bool:
    """Whether the players may."""
    rule, party = game.rules.reaction.limits, game.party
    return not rule.on or (not party.reacted if party.pending_event else member.reactions_today < rule.daily)


def count_carousal(turn: ReachesTurn, member: ReachesMember) -> None:
    """Refuses one that the limits do not allow."""
    rule = turn.rules.carousing.limits
    if not is_place_to_carouse(turn):
        places = listed(map(spoken, rule.kinds), "or") if rule.kinds else "house rule"
        raise Refusal(Code.INVALID_CHOICE, f"There is nowhere to carouse here: that takes a {places}.")
    if not may_carouse(turn, member):
        message = f"{member.name} has caroused enough for today, and can go again tomorrow."
        raise Refusal(Code.ALREADY_DONE, message, "member")
    if rule.on:
        member.carousals_today += 1


def count_reaction(turn: ReachesTurn, member: ReachesMember) -> None:
    """Refuses a player's roll that the limits do not allow. Only the GM knows when someone new is met."""
    party, by_player = turn.party, turn.role is Role.PLAYER
    if by_player and not may_roll_reaction(turn, member):
        if party.pending_event:
            raise Refusal(
                Code.ALREADY_DONE, "This Encounter's reaction is rolled. Only the GM can roll another."
            )
        message = f"{member.name} has no reaction roll left until tomorrow. The GM can roll one."
        raise Refusal(Code.ALREADY_DONE, message, "member")
    if party.pending_event:
        party.reacted = True
    elif by_player and turn.rules.reaction.limits.on:
        member.reactions_today += 1
