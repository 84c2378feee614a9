"""The day of src/story.ts, through openapi-python-client's `hexmarch_client`."""

import sys

from hexmarch_client import AuthenticatedClient, Client, models
from hexmarch_client.api.playing import add_seat, camp, forage, give_rolls
from hexmarch_client.api.reading import journal, session
from hexmarch_client.api.starting import create_session

URL = sys.argv[1]
setup = models.CreateSession(
    ruleset="spags",
    members=[models.NewMember(id="ana"), models.NewMember(id="bo")],
    start=models.Hex(col=4, row=7),
    real_dice=True,
    skip=[models.Subsystem.WEATHER, models.Subsystem.EVENTS, models.Subsystem.DISEASE],
)
game = create_session.sync(client=Client(URL), body=setup)


def call(operation, token, **options):
    with AuthenticatedClient(URL, token) as client:
        return operation.sync(game.session.id, client=client, **options)


def roll(token, member, total):
    given = models.GivenRollInput(purpose=models.Purpose.FORAGE, member=member, total=total)
    return call(give_rolls, token, body=models.GiveRolls(rolls=[given]))


def tell(what, reply):
    if isinstance(reply, models.Problem):
        print(f"{what}: {reply.code}")
        return
    view = getattr(reply, "session", reply)
    waiting = " and ".join(each.member for each in view.pending.needed_rolls) if view.pending else "nobody"
    print(f"{what}: day {view.day}, waiting for {waiting}")


kim, lee = (
    call(add_seat, game.gm_token, body=models.AddSeat(name=name, members=[member])).token
    for name, member in [("Kim", "ana"), ("Lee", "bo")]
)
tell("Kim forages", call(forage, kim, body=models.Forage(foragers=["ana", "bo"])))
tell("Kim rolls for Bo", roll(kim, "bo", 20))
tell("Kim rolls for Ana", roll(kim, "ana", 23))
input("restart\n")
tell("Lee looks", call(session, lee))
tell("Lee rolls for Bo", roll(lee, "bo", 4))
tell("Lee camps", call(camp, lee, body=models.Camp()))
rolls = [each for entry in call(journal, kim).entries for ruling in entry.rulings for each in ruling.rolls]
print("rolled:", ", ".join(f"{each.member} {each.given_total}" for each in rolls))
