"""From a file's bytes to its text."""

import gzip
import zlib
from io import BytesIO

import chardet

from hexmarch.maps.readers.file_limits import MOST_BYTES, at_most, unreadable

_GZIP = b"\x1f\x8b"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"]
_NOT_TEXT = "The file is cut short, holds NUL bytes, or is not UTF-8, UTF-16 or Windows-1252."


def text_of(data: bytes) -> str:
    """The text, with every line ending as a line feed."""
    if data.startswith(_OLD_OFFICE):
        raise unreadable("The file is an old .xls workbook, or has a password. Save it as plain XLSX or CSV.")
    if not data:
        return ""
    found = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None)
    try:
        text = data.decode(found["encoding"]) if found["encoding"] else None
    except UnicodeDecodeError as error:
        raise unreadable(_NOT_TEXT) from error
    if text is None or "\0" in text:
        raise unreadable(_NOT_TEXT)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def gunzipped(data: bytes) -> bytes:
    """Any other file is given back as it is."""
    at_most(len(data), MOST_BYTES, "bytes")
    if not data.startswith(_GZIP):
        return data
    try:
        unpacked = gzip.GzipFile(fileobj=BytesIO(data)).read(MOST_BYTES + 1)
    except (EOFError, OSError, zlib.error) as error:
        raise unreadable("The compressed file is cut short or damaged. Save or copy it again.") from error
    at_most(len(unpacked), MOST_BYTES, "bytes when unpacked")
    return unpacked
