"""A party is split off, added or disbanded."""

from collections.abc import Sequence
from typing import Any

from hexmarch.engine.assets import Asset
from hexmarch.engine.campaign import MOST_EVER_FORMED, MOST_PARTIES, Ending, FormerParty, Game
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.parties.bench import characters, send_to_bench, set_members, tell
from hexmarch.engine.parties.map_sharing import with_map_group, without_map_group
from hexmarch.engine.system import AnyCampaign, AnyTurn
from hexmarch.engine.transport.actions import chosen_assets
from hexmarch.engine.transport.leaving import put_down, titles
from hexmarch.engine.transport.loads import full_supply_with, rule_on_overload
from hexmarch.engine.turn import Turn
from hexmarch.engine.weather import record_weather, weather_on_record
from hexmarch.engine.wording import counted, listed, named
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import SeenHexes
from hexmarch.refusals import Code, Refusal


def split(
    turn: AnyTurn,
    ids: Sequence[str],
    name: str | None,
    person_days: int | None,
    asset_ids: Sequence[str] = (),
) -> AnyTurn:
    """Gives the new party's first turn. It begins as a copy, so it keeps the clock, fame and whatever else."""
    refuse_if_pending(turn)
    for index, member_id in enumerate(ids):
        turn.party.member(member_id, f"members.{index}")
    leaving = characters(turn, ids)
    if len(leaving) == len(turn.party.members):
        raise Refusal(Code.INVALID_PARTY, "Someone must stay: a party needs at least one member.", "members")
    number = _prepare_for_another(turn)
    turn.system.regroup(turn)
    new = turn.party.working_copy().replace(name=name, roll_counts={})
    new.assets = tuple(chosen_assets(asset_ids, turn.party.assets, "with the party"))
    if person_days is None:
        person_days = _share_of_stores(turn, len([each for each in leaving if each.alive]), new.assets)
    _divide_stores(turn.party, new, person_days)
    turn.party.assets = tuple(asset for asset in turn.party.assets if asset not in new.assets)
    set_members(turn, [member for member in turn.party.members if member.id not in ids])
    new.members = leaving
    turn.system.split(turn.party, new)
    campaign = _with_party(turn.campaign, number, new, turn.seen, turn.visited)
    if turn.map_group:
        campaign = with_map_group(campaign, (turn.party_number, number))
    first = Turn(Game(campaign, number))
    set_members(first, leaving)
    text = (
        f"{campaign.name_of(number)} splits off from {campaign.name_of(turn.party_number)}:"
        f" {listed(member.name for member in leaving)}, with {counted(new.person_days, 'person-day')} of supplies."
    )
    if new.assets:
        text += f" They take {titles(new.assets)}."
    turn.continue_from(first.campaign)
    for each in (turn, first):
        tell(each, text)
        rule_on_overload(each)
    return first


def _share_of_stores(turn: AnyTurn, mouths: int, assets: tuple[Asset, ...]) -> int:
    """By heads, but neither side has more than its full supply while the other has less than its own."""
    party, heads = turn.party, max(1, len(turn.party.living))
    members = full_supply_with(turn, ())
    taken = full_supply_with(turn, assets) - members
    kept = full_supply_with(turn, tuple(each for each in party.assets if each not in assets)) - members
    their_own = members * mouths // heads
    least, most = sorted((their_own + taken, party.person_days - (members - their_own + kept)))
    share: int = max(least, min(most, party.person_days * mouths // heads))
    return share


def _divide_stores(staying: Any, leaving: Any, person_days: int) -> None:
    """Both begin with all of them."""
    stores = staying.person_days
    if person_days > stores:
        message = f"The party has only {counted(stores, 'person-day')} of supplies."
        raise Refusal(Code.INVALID_CHOICE, message, "personDays")
    staying.person_days, leaving.person_days = stores - person_days, person_days


def add(
    turn: AnyTurn, ids: Sequence[str], name: str | None, start: Cell | None, person_days: int | None
) -> AnyTurn:
    """Gives the new party's first turn. It has nothing of this party's but the date."""
    members, system, day = characters(turn, ids), turn.system, turn.party.day
    for index, member in enumerate(members):
        if member.id not in turn.bench:
            message = f"{member.name} is not on the bench: use setParty first, or splitParty."
            raise Refusal(Code.INVALID_PARTY, message, f"members.{index}")
    # Where a lost party really is must not show in where another starts by default.
    cell = start or turn.party.believed_position
    if cell not in turn.world.places:
        raise off_map(cell, "start")
    number = _prepare_for_another(turn)
    party = system.party_model(name=name, day=day, weather=turn.party.weather, position=cell, members=[])
    party.lists_transport = turn.party.lists_transport
    first = Turn(Game(_with_party(turn.campaign, number, party, SeenHexes(), SeenHexes()), number))
    set_members(first, members)
    first.party.change_supplies(system.starting_supplies(first) if person_days is None else person_days)
    text = (
        f"{first.campaign.name_of(number)} sets out from {named(cell, first.place)}:"
        f" {listed(member.name for member in members)}."
    )
    tell(first, text)
    system.open_day(first)
    first.look_around()
    turn.continue_from(first.campaign)
    tell(turn, text, secret=True)
    return first


def _prepare_for_another(turn: AnyTurn) -> int:
    """Gives its number, which no party has had."""
    campaign = turn.campaign
    if len(campaign.parties) >= MOST_PARTIES:
        message = f"A campaign has at most {MOST_PARTIES} parties at once: merge or disband one first."
        raise Refusal(Code.INVALID_PARTY, message)
    if len(campaign.parties) + len(campaign.former) >= MOST_EVER_FORMED:
        raise Refusal(Code.INVALID_PARTY, f"A campaign can form at most {MOST_EVER_FORMED:,} parties in all.")
    if not weather_on_record(turn):
        record_weather(turn)
    return max([*campaign.parties, *campaign.former]) + 1


def _with_party(
    campaign: AnyCampaign, number: int, party: Any, seen: SeenHexes, visited: SeenHexes
) -> AnyCampaign:
    return campaign.replace(
        parties={**campaign.parties, number: party},
        seen={**campaign.seen, number: seen},
        visited={**campaign.visited, number: visited},
    )


def disband(turn: AnyTurn, number: int) -> None:
    campaign = turn.campaign
    party = campaign.parties[number].working_copy()
    turn.continue_from(without_party(campaign, number, Ending.DISBANDED))
    send_to_bench(turn, party.members)
    put_down(turn, party.assets, party.position)
    text = (
        f"{campaign.name_of(number)} disbands, and leaves {counted(party.person_days, 'person-day')} of supplies"
        f" behind. On the bench: {listed(member.name for member in party.members)}."
    )
    tell(turn, text, secret=True)


def without_party(campaign: AnyCampaign, number: int, how: Ending, into: int | None = None) -> AnyCampaign:
    former = FormerParty(name=campaign.name_of(number), ending=how, merged_into=into)
    campaign = without_map_group(campaign, number)
    remaining: dict[str, Any] = {
        name: {key: value for key, value in getattr(campaign, name).items() if key != number}
        for name in ("parties", "seen", "visited")
    }
    return campaign.replace(**remaining, former={**campaign.former, number: former})
