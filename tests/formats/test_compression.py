"""Journal entries and receipts as format 2 stores them."""

from hashlib import sha256

from hexmarch.sessions import compression
from hexmarch.sessions.compression import compressed, decompressed

ENTRY = b'{"version":2,"action":"travel","by":"PLAYER","rulings":[{"kind":"MOVE","day":1,"period":1}]}'


def test_the_dictionary_that_stored_games_need_has_not_changed():
    digest = "93043e20326cbb29862f6909f978220042b5f05143bd2eba6f5770d2d647a029"
    assert sha256(compression._USUAL_TEXT).hexdigest() == digest


def test_an_entry_reads_back_whether_compressed_or_plain_and_a_receipt_may_follow_it_with_more():
    stored = compressed(ENTRY)
    assert len(stored) < len(ENTRY)
    assert decompressed(stored) == decompressed(ENTRY) == decompressed(stored + b"a revision") == ENTRY
