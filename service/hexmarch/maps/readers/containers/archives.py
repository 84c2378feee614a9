"""Opens a zip in memory."""

import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from hexmarch.maps.readers.file_limits import MOST_BYTES, MOST_FILES, at_most, unreadable

_ENTRY = b"PK\x01\x02"
_NAMED_IN_UTF8 = 0x800
_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
_DAMAGED = "The zip or workbook is cut short or damaged. Save or copy it again."


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    def __init__(self, data: bytes) -> None:
        at_most(data.count(_ENTRY), MOST_FILES, "files in it")
        try:
            self._zip = ZipFile(BytesIO(data))
        except _FAULTS as error:
            raise unreadable(_DAMAGED) from error
        self.files = sorted(
            (entry for entry in self._zip.infolist() if not entry.filename.endswith("/")),
            key=lambda entry: entry.filename,
        )
        self.names = {entry.filename: entry for entry in self.files}
        self._unpacked = 0

    def read(self, entry: ZipInfo) -> bytes:
        """All that is read counts towards one limit."""
        if entry.flag_bits & 1:
            raise unreadable("The zip has a password. Save it without one.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack without a bound.
            raise unreadable("The zip is packed by an unusual method. Save it with the default one, Deflate.")
        self._unpacked += entry.file_size
        at_most(self._unpacked, MOST_BYTES, "bytes when unpacked")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _FAULTS as error:
            raise unreadable(_DAMAGED) from error


def path_of(entry: ZipInfo) -> PurePosixPath:
    """macOS writes names as UTF-8 without marking them so."""
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))
