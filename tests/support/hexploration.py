"""Plays Pathfinder 2e on little maps."""

from support.reaches import answer
from support.table import Table, die

PLAIN = ". " * 20


def explorers(on=PLAIN, *sheets, weather=None, **setup):
    """Each sheet is a member's: Ana's, Bo's and so on. By default Ana goes alone, at Speed 30."""
    members = [
        {"id": name.lower(), "name": name, "speed": 30, "level": 3, **sheet}
        for name, sheet in zip(("Ana", "Bo", "Cy", "Di", "Ed", "Flo"), sheets or [{}], strict=False)
    ]
    table = Table(on, ruleset="pf2e", members=members, **{"fog": False, **setup})
    if weather:
        table.do("setWeather", weather=weather)
    return table


def ask(question, **fields):
    return answer("pf2e", question, **fields)


def fatigued(table, member="ana"):
    return "FATIGUED" in table.member(member).conditions


def subsist(table, face, member="ana"):
    turn = table.do("forage", foragers=[member], rolls=[die("FORAGE", face)])
    return next(ruling for ruling in turn.rulings if ruling.kind == "FORAGE")
