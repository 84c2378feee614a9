"""The flat check as each day starts, and what it brings."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import Purpose
from hexmarch.engine.encounter_rolls import gms_table_stands_alone, roll_encounter
from hexmarch.engine.encounters import meet
from hexmarch.engine.given_rolls import GivenRolls
from hexmarch.engine.questions import DicedLookUp, Scene
from hexmarch.engine.ruleset import Passage
from hexmarch.engine.rulings import Modifier, Outcome, Ruling, RulingKind, modifier, total_of
from hexmarch.engine.tables import fitting
from hexmarch.engine.transport.outfit import outfit_of
from hexmarch.engine.wording import counted, spoken
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterKind
from hexmarch.maps.world import World
from hexmarch.models import FrozenModel, Key
from hexmarch.systems.pf2e.checks import Degree, attempt, degree_of
from hexmarch.systems.pf2e.party import Encounter, EncounterNature, Pf2eGame, Pf2eTurn
from hexmarch.systems.pf2e.ruleset import Pf2eRules
from hexmarch.systems.pf2e.vocabulary import Pf2ePurpose

_KINDS = {
    EncounterNature.HARMLESS: (EncounterKind.TRAVELLER, EncounterKind.AUTHORITY),
    EncounterNature.HAZARD: (EncounterKind.HAZARD,),
    EncounterNature.CREATURE: (EncounterKind.MONSTER, EncounterKind.ENEMY),
}


def flat_dc(rules: Pf2eRules, terrain: str, *, road_or_river: bool, flying: bool = False) -> list[Modifier]:
    rule, terrains = rules.encounters.check, rules.encounters.terrain
    counts_as = terrains.counts_as.get(terrain, terrains.otherwise)
    parts = [modifier(spoken(counts_as), rule.dcs[counts_as], rule)]
    if flying:
        parts.append(modifier("flying", rule.flying, rule))
    elif road_or_river:
        parts.append(modifier("road or river", rule.road_or_river, rule))
    return parts


def _number(rules: Pf2eRules, degree: Degree) -> int:
    rule = rules.encounters.daily
    return {Degree.SUCCESS: rule.success, Degree.CRITICAL_SUCCESS: rule.critical}.get(degree, 0)


def chance_against(rules: Pf2eRules, dc: int) -> float:
    return sum(_number(rules, degree_of(rules, face, dc, face)) > 0 for face in range(1, 21)) / 20


def _roll_check(turn: Pf2eTurn, dc: list[Modifier]) -> int:
    rules = turn.rules.encounters
    tried = attempt(turn, Purpose.EVENT, None, [], dc)
    number = _number(turn.rules, tried.degree)
    text = f"The day's flat check, {tried}, which brings {counted(number, 'encounter')}."
    tried.tell(turn, RulingKind.EVENT_CHECK, rules.check, text, rules.terrain, rules.daily, secret=True)
    return number


def has_road(rules: Pf2eRules, world: World, cell: Cell) -> bool:
    return any(way in rules.travel.ways.kinds for way in world.ways_from(cell).values())


def _flies(game: Pf2eGame) -> bool:
    outfit = outfit_of(game)
    return bool(outfit and outfit.fleet and Passage.AIR in dict(outfit.fleet.speeds))


def check_the_day(turn: Pf2eTurn) -> None:
    if not turn.runs(Subsystem.EVENTS) or turn.rules.encounters.safe.covers(turn.place):
        return
    world, cell = turn.world, turn.party.position
    on_road = has_road(turn.rules, world, cell)
    dc = flat_dc(
        turn.rules,
        turn.place.terrain,
        road_or_river=on_road or bool(world.river_sides(cell)),
        flying=_flies(turn),
    )
    turn.party.encounters_due = _roll_check(turn, dc)
    _meet_next(turn)


def is_held_up(turn: Pf2eTurn) -> bool:
    """The day's second encounter comes before the party can spend any of its time."""
    if turn.runs(Subsystem.EVENTS):
        _meet_next(turn)
    return not turn.goes_on()


def _meet_next(turn: Pf2eTurn) -> None:
    party, rules = turn.party, turn.rules.encounters
    while party.encounters_due and party.pending_event is None:
        party.encounters_due -= 1
        nature = None if gms_table_stands_alone(turn, party.position) else _roll_nature(turn)
        if nature is EncounterNature.HAZARD:
            _meet_hazard(turn)
        elif met := roll_encounter(
            turn,
            rules.table,
            rules.table.rows,
            night=False,
            travelled=True,
            among=_KINDS[nature] if nature else (),
        ):
            nature = next(each for each, kinds in _KINDS.items() if met.kind in kinds)
            meet(turn, Encounter(**met.as_dict(), nature=nature), rules.table)


def _roll_nature(turn: Pf2eTurn) -> EncounterNature:
    rule = turn.rules.encounters.nature
    weights = zip(EncounterNature, (rule.harmless, rule.hazard, rule.creature), strict=True)
    nature, roll = turn.pick(Pf2ePurpose.EVENT_KIND, weights)
    outcome = Outcome(total=roll.total, result=nature.lower())
    text = f"The kind of encounter: {spoken(nature)}."
    turn.rule(RulingKind.EVENT_CHECK, rule, text, rolls=[roll], outcome=outcome, secret=True)
    return nature


def _meet_hazard(turn: Pf2eTurn) -> None:
    table = turn.rules.encounters.hazards
    if not (rows := fitting(turn, table.rows, night=False, travelled=True)):
        turn.rule(RulingKind.EVENT_CHECK, table, "No hazard fits this place, so none is met.", secret=True)
        return
    row, roll = turn.pick(Purpose.EVENT_ENTRY, ((row, row.weight) for row in rows))
    turn.rule(RulingKind.EVENT_CHECK, table, f"The hazard table: {row.name}.", rolls=[roll], secret=True)
    hazard = Encounter(kind=EncounterKind.HAZARD, name=row.name, number=1, nature=EncounterNature.HAZARD)
    meet(turn, hazard, table)


class FlatCheckResult(FrozenModel):
    """A day's check for encounters."""

    dc: int
    """The face to meet."""
    encounters: int
    """How many it brings."""
    ruling: Ruling
    """The roll."""


class EncounterFlatCheck(DicedLookUp):
    """Make a day's flat check for encounters."""

    example = {"terrain": "forest", "roadOrRiver": True}

    terrain: Key = "grassland"
    """The terrain."""
    road_or_river: bool = False
    """Whether the party follows a road or a river."""
    flying: bool = False
    """Whether it flies."""

    @property
    def scene(self) -> Scene:
        return Scene(terrain=self.terrain, seed=self.seed)

    def answer(self, turn: Pf2eTurn) -> FlatCheckResult:
        turn.given = GivenRolls.of(Purpose.EVENT, self.faces)
        dc = flat_dc(turn.rules, self.terrain, road_or_river=self.road_or_river, flying=self.flying)
        return FlatCheckResult(dc=total_of(dc), encounters=_roll_check(turn, dc), ruling=turn.rulings[0])
