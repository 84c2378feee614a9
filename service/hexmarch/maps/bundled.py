"""The map that a game gets when it brings none."""

from functools import cache
from importlib.resources import files

from hexmarch.maps.models import Map
from hexmarch.maps.world import World
from hexmarch.models import from_json


@cache
def bundled_map() -> Map:
    return from_json(Map, files(__package__).joinpath("bundled_map.json").read_bytes())


@cache
def bundled_world() -> World:
    return World.of(bundled_map())
