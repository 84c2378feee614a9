"""Seats at a campaign of several parties."""

from support.clients import BY_HAND, Seat
from support.table import sketch, swift

IDS = ["ana", "bo", "cy", "di"]


def campaign(api, ids=IDS, **setup):
    """On open ground, with every rule run by hand unless `skip` says otherwise."""
    members = swift(setup.get("ruleset"), *({"id": each, "name": each.title(), "level": 3} for each in ids))
    return api.new_game(
        **{"map": sketch((". " * 9 + "\n") * 3), "skip": BY_HAND, "members": members, **setup}
    )


def seat_at(gm, formed):
    """The GM's seat at the party that a reply has formed."""
    seat = Seat(gm.client, formed["newSession"]["id"], gm.token)
    seat.player = Seat(gm.client, seat.id, formed["playerToken"])
    return seat


def split(gm, *members, **more):
    return seat_at(gm, gm.splitParty(members=list(members), **more))


def member_ids(seat):
    return [member["id"] for member in seat.session()["members"]]


def stores(seat):
    return seat.session()["supplies"]["personDays"]
