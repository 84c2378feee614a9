"""Assets that are left in a hex.

The campaign holds where each truly is. A party holds only what it last saw, so that it learns nothing of what
another has done until it comes back.
"""

from collections.abc import Iterable, Sequence

from hexmarch.engine.assets import MOST_ASSETS, Asset, LeftAsset
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyGame, AnyTurn
from hexmarch.engine.transport.followers import kind_of
from hexmarch.engine.wording import listed
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.models import Hex


def titles(assets: Iterable[Asset]) -> str:
    return listed(asset.title for asset in assets)


def left_at(game: AnyGame, cell: Cell) -> list[LeftAsset]:
    return [
        game.left_assets[key] for key in sorted(game.left_assets) if game.left_assets[key].hex.cell == cell
    ]


def put_down(turn: AnyTurn, assets: Iterable[Asset], cell: Cell) -> None:
    """They must be with no party."""
    if left := {asset.id: LeftAsset(asset=asset, hex=Hex.at(cell)) for asset in assets}:
        turn.left_assets = {**turn.left_assets, **left}


def remember(turn: AnyTurn, sightings: Iterable[LeftAsset]) -> None:
    party = turn.party
    held = {asset.id for asset in party.assets}
    known = {each.asset.id: each for each in (*party.left_assets, *sightings) if each.asset.id not in held}
    party.left_assets = tuple(known.values())[-MOST_ASSETS:]


def leave(turn: AnyTurn, assets: Sequence[Asset], *, moored: bool = False) -> None:
    party, here = turn.party, Hex.at(turn.party.believed_position)
    party.assets = tuple(asset for asset in party.assets if asset not in assets)
    put_down(turn, assets, party.position)
    remember(turn, (LeftAsset(asset=asset, hex=here, moored=moored) for asset in assets))


def take(turn: AnyTurn, assets: Sequence[Asset]) -> None:
    """They join the party, whether they are new or were left."""
    party, ids = turn.party, {asset.id for asset in assets}
    party.assets += tuple(assets)
    party.lists_transport |= any(kind_of(turn, asset).is_transport for asset in assets)
    remember(turn, ())
    if not ids.isdisjoint(turn.left_assets):
        turn.left_assets = {key: each for key, each in turn.left_assets.items() if key not in ids}


def look_for_assets(turn: AnyTurn, cell: Cell) -> None:
    """The party, which knows that it is in this hex, sees what has been left there and what has gone."""
    party, rule = turn.party, turn.rules.table.left_assets
    known = {each.asset.id: each for each in party.left_assets if each.hex.cell == cell}
    there = {each.asset.id: each for each in left_at(turn, cell)}
    if gone := [each for key, each in known.items() if key not in there]:
        party.left_assets = tuple(each for each in party.left_assets if each not in gone)
        text = f"There is no sign of {titles(each.asset for each in gone)} at {label(cell)}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=cell)
    if found := [each for key, each in there.items() if key not in known or known[key].asset != each.asset]:
        remember(turn, found)
        text = f"The party finds {titles(each.asset for each in found)} at {label(cell)}."
        turn.rule(RulingKind.TRANSPORT, rule, text, at=cell)
