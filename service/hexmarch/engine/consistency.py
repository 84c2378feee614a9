"""Whether a game's party, map and rules fit one another."""

from collections import Counter
from collections.abc import Iterator

from hexmarch.engine.assets import MOST_ASSETS
from hexmarch.engine.campaign import MOST_CHARACTERS, MOST_PARTIES
from hexmarch.engine.system import AnyCampaign, AnyGame
from hexmarch.engine.time.new_calendar import calendar_faults
from hexmarch.maps.grid import label


def misfits(game: AnyGame) -> Iterator[str]:
    party, rules = game.party, game.rules
    for terrain in sorted(game.world.terrains.difference(rules.terrains)):
        yield f"The map has the terrain '{terrain}', which the rules must define."
    if party.weather not in rules.weathers:
        yield f"The weather is '{party.weather}', which the rules must define."
    if party.period > rules.periods_a_day:
        yield f"It is period {party.period}, which the day must have."
    if party.position not in game.world.places:
        yield f"The party is at {label(party.position)}, which is off the map."
    if not party.members or len({member.id for member in party.members}) < len(party.members):
        yield "A party needs at least one member, and each needs an id of their own."
    assets = (*party.assets, *(each.asset for each in (*party.left_assets, *game.left_assets.values())))
    for kind in sorted({asset.kind for asset in assets}.difference(rules.table.assets.kinds)):
        yield f"An asset is of the kind '{kind}', which the rules must define."
    yield from game.system.misfits(game)


def campaign_misfits(campaign: AnyCampaign) -> Iterator[str]:
    """What concerns no one party."""
    if calendar := campaign.options.calendar:
        yield from (f"The calendar: {fault.message}" for fault in calendar_faults(calendar, "calendar"))
    ids = Counter(member.id for member, _ in campaign.roster())
    yield from (f"Two characters have the id '{key}'." for key, count in ids.items() if count > 1)
    if len(ids) > MOST_CHARACTERS or len(campaign.parties) > MOST_PARTIES:
        yield f"A campaign has at most {MOST_PARTIES} parties and {MOST_CHARACTERS:,} characters."
    assets = Counter(asset.id for asset, _ in campaign.assets())
    yield from (f"Two assets have the id '{key}'." for key, count in assets.items() if count > 1)
    if len(assets) > MOST_ASSETS:
        yield f"A campaign has at most {MOST_ASSETS} assets."
    sharing = [number for group in campaign.map_groups for number in group]
    if len(campaign.parties.keys() & sharing) < len(sharing):
        yield "Maps can be shared only among present parties, each in one group at most."
    numbers = {None, *campaign.parties, *campaign.former}
    if any(former.merged_into not in numbers for former in campaign.former.values()):
        yield "A party has merged into one that the campaign does not have."
