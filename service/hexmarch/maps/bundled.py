"""The map that a game gets when it brings none."""

from functools import cache
from importlib.resources import files

from hexmarch.maps.shapes import Map
from hexmarch.maps.world import World


@cache
def bundled_map() -> Map:
    return Map.model_validate_json(files(__package__).joinpath("bundled_map.json").read_bytes())


@cache
def bundled_world() -> World:
    return World.of(bundled_map())
