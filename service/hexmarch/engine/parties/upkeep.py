"""Keeps every party in step with the map, rules, options and weather that all of them share."""

from collections.abc import Iterable, Iterator

from hexmarch.engine.campaign import Game
from hexmarch.engine.consistency import misfits
from hexmarch.engine.system import AnyCampaign, AnyGame, AnyTurn
from hexmarch.engine.turn import Turn
from hexmarch.engine.weather import record_weather, weather_on_record
from hexmarch.refusals import Code, Refusal


def share_weather(turn: AnyTurn) -> None:
    """Gives the party the weather of its date, or else puts its own on record for the others."""
    if recorded := weather_on_record(turn):
        turn.party.weather = recorded
    elif not turn.is_alone:
        record_weather(turn)


def refitted(campaign: AnyCampaign, numbers: Iterable[int], *, look_around: bool) -> AnyCampaign:
    """With these parties made to fit the campaign. One that fits already stays the very same object."""
    for number in numbers:
        turn, party = Turn(Game(campaign, number)), campaign.parties[number]
        share_weather(turn)
        turn.system.reconcile(turn)
        if look_around:
            turn.look_around()
        if turn.party == party:
            turn.party = party
        campaign = turn.campaign
    return campaign


def party_misfits(campaign: AnyCampaign, numbers: Iterable[int]) -> Iterator[str]:
    for number in numbers:
        yield from (f"{campaign.name_of(number)}: {each}" for each in misfits(Game(campaign, number)))


def update_other_parties(turn: AnyTurn, before: AnyGame) -> None:
    """After an action. It does nothing unless the action changed what the others share."""
    day, earlier = before.party.day, before.campaign
    if turn.party.day != day:
        share_weather(turn)
    if (
        turn.rules is earlier.rules
        and turn.world is earlier.world
        and turn.options is earlier.options
        and turn.recorded_weather.get(day) == earlier.weather.get(day)
    ):
        return
    campaign = turn.campaign
    others = [number for number in campaign.parties if number != turn.party_number]
    if turn.rules is not earlier.rules and (problem := next(party_misfits(campaign, others), None)):
        raise Refusal(Code.INVALID_HOUSE_RULE, problem, "houseRules")
    turn.continue_from(refitted(campaign, others, look_around=True))
