"""The hours of a day's travel, and what each does to those who march through it."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.rulings import modifier
from hexmarch.engine.transport.followers import overwork
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.srd5 import encounters, provisions
from hexmarch.systems.srd5.d20_tests import Edge
from hexmarch.systems.srd5.health import save_or_tire
from hexmarch.systems.srd5.movement import HOUR
from hexmarch.systems.srd5.party import Srd5Game, Srd5Turn
from hexmarch.systems.srd5.vocabulary import Srd5Purpose


def require_daylight(game: Srd5Game) -> None:
    if game.party.night:
        raise Refusal(Code.OUT_OF_ORDER, "The day's travel is over: send `camp` or `wait` to reach dawn.")


def spend(turn: Srd5Turn, seconds: int, *, at_ease: bool = False) -> None:
    """Lets time pass on the move, once the ruling that spent it has been given. `at_ease`: a crew does the work."""
    party = turn.party
    before, worked = party.spent // HOUR, (party.spent - party.sailed) // HOUR
    party.spent += seconds
    party.sailed += seconds if at_ease else 0
    extended = range(max(worked, turn.rules.travel.day.hours) + 1, (party.spent - party.sailed) // HOUR + 1)
    if extended:
        overwork(turn)
    if turn.runs(Subsystem.HEALTH):
        for _ in range(before, party.spent // HOUR):
            _endure_cold(turn, in_camp=False)
            _endure_heat(turn)
        for hour in extended:
            _endure_extended_travel(turn, hour)
    encounters.check_on_the_move(turn)


def endure_the_night(turn: Srd5Turn) -> None:
    if turn.runs(Subsystem.HEALTH):
        for _ in range(turn.rules.environment.shelter.hours):
            _endure_cold(turn, in_camp=True)


def _endure_extended_travel(turn: Srd5Turn, hour: int) -> None:
    rule, over = turn.rules.travel.extended, hour - turn.rules.travel.day.hours
    dc = [modifier("extended travel", rule.dc, rule), modifier("extra hours", over, rule)]
    for member in [each for each in turn.party.members if each.able]:
        save_or_tire(turn, member, Srd5Purpose.EXTENDED_TRAVEL, rule, dc, f"hour {hour} of travel")


def _endure_cold(turn: Srd5Turn, *, in_camp: bool) -> None:
    rule, shelter = turn.rules.environment.cold, turn.rules.environment.shelter
    if turn.party.weather not in rule.weather or turn.place.settlement:
        return
    warm = {*shelter.on_the_march, *(("bedroll", *shelter.in_camp) if in_camp else ())}
    for member in turn.party.living:
        if not member.resists_cold and warm.isdisjoint(member.equipment):
            edge = Edge(advantage=in_camp and "blanket" in member.equipment)
            dc = [modifier("extreme cold", rule.dc, rule)]
            save_or_tire(turn, member, Srd5Purpose.COLD, rule, dc, "an hour's cold", edge)


def _endure_heat(turn: Srd5Turn) -> None:
    party, rule = turn.party, turn.rules.environment.heat
    if party.weather not in rule.weather or provisions.has_water(turn):
        party.hot_hours = 0
        return
    dc = [modifier("extreme heat", rule.dc, rule)]
    if party.hot_hours:
        dc.append(modifier("earlier hours", rule.rise * party.hot_hours, rule))
    party.hot_hours += 1
    for member in party.living:
        if not member.resists_fire:
            edge = Edge(disadvantage=member.armoured)
            save_or_tire(turn, member, Srd5Purpose.HEAT, rule, dc, "an hour's heat without water", edge)
