"""Catching a disease, and its course."""

from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.ruleset import Rule
from hexmarch.engine.rulings import modifier
from hexmarch.engine.wording import listed, spoken
from hexmarch.systems.spags import health
from hexmarch.systems.spags.member import Illness, SpagsMember
from hexmarch.systems.spags.party import SpagsTurn
from hexmarch.systems.spags.rule_schema.survival import Disease, Protection
from hexmarch.systems.spags.vocabulary import SpagsPurpose, SpagsRulingKind, SpagsSubsystem


def runs_disease(turn: SpagsTurn) -> bool:
    return turn.runs(SpagsSubsystem.DISEASE) and turn.runs(Subsystem.HEALTH)


def risk_in_camp(turn: SpagsTurn) -> None:
    rules, turn.party.camp_save_due = turn.rules.disease, False
    sheltered = rules.settlement.on and turn.rules.places.safe.covers(turn.place)
    if runs_disease(turn) and not sheltered:
        expose_the_unprotected(turn, "after a camp", rules.encampment)


def expose_the_unprotected(turn: SpagsTurn, occasion: str, cause: Rule) -> None:
    rule, terrain = turn.rules.disease.protection, turn.place.terrain
    for member in turn.party.living:
        if terrain in rule.unprotected:
            _expose(turn, member, cause, f"{occasion} in {spoken(terrain)}, where no gear protects")
        elif lacking := _lacking(rule, terrain, member):
            _expose(turn, member, cause, f"{occasion} with no {listed(map(spoken, lacking), 'or')}")


def _lacking(rule: Protection, terrain: str, member: SpagsMember) -> list[str]:
    needed = rule.gear if terrain in rule.infested else rule.anywhere
    return [item for item in needed if item not in member.equipment]


def _expose(turn: SpagsTurn, member: SpagsMember, cause: Rule, occasion: str) -> None:
    rules = turn.rules.disease
    key = rules.source.terrain.get(turn.place.terrain, rules.source.other)
    if any(illness.disease == key for illness in member.diseases):
        return
    disease = rules.course.kinds[key]
    roll, check = health.saving_throw(
        turn, SpagsPurpose.DISEASE, member, "fortitude", [modifier(spoken(key), disease.dc, rules.course)]
    )
    rolls, result = [roll], "stays well"
    if not check.success:
        rolls.append(turn.roll(SpagsPurpose.ONSET, disease.onset_days, member))
        illness = Illness(disease=key, onset_day=turn.party.day + rolls[1].total)
        member.diseases += (illness,)
        result = f"catches it: it will take hold on day {illness.onset_day}"
    save = health.describe_save("fortitude", roll, check)
    text = f"{member.name} risks {spoken(key)} {occasion}, {save}, and {result}."
    also = [cause, rules.source, rules.course, turn.rules.health.checks]
    turn.rule(
        SpagsRulingKind.DISEASE, rules.protection, text, also=also, member=member, rolls=rolls, check=check
    )


def run_course(turn: SpagsTurn) -> None:
    if not runs_disease(turn):
        return
    kinds = turn.rules.disease.course.kinds
    for member in turn.party.living:
        if member.diseases:
            # A disease that house rules have since removed is simply gone.
            after = [
                _daily_save(turn, member, each, kinds[each.disease])
                for each in member.diseases
                if each.disease in kinds
            ]
            member.diseases = tuple(illness for illness in after if illness)
            turn.attribute_changes()


def _daily_save(turn: SpagsTurn, member: SpagsMember, illness: Illness, disease: Disease) -> Illness | None:
    if turn.party.day < illness.onset_day or not member.alive:
        return illness
    rule, name = turn.rules.disease.course, spoken(illness.disease)
    roll, check = health.saving_throw(
        turn, SpagsPurpose.DISEASE, member, "fortitude", [modifier(name, disease.dc, rule)]
    )
    saves = illness.saves_in_a_row + 1 if check.success else 0
    cured = saves >= rule.saves_to_cure
    rolls, harms, nonlethal = [roll], [], 0
    if not check.success:
        for ability, dice in disease.abilities.items():
            rolls.append(damage := turn.roll(SpagsPurpose.DAMAGE, dice, member))
            member.change_damage(ability, damage.total)
            harms.append(f"{damage.total} {ability.title()}")
        if disease.nonlethal:
            rolls.append(damage := turn.roll(SpagsPurpose.DAMAGE, disease.nonlethal, member))
            harms.append(f"{(nonlethal := damage.total)} nonlethal")
    result = "is cured" if cured else f"takes {listed(harms)} damage" if harms else "is no worse"
    text = f"{member.name} fights {name}, {health.describe_save('fortitude', roll, check)}, and {result}."
    turn.rule(
        SpagsRulingKind.DISEASE,
        rule,
        text,
        also=[turn.rules.health.checks],
        member=member,
        rolls=rolls,
        check=check,
    )
    health.hurt(turn, member, nonlethal=nonlethal)
    return None if cured else illness.replace(saves_in_a_row=saves)
