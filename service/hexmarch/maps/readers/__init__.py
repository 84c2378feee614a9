"""Reads a GM's own map. A reader sees only the bytes that it is given: it opens nothing that they name."""

from hexmarch.maps.readers.file_limits import MOST_BYTES
from hexmarch.maps.readers.models import ImportedMap, ImportOptions, ImportReport, TerrainWord

__all__ = ["MOST_BYTES", "ImportOptions", "ImportReport", "ImportedMap", "TerrainWord", "read_map"]


def read_map(data: bytes, options: ImportOptions) -> ImportedMap:
    """The map in a file of any format that we read, told from its content."""
    # Files are read in another process, so a serving worker need not load the readers.
    from hexmarch.maps.readers.formats import read_file

    read = read_file(data, options)
    return read if isinstance(read, ImportedMap) else read.finish()
