"""The GM gives and takes away assets. The party leaves them, and takes them up."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.assets import MOST_ASSETS, Asset, AssetCount, AssetKindKey, Fatigue
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.transport import leaving
from hexmarch.engine.transport.followers import kind_of
from hexmarch.engine.transport.leaving import titles, with_stores
from hexmarch.engine.transport.loads import rule_on_overload
from hexmarch.engine.transport.outfit import is_boat
from hexmarch.engine.wording import spoken
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import label
from hexmarch.maps.models import Hex
from hexmarch.metadata import Metadata
from hexmarch.models import Choices, Id, Name
from hexmarch.refusals import Code, Refusal, refuse_repeats, require_known

HeldIds = Annotated[tuple[Annotated[Id, Choices("asset")], ...], Field(max_length=MOST_ASSETS)]
_LeftIds = Annotated[tuple[Annotated[Id, Choices("left_asset")], ...], Field(max_length=MOST_ASSETS)]


def chosen_assets(ids: Sequence[str], among: Sequence[Asset], where: str) -> list[Asset]:
    by_id = {asset.id: asset for asset in among}
    for index, asset_id in enumerate(ids):
        _require_among(asset_id, by_id, where, f"assets.{index}")
    refuse_repeats(ids, "assets")
    return [by_id[asset_id] for asset_id in ids]


def _require_among(asset_id: str, by_id: Mapping[str, Asset], where: str, field: str) -> None:
    if asset_id not in by_id:
        choices = f"Choose from: {', '.join(list(by_id)[:20])}." if by_id else "There are none."
        raise Refusal(Code.INVALID_CHOICE, f"No asset '{asset_id}' is {where}. {choices}", field)


class SetAsset(Action):
    """Give the party a hireling, an animal, a vehicle or a boat, or put one in a hex, or change one."""

    example = {"id": "bess", "kind": "mule", "name": "Bess"}
    offer = Offer("Follower or transport", confirm="Save", placement=Placement.CONTEXT)

    id: Id
    """Your own id for it. If an asset has this id, what is left out below stays as it is."""
    kind: AssetKindKey | None = None
    """A kind in the rule `table.assets`. A new asset needs one."""
    name: Name | None = None
    """What it is called. A new one is otherwise called by its kind."""
    count: Annotated[AssetCount | None, Ask("How many", blank="1")] = None
    """How many alike there are. They stay together."""
    fatigue: Annotated[Fatigue | None, Ask(minor=True)] = None
    """How tired it is."""
    hex: Annotated[Hex | None, Ask(minor=True)] = None
    """Where it lies, for any party to find. Left out: where it is now, or with this party if it is new."""
    metadata: Metadata | None = None
    """Your own data, up to 2,000 bytes of JSON. Players get it too."""

    def play(self, turn: AnyTurn) -> None:
        party, left = turn.party, turn.left_assets.get(self.id)
        held = next((asset for asset in party.assets if asset.id == self.id), None)
        asset = self._changed(turn, held or (left.asset if left else self._new(turn)))
        if at := self.hex or (left.hex if left else None):
            if at.cell not in turn.world.places:
                raise off_map(at.cell, "hex")
            if not left or (left.asset, left.hex) != (asset, at):
                party.assets = tuple(each for each in party.assets if each is not held)
                leaving.put_down(turn, [asset], at.cell)
                _tell(turn, f"The GM puts {asset.title} at {label(at.cell)}.", secret=True)
        elif asset != held:
            others = party.assets
            leaving.take(turn, [asset])
            if held:
                party.assets = tuple(asset if each is held else each for each in others)
            _tell(turn, f"The GM changes {asset.title}." if held else f"The party gains {asset.title}.")
        if held and held not in party.assets:
            rule_on_overload(turn)

    def _new(self, turn: AnyTurn) -> Asset:
        campaign = turn.campaign
        owners = {asset.id: number for asset, number in campaign.assets()}
        if number := owners.get(self.id):
            message = (
                f"'{self.id}' is with {campaign.name_of(number)}: use that party's session, or another id."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "id")
        if len(owners) >= MOST_ASSETS:
            message = f"A campaign has at most {MOST_ASSETS} assets: give several alike one id and a `count`."
            raise Refusal(Code.INVALID_CHOICE, message, "id")
        if self.kind is None:
            raise Refusal(Code.INVALID_CHOICE, f"No asset has the id '{self.id}': give a `kind`.", "kind")
        return Asset(id=self.id, kind=self.kind, name=f"the {spoken(self.kind)}")

    def _changed(self, turn: AnyTurn, asset: Asset) -> Asset:
        given = {name: getattr(self, name) for name in Asset.__struct_fields__}
        asset = asset.replace(**{name: value for name, value in given.items() if value is not None})
        require_known(asset.kind, turn.rules.table.assets.kinds, "kind of asset", "kind")
        return asset


def _tell(turn: AnyTurn, text: str, *, secret: bool = False) -> None:
    turn.rule(RulingKind.TRANSPORT, turn.rules.table.assets, text, secret=secret)


class RemoveAssets(Action):
    """Take assets out of the game, as when they are sold, dismissed or lost."""

    offer = Offer("Remove", title="Sold, dismissed or lost", placement=Placement.CONTEXT)

    assets: HeldIds | None = None
    """The ids of any that are with the party or left in a hex. Left out: all that are with the party."""

    def play(self, turn: AnyTurn) -> None:
        party = turn.party
        among = [*party.assets, *(each.asset for each in turn.left_assets.values())]
        gone = party.assets if self.assets is None else chosen_assets(self.assets, among, "here or left")
        if left := [asset for asset in gone if asset.id in turn.left_assets]:
            turn.left_assets = {key: each for key, each in turn.left_assets.items() if each.asset not in left}
            _tell(turn, f"The GM takes away {titles(left)}.", secret=True)
        held = [asset for asset in gone if asset in party.assets]
        party.assets = tuple(asset for asset in party.assets if asset not in held)
        if held:
            _tell(turn, f"The party no longer has {titles(held)}.")
        if self.assets is None and party.lists_transport:
            party.lists_transport = False
            _tell(turn, "The party lists no transport any more.")
        if held:
            rule_on_overload(turn)


class LeaveAssets(Action):
    """Leave hirelings, animals, vehicles or boats in this hex, where any party can take them."""

    gm_only = False
    offer = Offer("Leave behind", placement=Placement.CONTEXT)

    assets: Annotated[HeldIds | None, Ask(blank="All of them")] = None
    """Their ids. Left out: all that the party has."""

    def play(self, turn: AnyTurn) -> None:
        refuse_if_pending(turn)
        party = turn.party
        assets = (
            party.assets
            if self.assets is None
            else chosen_assets(self.assets, party.assets, "with the party")
        )
        if not assets:
            return
        afloat = turn.place.terrain in turn.rules.table.boats.waters and not turn.world.has_way(
            party.position
        )
        if afloat and any(is_boat(turn, each) or kind_of(turn, each).is_alive for each in assets):
            raise Refusal(Code.INVALID_CHOICE, "The party is on open water: land first.", "assets")
        stores = with_stores(leaving.leave(turn, assets))
        here = party.believed_position
        text = f"The party leaves {titles(assets)} at {label(here)}{stores}."
        turn.rule(RulingKind.TRANSPORT, turn.rules.table.left_assets, text, at=here)
        rule_on_overload(turn)


class TakeAssets(Action):
    """Take along what this party or any other has left in this hex."""

    gm_only = False
    offer = Offer("Take along", placement=Placement.CONTEXT)

    assets: Annotated[_LeftIds | None, Ask(blank="All that is here")] = None
    """Their ids. Left out: all that is here."""

    def play(self, turn: AnyTurn) -> None:
        refuse_if_pending(turn)
        here = [each.asset for each in leaving.left_at(turn, turn.party.position)]
        if assets := here if self.assets is None else chosen_assets(self.assets, here, "in this hex"):
            stores = with_stores(leaving.take(turn, assets))
            text = f"The party takes {titles(assets)} along{stores}."
            turn.rule(
                RulingKind.TRANSPORT, turn.rules.table.left_assets, text, at=turn.party.believed_position
            )


ACTIONS = (SetAsset, RemoveAssets, LeaveAssets, TakeAssets)
