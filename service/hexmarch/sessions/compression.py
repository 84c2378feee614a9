"""Journal entries and receipts as they are stored: JSON, compressed with Zstandard."""

import threading

from zstandard import FRAME_HEADER, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

_USUAL_TEXT = (
    b'{"version":1,"time":"2000-01-01T00:00:00.000Z","action":"travel","by":"PLAYER","seat":null,"seatName":null,'
    b'"rulings":[{"kind":"MOVE","day":1,"period":1,"text":"The party ","rule":"","origin":"DEFAULT","also":[],'
    b'"hex":null,"member":null,"rolls":[],"check":null,"outcome":{"total":1,"modifiers":[],"result":null},'
    b'"effects":[],"audience":"GM","secret":true},{"kind":"","day":1,"period":1,"text":" against DC ","rule":"",'
    b'"origin":"BOOK","also":[{"rule":"","origin":"READING"}],"hex":{"col":1,"row":1},"member":"",'
    b'"rolls":[{"purpose":"","member":null,"dice":"1d20","faces":[1],"given":false,"givenBy":null,'
    b'"givenTotal":null,"bonus":0,"bonusName":null}],"check":{"dc":1,"total":1,"success":true,'
    b'"modifiers":[{"name":"","value":1,"origin":null}],"dcModifiers":[{"name":"","value":1,"origin":"BOOK"}]},'
    b'"outcome":null,"effects":[{"kind":"POSITION","member":null,"amount":0,"key":null,"hexes":[{"col":1,"row":1}],'
    b'"now":{"position":{"col":1,"row":1},"terrain":""}},{"kind":"SUPPLIES","member":null,"amount":1,'
    b'"key":"personDays","hexes":[],"now":{"supplies.personDays":1}},{"kind":"TIME","member":null,"amount":1,'
    b'"key":null,"hexes":[],"now":{"day":1,"period":1}},{"kind":"STATUS","member":null,"amount":0,"key":null,'
    b'"hexes":[],"now":{"supplies.partyDays":1,"supplies.remainder":0}}],"audience":"PARTY","secret":false}],'
    b'"undone":false,"concerns":null,"alsoConcerns":[]}'
)
"""The dictionary. Stored games cannot be read without these very bytes, so they must never change."""


class _Codecs(threading.local):
    """Neither may be used by two threads at once."""

    def __init__(self) -> None:
        dictionary = ZstdCompressionDict(_USUAL_TEXT)
        self.compress = ZstdCompressor(level=1, dict_data=dictionary).compress
        self.decompress = ZstdDecompressor(dictionary).decompress


_codecs = _Codecs()


def compressed(document: bytes) -> bytes:
    return _codecs.compress(document)


def decompressed(stored: bytes) -> bytes:
    """Format 1 stored its journal as plain JSON. Any bytes after the compressed text are ignored."""
    return _codecs.decompress(stored) if stored.startswith(FRAME_HEADER) else stored
