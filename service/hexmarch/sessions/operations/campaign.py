"""Reading a campaign's parties and roster, and what one party has explored."""

from msgspec import convert

from hexmarch.annotations import with_fields
from hexmarch.engine.assets import Asset, LeftAsset
from hexmarch.engine.campaign import Ending
from hexmarch.engine.visibility import known_campaign, known_true_position, known_visits
from hexmarch.maps.models import Hex
from hexmarch.models import FrozenModel, Id, ModelField, Request, derive
from hexmarch.sessions.access import Access
from hexmarch.sessions.operation import Call, Kind, Operation
from hexmarch.sessions.operations.maps import Region
from hexmarch.sessions.record import session_id_of
from hexmarch.systems.registry import public_model

_PARTY = ModelField("party", "party", Id | None, None, "The session id of their party. Null on the bench.")
_Character = derive(
    public_model(lambda system: system.shown_member_model),
    [_PARTY],
    name="Character",
    description="Someone on the campaign's roster.",
)


class PartySummary(FrozenModel):
    """A party of the campaign."""

    id: Id
    """The id of its session."""
    name: str
    """What it is called."""
    position: Hex
    """Where it is, or where it reckons that it is while lost."""
    true_position: Hex | None
    """For the GM only: where it really is."""
    day: int
    """Its day."""
    period: int
    """Its period."""
    version: int
    """The version of its session."""
    members: tuple[Id, ...]
    """Who is in it."""
    person_days: int
    """Its stores."""
    assets: tuple[Asset, ...]
    """Its hirelings, animals, vehicles and boats."""
    shares_map: bool
    """Whether it always shares its map with others."""


class FormerPartySummary(FrozenModel):
    """A party that has ended. The GM can still read its journal, by giving its id as `party`."""

    id: Id
    """The id that its session had."""
    name: str
    """What it was called."""
    ending: Ending
    """How it ended."""
    merged_into: Id | None
    """The session id of the party that it joined."""


@with_fields(roster=_Character)
class Campaign(FrozenModel):
    """The parties and characters that share one map and one set of rules."""

    id: Id
    """The campaign's id, which is that of its first party's session."""
    parties: tuple[PartySummary, ...]
    """In the order in which they were formed."""
    roster: list[FrozenModel]
    """Every character, in a party or on the bench."""
    former_parties: tuple[FormerPartySummary, ...]
    """The parties that have ended."""
    left_assets: tuple[LeftAsset, ...]
    """The assets that are with no party. Players get those that their party knows of, as it last saw them."""


class ReadCampaign(Request):
    """The campaign that this session is part of. Players get only their own party and its members."""

    operation_name = "campaign"


async def _campaign(call: Call, _: ReadCampaign) -> Campaign:
    access = await call.open()
    campaign, campaign_id = known_campaign(access.game, access.role), access.record.id

    def id_of(number: int | None) -> str | None:
        return None if number is None else session_id_of(campaign_id, number)

    return Campaign(
        id=campaign_id,
        parties=tuple(_summary(Access(access.record, number, access.role)) for number in campaign.parties),
        roster=[
            convert(member, _Character, from_attributes=True).replace(party=id_of(number))
            for member, number in campaign.roster()
        ],
        left_assets=tuple(campaign.left_assets[key] for key in sorted(campaign.left_assets)),
        former_parties=tuple(
            FormerPartySummary(
                id=session_id_of(campaign_id, number),
                name=former.name,
                ending=former.ending,
                merged_into=id_of(former.merged_into),
            )
            for number, former in sorted(campaign.former.items())
        ),
    )


def _summary(access: Access) -> PartySummary:
    game = access.game
    party, true_position = game.party, known_true_position(game, access.role)
    return PartySummary(
        id=access.session_id,
        name=game.campaign.name_of(access.party_number),
        position=Hex.at(party.believed_position),
        true_position=Hex.at(true_position) if true_position else None,
        day=party.day,
        period=party.period,
        version=access.history.version,
        members=tuple(member.id for member in party.members),
        person_days=party.person_days,
        assets=party.assets,
        shares_map=bool(game.map_group),
    )


class ReadExplored(Region):
    """Which hexes of the party's map it has been in, and which it has only seen, in the whole or a region."""

    operation_name = "explored"
    example = {"minCol": 1, "maxCol": 4}


class Explored(FrozenModel):
    """What a party has explored. No hex is in both lists."""

    visited: list[Hex]
    """Where it has been while it knew where it was."""
    seen: list[Hex]
    """What it has uncovered from afar, or been shown. A hex that was never covered is not listed."""


async def _explored(call: Call, region: ReadExplored) -> Explored:
    game = (await call.open()).game
    places, box, visited = game.world.places, region.box, known_visits(game)
    return Explored(
        visited=[Hex.at(cell) for cell in visited if cell in places and (not box or cell in box)],
        seen=[
            Hex.at(cell)
            for cell in game.known
            if cell not in visited and cell in places and (not box or cell in box)
        ],
    )


OPERATIONS = (
    Operation(Kind.READ, ReadCampaign, Campaign, _campaign),
    Operation(Kind.READ, ReadExplored, Explored, _explored),
)
