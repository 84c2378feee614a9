import gzip
from pathlib import Path

import pytest

from hexmarch.maps.models import Map
from hexmarch.maps.readers import ImportOptions, read_map
from hexmarch.refusals import Refusal
from hexmarch.validation import validate_document
from support.table import build


class Result:
    def __init__(self, data, **options):
        imported = read_map(data.encode() if isinstance(data, str) else data, build(ImportOptions, **options))
        # Building a map checks nothing, so every map read is put through the check that a new session makes.
        assert validate_document(Map, imported.map.to_json()) == imported.map
        self.map, self.report = imported.map, imported.report
        self.hexes = {hex_.cell: hex_ for hex_ in self.map.hexes}
        self.ways = [[hex_.cell for hex_ in way.hexes] for way in self.map.ways]
        self.added = {each.hex.cell: each.crossing for each in self.report.added_crossings}
        self.unknown = [(each.word, each.count, each.terrain) for each in self.report.unknown_words]


@pytest.fixture(scope="session")
def read():
    return Result


@pytest.fixture(scope="session")
def refusal():
    def refuse(data):
        with pytest.raises(Refusal) as raised:
            Result(data)
        assert raised.value.errors[0].field == "file"
        return raised.value

    return refuse


@pytest.fixture(scope="session")
def sample():
    return lambda name: Path(__file__).with_name(name).read_text("utf-8")


@pytest.fixture(scope="session")
def wxx():
    return lambda xml: gzip.compress(xml.encode("utf-16"), mtime=0)
