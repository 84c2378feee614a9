"""Games of fifth edition."""

from support.table import Table, die, of_kind

ANA = {"id": "ana", "name": "Ana", "constitutionSave": 2}
BO = {"id": "bo", "name": "Bo"}


def fifth(on=". . .", *, members=(ANA,), **setup):
    return Table(on, ruleset="srd5", members=members, **setup)


def strip(symbol, length=20):
    return f"{symbol} " * length


def miles(turn):
    return 6 * len(of_kind(turn.rulings, "MOVE"))


def dice(purpose, *faces):
    """One roll for each face."""
    return [die(purpose, face) for face in faces]


def checks(turn, kind="SAVE"):
    return [(each.check.total, each.check.dc) for each in of_kind(turn.rulings, kind)]


def dice_of(turn, kind):
    return [each.rolls[0].dice for each in of_kind(turn.rulings, kind)]
