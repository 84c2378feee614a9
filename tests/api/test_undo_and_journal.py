import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import BY_HAND, refusal
from support.table import east, hexes, sketch, swift

IN_EACH = pytest.mark.parametrize("ruleset", SYSTEMS)
LINE = sketch(". " * 9)


def everything(seat):
    session = {name: value for name, value in seat.session().items() if name not in ("version", "redoable")}
    return session, seat.map(), seat.rules()


@IN_EACH
@pytest.mark.rule("spags:table.undo")
def test_undo_restores_the_fog_and_redo_restores_the_step(api, ruleset):
    gm = api.new_game(ruleset=ruleset, map=LINE, skip=BY_HAND, fog=True, members=swift(ruleset))
    views = []
    for cell in east(2, 4):
        gm.player.travel(path=hexes(cell))
        views.append(everything(gm.player))

    assert gm.undo()["session"]["version"] == 5
    assert everything(gm.player) == views[1]
    assert [hex_["col"] for hex_ in gm.player.map()["hexes"]] == [1, 2, 3, 4]
    assert "4,1" not in str(gm.player.journal()) + gm.player.travelLog() + gm.travelLog()
    assert [entry["undone"] for entry in gm.journal()["entries"]] == [False, False, False, True, False]

    gm.redo()
    assert everything(gm.player) == views[2]
    assert "4,1" in gm.player.travelLog()


@IN_EACH
def test_doing_an_undone_action_again_gives_the_same_dice(api, ruleset):
    gm = api.new_game(ruleset=ruleset, map=LINE, skip=["EVENTS"])
    first = gm.forage(foragers=["ana", "bo"])["rulings"]
    gm.undo()
    assert gm.forage(foragers=["ana", "bo"])["rulings"] == first
    assert refusal(gm.redo).code == "NOTHING_TO_DO"


def test_undo_takes_back_map_edits_and_house_rules_which_touch_no_other_game(api):
    gm, other = api.new_game(), api.new_game()
    before, others = everything(gm), everything(other)
    gm.setHouseRules(houseRules={"movement": {"terrain": {"going": {"lava": "difficult"}}}})
    gm.editMap(hexes=[{"col": 3, "row": 7, "terrain": "lava"}])
    after = everything(gm)
    assert [hex_["terrain"] for hex_ in gm.map(minCol=3, maxCol=3, minRow=7, maxRow=7)["hexes"]] == ["lava"]
    assert everything(other) == others
    gm.undo(), gm.undo()
    assert everything(gm) == before
    gm.redo(), gm.redo()
    assert everything(gm) == after


def test_the_last_100_actions_can_be_undone(rest):
    gm = rest.new_game()
    for _ in range(130):
        gm.recordDeed(kind="GLORY")
    assert [gm.undo()["session"]["glory"] for _ in range(100)] == list(range(129, 29, -1))
    assert refusal(gm.undo).code == "NOTHING_TO_DO"
    assert [gm.redo()["session"]["glory"] for _ in range(100)] == list(range(31, 131))


def test_undo_does_not_bring_back_a_replaced_token(api):
    gm = api.new_game()
    gm.recordDeed(kind="GLORY")
    old, gm.token = gm.through(api), gm.replaceToken(role="GM")["token"]
    assert gm.undo()["session"]["glory"] == 0
    assert refusal(old.session).code == "UNAUTHENTICATED"


def test_the_journal_is_paged_with_one_entry_for_each_version(api):
    gm = api.new_game()
    for number in range(4):
        gm.writeNote(text=f"Note {number}", secret=number == 2)
    pages = [gm.player.journal(after=after, limit=2) for after in (0, 2, 4, 9)]
    assert [([entry["version"] for entry in page["entries"]], page["nextAfter"]) for page in pages] == [
        ([1, 2], 2),
        ([3, 4], 4),
        ([5], None),
        ([], None),
    ]
    assert pages[1]["entries"][1] == {
        "version": 4,
        "time": None,
        "action": None,
        "by": None,
        "rulings": [],
        "undone": False,
        "concerns": None,
        "alsoConcerns": [],
        "seat": None,
        "seatName": None,
    }
    assert gm.journal(after=3, limit=1)["entries"][0]["rulings"][0]["text"] == "Note 2"


def test_users_text_stays_text_in_the_travel_log(api):
    gm = api.new_game(members=[{"id": "x", "name": "<img src=x> [a](http://b)"}], skip=BY_HAND)
    gm.writeNote(text="one\n\n# two *three*")
    assert gm.travelLog().splitlines()[2:] == [
        "## Day 1",
        "",
        r"- **Period 1.** The journey of \<img src=x\> \[a\](http\://b) begins at Wrenmarket (2,7), in summer.",
        r"- **Period 1.** one \# two \*three\*",
    ]


def test_control_characters_do_not_reach_the_travel_log(api):
    gm = api.new_game(skip=BY_HAND)
    gm.writeNote(text="a\x00b\x1b[2Jc\x7fd\x9be\u202ef\u2028g\x85h")
    assert gm.travelLog().endswith("** a?b?\\[2Jc?d?e?f g h\n".replace("?", "\N{REPLACEMENT CHARACTER}"))
