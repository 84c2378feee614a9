"""A state machine plays several parties at once through two workers, and nothing is lost or doubled."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from hexmarch.systems.registry import SYSTEMS
from support.clients import GraphQLClient, Refused, RestClient, Seat
from support.parties import campaign
from support.processes import Service
from support.table import hexes, sketch

IDS = [f"m{number}" for number in range(8)]
STORES = 97
picks = strategies.integers(0, 7)


def portable(gm):
    """The export, less what an import changes."""
    file = gm.export()
    file["journal"] = [entry for entry in file["journal"] if entry["action"] != "importSession"]
    for entry in file["journal"]:
        del entry["version"], entry["concerns"]
    return file


class OpenTable(RuleBasedStateMachine):
    """Supplies are run by hand, so their total never changes. Each step goes to a worker of its own choosing."""

    def __init__(self, ruleset, workers, done):
        super().__init__()
        self.ruleset, self.workers, self.done = ruleset, workers, done

    @initialize()
    def begin(self):
        ruleset, skip = self.ruleset, ["NAVIGATION", "EVENTS", "SUPPLIES", "DISEASE"]
        gm = campaign(self.workers[0], IDS, ruleset=ruleset, skip=skip, fog=True, map=sketch(". . . . ."))
        file = gm.export()
        file["state"]["personDays"] = STORES
        self.adopt(file)
        self.attempt(self.seat(0), "splitParty", members=IDS[:3])
        self.look()

    def adopt(self, file):
        gm = Seat.of(self.workers[0], self.workers[0].call("importSession", {"file": file}))
        self.token, self.campaign = gm.token, gm.campaign()

    def party(self, pick):
        return self.campaign["parties"][pick % len(self.campaign["parties"])]

    def seat(self, pick, worker=0):
        return Seat(self.workers[worker % 2], self.party(pick)["id"], self.token)

    def attempt(self, seat, name, **fields):
        try:
            reply = getattr(seat, name)(**fields)
        except Refused as refused:
            if refused.code in ("INTERNAL", "UNAVAILABLE"):
                raise
            self.done.add(f"{name} {refused.code}")
            return None
        self.done.add(name)
        return reply

    def look(self):
        """Through any party that is left."""
        for pick in range(len(self.campaign["parties"])):
            if read := self.attempt(self.seat(pick), "campaign"):
                self.campaign = read
                return
        raise AssertionError("Every party has gone.")

    def benched(self):
        return [each["id"] for each in self.campaign["roster"] if each["party"] is None]

    @rule(pick=picks, worker=picks, count=strategies.integers(1, 2))
    def split(self, pick, worker, count):
        fields = {"members": self.party(pick)["members"][:count], "key": str(self.party(pick)["version"])}
        first = self.attempt(self.seat(pick, worker), "splitParty", **fields)
        assert self.attempt(self.seat(pick, worker + 1), "splitParty", **fields) == first

    @rule(pick=picks, other=picks, worker=picks)
    def merge(self, pick, other, worker):
        self.attempt(self.seat(other, worker + 1), "setPosition", position=self.party(pick)["position"])
        self.attempt(self.seat(pick, worker), "mergeParty", party=self.party(other)["id"])

    @rule(pick=picks, worker=picks)
    def swap_with_the_bench(self, pick, worker):
        members = self.party(pick)["members"][1:] + self.benched()[:1]
        self.attempt(self.seat(pick, worker), "setParty", members=members or self.party(pick)["members"])

    @rule(pick=picks, worker=picks)
    def add(self, pick, worker):
        first, *others = self.party(pick)["members"]
        self.attempt(self.seat(pick, worker), "setParty", members=others or [first])
        self.attempt(self.seat(pick, worker + 1), "addParty", members=[first], personDays=0)

    @rule(pick=picks, worker=picks, always=strategies.booleans())
    def share(self, pick, worker, always):
        self.attempt(self.seat(pick, worker), "shareMaps", always=always)

    @rule(pick=picks, worker=picks)
    def roll_weather(self, pick, worker):
        self.attempt(self.seat(pick, worker), "rollWeather")

    @rule(col=strategies.integers(1, 5), waits=strategies.booleans())
    def all_play_at_once(self, col, waits):
        name, fields = ("wait", {}) if waits else ("travel", {"to": hexes((col, 1))[0]})
        seats = [self.seat(pick, pick) for pick in range(len(self.campaign["parties"]))]
        with ThreadPoolExecutor(len(seats)) as pool:
            replies = list(pool.map(lambda seat: self.attempt(seat, name, **fields), seats))
        for seat, reply in zip(seats, replies, strict=True):
            assert reply is None or reply["session"] == seat.session()

    @rule(pick=picks)
    def two_take_one_character_at_once(self, pick):
        wanted = self.benched()[:1]

        def take(each):
            return self.attempt(
                self.seat(each, each), "setParty", members=self.party(each)["members"] + wanted
            )

        with ThreadPoolExecutor(2) as pool:
            assert any(list(pool.map(take, (pick, pick + 1))))

    @rule(
        pick=picks,
        worker=picks,
        names=strategies.lists(strategies.sampled_from(["undo", "undo", "redo"]), min_size=1, max_size=4),
    )
    def undo_and_redo(self, pick, worker, names):
        for step, name in enumerate(names):
            self.attempt(self.seat(pick, worker + step), name)

    @rule(pick=picks, worker=picks)
    def undo_leaves_the_others_alone_and_redo_restores_all(self, pick, worker):
        def state():
            read = self.seat(pick, worker).campaign()
            return [each | {"version": 0} for each in read["parties"]], read["roster"]

        before = state()
        if self.attempt(self.seat(pick, worker), "undo"):
            after = {each["id"]: (each["day"], each["period"], each["position"]) for each in state()[0]}
            for each in before[0]:
                if each["id"] != self.party(pick)["id"] and each["id"] in after:
                    assert after[each["id"]] == (each["day"], each["period"], each["position"])
            self.seat(pick, worker + 1).redo()
            assert state() == before

    @rule(pick=picks, worker=picks)
    def undo_a_split_that_has_been_built_on(self, pick, worker):
        seat = self.seat(pick, worker)
        if formed := self.attempt(seat, "splitParty", members=self.party(pick)["members"][:1]):
            Seat(self.workers[(worker + 1) % 2], formed["newSession"]["id"], self.token).wait()
            assert self.attempt(seat, "undo") is None

    @rule(pick=picks)
    def move_by_export(self, pick):
        before = portable(self.seat(pick, 1))
        self.adopt(self.seat(pick).export())
        assert portable(self.seat(0, 1)) == before
        self.done.add("importSession")

    @invariant()
    def nothing_is_lost_or_doubled(self):
        self.look()
        parties, roster = self.campaign["parties"], self.campaign["roster"]
        assert self.seat(0, 1).campaign() == self.campaign
        assert sorted(each["id"] for each in roster) == IDS
        assert sum(each["personDays"] for each in parties) == STORES
        weather = {}
        for pick, party in enumerate(parties):
            session = self.seat(pick, pick).session()
            assert [each["id"] for each in session["members"]] == party["members"] != []
            assert weather.setdefault(session["day"], session["weather"]) == session["weather"]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_several_parties_play_through_two_workers(ruleset, service, redis_server, tmp_path):
    done = set()
    with (
        Service(tmp_path, redis_url=redis_server.url) as second,
        RestClient(service.url) as rest,
        GraphQLClient(second.url) as gql,
    ):
        budget = settings(max_examples=6, stateful_step_count=18, phases=["generate"])
        run_state_machine_as_test(lambda: OpenTable(ruleset, (rest, gql), done), settings=budget)
    assert {
        "splitParty",
        "mergeParty",
        "addParty",
        "undo",
        "redo",
        "undo BUILT_UPON",
        "importSession",
    } <= done
    assert "Traceback" not in second.output
