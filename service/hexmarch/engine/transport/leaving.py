"""Assets that are left in a hex.

The campaign holds where each truly is. A party holds only what it last saw, so that it learns nothing of what
another has done until it comes back.
"""

from collections.abc import Iterable, Sequence

from hexmarch.engine.assets import MOST_ASSETS, Asset, LeftAsset
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.transport.followers import kind_of
from hexmarch.engine.wording import counted, listed
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex


def titles(assets: Iterable[Asset]) -> str:
    return listed(asset.title for asset in assets)


def left_at(game: AnyGame, cell: Cell) -> list[LeftAsset]:
    return [
        game.left_assets[key] for key in sorted(game.left_assets) if game.left_assets[key].hex.cell == cell
    ]


def put_down(turn: AnyTurn, assets: Iterable[Asset], cell: Cell) -> None:
    """They must be with no party. One that was left already keeps its stores."""
    _lay_down(
        turn,
        [LeftAsset(asset=each, hex=Hex.at(cell), person_days=_stores_with(turn, each)) for each in assets],
    )


def _lay_down(turn: AnyTurn, left: Sequence[LeftAsset]) -> None:
    if left:
        turn.left_assets = {**turn.left_assets, **{each.asset.id: each for each in left}}


def _stores_with(game: AnyGame, asset: Asset) -> int:
    return left.person_days if (left := game.left_assets.get(asset.id)) else 0


def remember(turn: AnyTurn, sightings: Iterable[LeftAsset]) -> None:
    party = turn.party
    held = {asset.id for asset in party.assets}
    known = {each.asset.id: each for each in (*party.left_assets, *sightings) if each.asset.id not in held}
    party.left_assets = tuple(known.values())[-MOST_ASSETS:]


def with_stores(person_days: int) -> str:
    return f", with {counted(person_days, 'person-day')} of stores" if person_days else ""


def leave(turn: AnyTurn, assets: Sequence[Asset], *, moored: bool = False) -> int:
    """Returns the person-days that stay with them."""
    party, here = turn.party, Hex.at(turn.party.believed_position)
    left = [
        LeftAsset(asset=each, hex=Hex.at(party.position), person_days=_part_with(turn, each))
        for each in assets
    ]
    _lay_down(turn, left)
    remember(turn, (each.replace(hex=here, moored=moored) for each in left))
    return sum(each.person_days for each in left)


def _part_with(turn: AnyTurn, asset: Asset) -> int:
    """It keeps what it takes on at a full supply, so far as the stores are more than the others' full supply."""
    party, before = turn.party, turn.system.starting_supplies(turn)
    party.assets = tuple(each for each in party.assets if each != asset)
    over = min(party.person_days, before) - turn.system.starting_supplies(turn)
    return -party.change_supplies(-over) if over > 0 and turn.runs(Subsystem.SUPPLIES) else 0


def take(turn: AnyTurn, assets: Sequence[Asset]) -> int:
    """They join the party, whether they are new or were left. Returns the person-days that they bring."""
    party, ids = turn.party, {asset.id for asset in assets}
    stores: int = party.change_supplies(sum(_stores_with(turn, asset) for asset in assets))
    party.assets += tuple(assets)
    party.lists_transport |= any(kind_of(turn, asset).is_transport for asset in assets)
    remember(turn, ())
    if not ids.isdisjoint(turn.left_assets):
        turn.left_assets = {key: each for key, each in turn.left_assets.items() if key not in ids}
    return stores


def look_for_assets(turn: AnyTurn, cell: Cell) -> None:
    """The party, which knows that it is in this hex, sees what has been left there and what has gone."""
    party, rule = turn.party, turn.rules.table.left_assets
    known = {each.asset.id: each for each in party.left_assets if each.hex.cell == cell}
    there = {each.asset.id: each for each in left_at(turn, cell)}
    if gone := [each for key, each in known.items() if key not in there]:
        party.left_assets = tuple(each for each in party.left_assets if each not in gone)
        text = f"There is no sign of {titles(each.asset for each in gone)} at {label(cell)}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=cell)
    if found := [
        each for key, each in there.items() if key not in known or known[key].replace(moored=False) != each
    ]:
        remember(turn, found)
        text = f"The party finds {titles(each.asset for each in found)} at {label(cell)}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=cell)
