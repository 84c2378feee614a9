"""Parties show one another what they have seen.

Sharing once copies it. A group that always shares copies nothing: each party keeps what it saw itself, and knows
what the others saw, so an undo takes from the group only what that action alone had shown.
"""

from collections.abc import Collection, Iterable

from hexmarch.engine.campaign import Game
from hexmarch.engine.system import AnyCampaign, AnyTurn
from hexmarch.maps.grid import Cell
from hexmarch.maps.seen import union


def with_maps_copied(campaign: AnyCampaign, numbers: Collection[int]) -> AnyCampaign:
    pooled = union(*(Game(campaign, number).known for number in numbers))
    learning = {number: pooled for number in numbers if union(campaign.seen[number]).tiles != pooled.tiles}
    return campaign.replace(seen={**campaign.seen, **learning}) if learning else campaign


def with_map_group(campaign: AnyCampaign, numbers: Iterable[int]) -> AnyCampaign:
    """Any group that one of them is in joins too."""
    joined = set(numbers)
    apart = [group for group in campaign.map_groups if joined.isdisjoint(group)]
    joined = joined.union(*(group for group in campaign.map_groups if group not in apart))
    return campaign.replace(map_groups=tuple(sorted([*apart, tuple(sorted(joined))])))


def without_map_group(campaign: AnyCampaign, number: int) -> AnyCampaign:
    """Nobody forgets what they had learned from the group."""
    if not (group := Game(campaign, number).map_group):
        return campaign
    groups = (tuple(each for each in members if each != number) for members in campaign.map_groups)
    return with_maps_copied(campaign, group).replace(
        map_groups=tuple(each for each in groups if len(each) > 1)
    )


def hide_from_group(turn: AnyTurn, cells: Collection[Cell]) -> None:
    """The others would else go on showing these hexes to the party. Each keeps the one that it stands in."""
    campaign = turn.campaign
    left = {
        number: campaign.seen[number].marked(set(cells) - {campaign.parties[number].position}, seen=False)
        for number in turn.map_group
        if number != turn.party_number
    }
    turn.continue_from(campaign.replace(seen={**campaign.seen, **left}))
