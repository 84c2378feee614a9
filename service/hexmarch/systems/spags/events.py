"""The Event roll for each period, and the Events that apply themselves."""

from collections.abc import Mapping

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D100, Purpose, Roll
from hexmarch.engine.encounter_rolls import ROLLED_KINDS, kinds_met
from hexmarch.engine.found_sites import hidden_here, uncover
from hexmarch.engine.lost import get_lost
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import Outcome, RulingKind, Stop, modifier
from hexmarch.engine.tables import fitting
from hexmarch.engine.wording import counted, spoken
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import EncounterKind
from hexmarch.systems.spags import disease, encounters, fame, health
from hexmarch.systems.spags.danger import riskiest_hex
from hexmarch.systems.spags.duties import Activity
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsGame, SpagsTurn, is_night
from hexmarch.systems.spags.rule_schema.events import EventKind, Happening, Happenings
from hexmarch.systems.spags.vocabulary import SpagsPurpose, SpagsRulingKind


def check(turn: SpagsTurn, *, travelled: bool, duties: Mapping[str, Activity] | None) -> None:
    if not turn.runs(Subsystem.EVENTS) or (at := riskiest_hex(turn)) is None:
        return
    rules, danger = turn.rules.events, turn.world.danger_at(at)
    chance = rules.chance.percent_by_danger[danger]
    roll = turn.roll(Purpose.EVENT, D100)
    happens = roll.total <= chance
    text = f"{roll.total} against a {chance}% chance at Danger Level {danger}: {'an' if happens else 'no'} Event."
    outcome = Outcome(total=roll.total, result="event" if happens else "nothing")
    turn.rule(
        RulingKind.EVENT_CHECK,
        rules.chance,
        text,
        also=[rules.check, rules.place],
        rolls=[roll],
        outcome=outcome,
        secret=True,
    )
    if happens:
        camp = turn.party.camp
        unguarded = (
            camp is not None
            and duties is not None
            and not camp.plan.alarm
            and Activity.WATCH not in duties.values()
        )
        _roll_event(turn, at, travelled=travelled, surprised=unguarded and turn.rules.camp.surprise.on)


def _roll_event(turn: SpagsTurn, at: Cell, *, travelled: bool, surprised: bool) -> None:
    rules = turn.rules.events
    present = kinds_met(turn, rules.encounters.rows, night=is_night(turn), travelled=travelled, at=at)
    met = {EventKind(kind): kind in present for kind in ROLLED_KINDS}
    sources = {
        EventKind.MISHAP: rules.mishaps,
        EventKind.HAZARD: rules.hazards,
        EventKind.DISCOVERY: rules.discoveries,
    }
    happenings = {kind: _happenings(turn, table, at, travelled=travelled) for kind, table in sources.items()}
    possible = {EventKind.DISEASE: disease.runs_disease(turn), **met, **happenings}
    weights = [(kind, weight) for kind, weight in kind_weights(turn, at).items() if weight and possible[kind]]
    if not weights:
        return
    kind, roll = turn.pick(SpagsPurpose.EVENT_KIND, weights)
    table = ", ".join(f"{spoken(each)} {weight}" for each, weight in weights)
    _read_table(turn, rules.kinds, f"The kind of Event, by weight ({table})", spoken(kind), roll)
    if kind in met:
        encounters.meet_with(turn, EncounterKind(kind), at, travelled=travelled, surprised=surprised)
        return
    turn.stop_travel(Stop.EVENT)
    if kind in happenings:
        happening, roll = turn.pick(Purpose.EVENT_ENTRY, ((row, row.weight) for row in happenings[kind]))
        _read_table(turn, sources[kind], f"The {spoken(kind)} table", happening.text.rstrip("."), roll)
        _apply(turn, happening, sources[kind])
    else:
        turn.rule(
            SpagsRulingKind.EVENT,
            rules.kinds,
            "Sickness is in the air and water here.",
            at=turn.party.believed_position,
        )
        disease.expose_the_unprotected(turn, "from the foul air", rules.kinds)


def _read_table(turn: SpagsTurn, rule: Rule, table: str, result: str, roll: Roll) -> None:
    outcome = Outcome(total=roll.total, result=result)
    turn.rule(RulingKind.EVENT_CHECK, rule, f"{table}: {result}.", rolls=[roll], outcome=outcome, secret=True)


def kind_weights(game: SpagsGame, at: Cell | None = None) -> dict[EventKind, int]:
    rule, danger = game.rules.events.kinds, game.world.danger_at(at or game.party.position)
    weights = {kind: rule.weights.get(kind, 0) + danger * rule.per_danger.get(kind, 0) for kind in EventKind}
    weights[EventKind.ENEMY] += fame.glory_band(game).patrols
    weights[EventKind.AUTHORITY] += fame.notoriety_band(game).authorities
    return weights


def _happenings(game: SpagsGame, table: Happenings, at: Cell, *, travelled: bool) -> list[Happening]:
    can_get_lost = game.runs(Subsystem.NAVIGATION) and not game.party.lost
    return [
        row
        for row in fitting(game, table.rows, night=is_night(game), travelled=travelled, at=at)
        if (can_get_lost or not row.lost)
        and (game.runs(Subsystem.SUPPLIES) or not (row.gain or row.loss))
        and (not row.finds_sites or hidden_here(game))
    ]


def _apply(turn: SpagsTurn, happening: Happening, rule: Rule) -> None:
    turn.rule(SpagsRulingKind.EVENT, rule, happening.text, at=turn.party.believed_position)
    for dice, sign, verb in ((happening.gain, 1, "gain"), (happening.loss, -1, "lose")):
        if dice:
            roll = turn.roll(Purpose.NUMBER, dice)
            change = abs(turn.party.change_supplies(sign * roll.total))
            turn.rule(
                RulingKind.SUPPLIES,
                rule,
                f"The stores {verb} {counted(change, 'person-day') if change else 'nothing'}.",
                rolls=[roll],
            )
    if happening.damage:
        for member in turn.party.living:
            _endanger(turn, member, happening, happening.damage, rule)
    if happening.finds_sites:
        uncover(turn, turn.rules.places.search)
    if happening.lost:
        get_lost(turn)


def _endanger(turn: SpagsTurn, member: SpagsMember, happening: Happening, damage: str, rule: Rule) -> None:
    rolls, check, text, amount = [], None, member.name, 0
    if save := happening.save:
        roll, check = health.saving_throw(
            turn, SpagsPurpose.HAZARD, member, save.kind, [modifier("hazard", save.dc, rule)]
        )
        rolls.append(roll)
        text += f" {health.describe_save(save.kind, roll, check)}, and"
    if not (check and check.success):
        rolls.append(turn.roll(SpagsPurpose.DAMAGE, damage, member))
        amount = rolls[-1].total
    text += (
        f" takes {amount}{' nonlethal' if happening.nonlethal else ''} damage." if amount else " is unhurt."
    )
    if amount and not turn.runs(Subsystem.HEALTH):
        text, amount = f"{text} That is for the table to record.", 0
    turn.rule(
        SpagsRulingKind.SAVE,
        rule,
        text,
        also=[turn.rules.health.checks],
        member=member,
        rolls=rolls,
        check=check,
    )
    health.hurt(turn, member, *((0, amount) if happening.nonlethal else (amount, 0)))
