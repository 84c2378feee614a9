"""What travels with a party and is no member of it: hirelings, animals, vehicles and boats."""

from typing import Annotated

from pydantic import Field

from hexmarch.maps.models import Hex
from hexmarch.metadata import Metadata
from hexmarch.models import Choices, FrozenModel, Id, Key, Name

MOST_ASSETS = 500
"""In a campaign, whether with its parties or left."""

AssetKindKey = Annotated[Key, Choices("asset_kind")]
AssetCount = Annotated[int, Field(ge=1, le=1_000)]
Fatigue = Annotated[int, Field(ge=0, le=1_000)]


class Asset(FrozenModel):
    """A hireling, an animal, a vehicle or a boat, or several alike that stay together."""

    id: Id
    """Your own id for it, unique among the campaign's assets."""
    kind: AssetKindKey
    """A kind in the rule `table.assets`, such as `mule`."""
    name: Name
    """What it is called."""
    count: AssetCount = 1
    """How many there are."""
    fatigue: Fatigue = 0
    """How tired a hireling or an animal is. The rule `table.followers` says when it is spent."""
    metadata: Metadata | None = None
    """Your own data, up to 2,000 bytes of JSON. Players get it too."""

    @property
    def title(self) -> str:
        return self.name if self.count == 1 else f"{self.name} ({self.count})"


class LeftAsset(FrozenModel):
    """An asset that stays in a hex until a party takes it."""

    asset: Asset
    """What it is."""
    hex: Hex
    """Where it is."""
    moored: bool = False
    """Whether it is a boat that this party landed from, and so boards again without being told."""
    person_days: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    """The stores that stay with it, as the party could not carry them. Whoever takes it gets them."""


Assets = Annotated[tuple[Asset, ...], Field(max_length=MOST_ASSETS)]
LeftAssets = Annotated[tuple[LeftAsset, ...], Field(max_length=MOST_ASSETS)]
