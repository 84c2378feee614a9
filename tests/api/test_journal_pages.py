"""The journal's times, paging backwards, and filters."""

from datetime import UTC, datetime

from hexmarch.sessions.operations.journal import MOST_SEARCHED
from support.clients import BY_HAND, Seat
from support.table import sketch


def versions(page):
    return [entry["version"] for entry in page["entries"]]


def test_an_entry_has_the_time_at_which_it_was_made_unless_it_is_secret_or_old(api):
    start = datetime.now(UTC).replace(microsecond=0)
    gm = api.new_game(skip=BY_HAND)
    gm.writeNote(text="Open")
    gm.undo()
    gm.writeNote(text="Secret", secret=True)
    times = [entry["time"] for entry in gm.journal()["entries"]]
    moments = [start, *map(datetime.fromisoformat, times), datetime.now(UTC)]
    assert moments == sorted(moments)
    assert [entry["time"] for entry in gm.player.journal()["entries"]] == [*times[:3], None]
    file = gm.export()
    del file["journal"][0]["time"]
    copy = Seat.of(api, api.call("importSession", {"file": file}))
    assert [entry["time"] for entry in copy.journal(limit=4)["entries"]] == [None, *times[1:]]


def test_the_journal_pages_backwards(api):
    gm = api.new_game(skip=BY_HAND)
    for number in range(4):
        gm.writeNote(text=str(number))
    pages = [gm.journal(newestFirst=True, limit=2)]
    while before := pages[-1]["nextBefore"]:
        pages.append(gm.journal(before=before, limit=2))
    assert list(map(versions, pages)) == [[5, 4], [3, 2], [1]]
    assert {page["nextAfter"] for page in pages} == {None}
    assert versions(gm.journal(after=2, before=99)) == [5, 4, 3]
    assert gm.journal(before=1) == {"entries": [], "nextAfter": None, "nextBefore": None}


def test_filters_find_only_what_the_role_knows(api):
    gm = api.new_game(map=sketch(". ."), skip=BY_HAND)
    gm.forage(foragers=["ana", "bo"])
    gm.setClock(day=3)
    gm.forage(foragers=["bo"])
    gm.writeNote(text="Secret", secret=True)
    gm.changeMember(member="ana", changes={"level": 2})
    assert versions(gm.journal(action="forage")) == [2, 4]
    assert versions(gm.journal(member="ana", after=1)) == [2, 6]
    assert versions(gm.journal(day=3, kinds=["FORAGE", "NOTE"], newestFirst=True)) == [5, 4]
    page = gm.journal(kinds=["FORAGE"], member="bo", limit=1)
    assert ([each["member"] for each in page["entries"][0]["rulings"]], page["nextAfter"]) == (["bo"], 2)
    assert (
        versions(gm.player.journal(kinds=["NOTE"])) == versions(gm.player.journal(action="writeNote")) == []
    )


def test_a_filter_searches_a_long_journal_a_stretch_at_a_time(rest):
    file = rest.new_game(skip=BY_HAND).export()
    file["journal"] += [{"version": version} for version in range(2, MOST_SEARCHED + 50)]
    gm = Seat.of(rest, rest.call("importSession", {"file": file}))
    first = gm.journal(kinds=["START"], newestFirst=True)
    assert (first["entries"], first["nextBefore"]) == ([], 51)
    assert versions(gm.journal(kinds=["START"], before=51)) == [1]
