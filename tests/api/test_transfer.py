"""Export, import and deletion."""

import gzip
import json

import pytest

from hexmarch.systems.registry import SYSTEMS
from support.clients import RestClient, Seat, refusal
from support.processes import Service
from support.table import hexes


def played(client, ruleset="spags"):
    gm = client.new_game(
        ruleset=ruleset, fog=True, skip=["EVENTS"], houseRules={"table": {"hitPoints": {"firstLevel": 12}}}
    )
    gm.travel(path=hexes((3, 7), (4, 7)))
    gm.editMap(hexes=[{"col": 1, "row": 1, "terrain": "blight", "note": "Ssh."}])
    gm.writeNote(text="A secret.", secret=True)
    gm.setSupplies(personDays=40)
    gm.undo()
    return gm


def views(gm):
    ignored = ("id", "version", "undoable", "redoable")
    return [
        (
            {name: value for name, value in seat.session().items() if name not in ignored},
            seat.map(),
            seat.rules(),
            seat.journal(limit=6)["entries"],
        )
        for seat in (gm, gm.player)
    ]


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("elsewhere")) as service, RestClient(service.url) as client:
        yield client


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_game_moves_whole_to_another_store_and_back_and_plays_on_the_same(api, elsewhere, ruleset):
    gm = played(api, ruleset)
    file = gm.export()
    moved = Seat.of(elsewhere, elsewhere.look_up("importSession", file=file))
    back = Seat.of(api, api.look_up("importSession", file=moved.export()))

    assert (file["format"], gm.token in str(file)) == (2, False)
    assert views(gm) == views(moved) == views(back)
    assert refusal(Seat(api, back.id, gm.token).session).code == "UNAUTHENTICATED"
    assert gm.camp()["rulings"] == moved.camp()["rulings"] == back.camp()["rulings"]


@pytest.mark.parametrize(
    ("damage", "code", "field"),
    [
        (lambda file: file.clear(), "INVALID_EXPORT", "file"),
        (lambda file: file.update(format=3), "UNSUPPORTED_FORMAT", "file.format"),
        (lambda file: file["journal"].pop(0), "INVALID_EXPORT", "file.journal"),
        (lambda file: file["state"].update(personDays=-1), "INVALID_EXPORT", "file.state.personDays"),
        (lambda file: file["state"].update(position=[99, 99]), "INVALID_EXPORT", "file.state"),
        (lambda file: file["state"].update(reckoned=[3, 3]), "INVALID_EXPORT", "file.state"),
        (
            lambda file: file["state"].update(pendingEvent={"kind": "MONSTER", "name": "x", "number": 2**40}),
            "INVALID_EXPORT",
            "file.state",
        ),
        (lambda file: file["journal"][0].update(concerns=2**31), "INVALID_EXPORT", "file.journal"),
        (
            lambda file: file["rules"]["forage"]["dc"].pop("other"),
            "INVALID_EXPORT",
            "file.rules.forage.dc.other",
        ),
        (
            lambda file: file["map"]["hexes"][0].update(terrain="lava"),
            "INVALID_MAP",
            "file.map.hexes.0.terrain",
        ),
    ],
)
def test_a_damaged_export_is_refused(api, damage, code, field):
    file = played(api).export()
    damage(file)
    refused = refusal(api.look_up, "importSession", file=file)
    assert (refused.code, refused.field) == (code, field)


def test_deleting_a_game_leaves_nothing_of_it(api, redis_server):
    gm = played(api)
    gm.wait(key="k")
    with redis_server.client() as redis:
        assert redis.keys(f"*{gm.id}*")
        assert gm.deleteSession() == {"deletedId": gm.id}
        assert not redis.keys(f"*{gm.id}*")
    assert (refusal(gm.session).code, refusal(gm.wait, key="k").code) == ("NOT_FOUND", "NOT_FOUND")


def test_a_flood_of_faulty_entries_is_refused_at_its_first(rest):
    file = played(rest).export() | {"journal": [{}] * 100_000}
    assert [error["field"] for error in refusal(rest.look_up, "importSession", file=file).errors] == [
        "file.journal.0.version"
    ]


def upload(client, body, **headers):
    return client.http.post("/v1/imports", content=body, headers=headers)


@pytest.mark.parametrize(
    "saved",
    [
        lambda file: json.dumps(file, sort_keys=True, indent=4).encode(),
        lambda file: json.dumps(dict(reversed(file.items())), ensure_ascii=False).encode("utf-8-sig"),
        lambda file: json.dumps(file, indent="\t").replace("\n", "\r\n").encode("utf-16"),
        lambda file: gzip.compress(json.dumps(file).encode()),
    ],
    ids=["sorted and indented", "reversed with a mark", "UTF-16", "gzipped"],
)
def test_an_export_imports_however_it_was_saved(rest, saved):
    gm = played(rest)
    gm.writeNote(text="Zoë rolls 🎲.")
    file = gm.export()
    again = Seat.of(rest, upload(rest, saved(file)).json()).export()
    again["journal"].pop()
    assert again == file


@pytest.mark.parametrize(
    "damage",
    [
        lambda body: b"",
        lambda body: body[:-20],
        lambda body: body + b"{}",
        lambda body: body.replace(b"A secret.", b"\xff"),
        lambda body: body.replace(b"A secret.", rb"\udc00"),
        lambda body: gzip.compress(body)[:-20],
        lambda body: gzip.compress(body)[:-8] + bytes(8),
    ],
)
def test_a_file_that_is_cut_short_or_corrupt_is_refused(rest, damage):
    reply = upload(rest, damage(json.dumps(played(rest).export()).encode()))
    assert (reply.status_code, reply.json()["code"]) == (400, "MALFORMED_REQUEST")


def test_a_map_too_large_to_check_in_the_worker_starts_a_game_and_moves_whole(api):
    land = [{"col": col, "row": row, "terrain": "forest"} for col in range(60) for row in range(60)]
    gm = api.new_game(map={"hexes": land, "ways": [{"kind": "ROAD", "hexes": hexes((0, 0), (0, 1))}]})
    moved = Seat.of(api, api.look_up("importSession", file=gm.export()))
    assert gm.made["session"] == gm.session()
    assert len(gm.map()["hexes"]) == 3_600
    assert moved.map() == gm.map()
