"""Each member's renown, and the rolls that it helps."""

from hexmarch.engine.actions import AdjustRenown, Carouse, RollReaction, SetFame
from hexmarch.engine.dice import Purpose
from hexmarch.engine.encounters import refuse_if_pending
from hexmarch.engine.gm.overrides import record
from hexmarch.engine.members import MOST_FAME, Ability
from hexmarch.engine.ruleset import Rule, band_for
from hexmarch.engine.rulings import Modifier, Outcome, RulingKind, modifier, total_of
from hexmarch.engine.wording import spoken
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.systems.western_reaches import health, limits
from hexmarch.systems.western_reaches.groups import RenownBand
from hexmarch.systems.western_reaches.state import Crawler, ReachesGame, ReachesTurn


def renown_of(game: ReachesGame, member: Crawler) -> int:
    return health.bonus(game, member, Ability.CHARISMA).value if member.renown is None else member.renown


def rank(game: ReachesGame, member: Crawler) -> RenownBand:
    """Fills in what follows from a member's renown."""
    member.renown = renown_of(game, member)
    band = band_for(game.rules.renown.standing.bands, member.renown)
    member.renown_bonus, member.standing = band.bonus, band.key
    return band


def adjust(turn: ReachesTurn, action: AdjustRenown) -> None:
    rules, member = turn.rules.renown, turn.state.member(action.member, "member")
    require_known(action.reason, rules.reasons.changes, "reason", "reason")
    before, standing = renown_of(turn, member), member.standing
    member.renown = max(-MOST_FAME, min(MOST_FAME, before + rules.reasons.changes[action.reason]))
    band = rank(turn, member)
    text = f"{member.name}'s renown goes from {before} to {member.renown}: {spoken(action.reason)}."
    if band.key != standing:
        text += f" {band.text}"
    turn.rule(RulingKind.RENOWN, rules.reasons, text, also=[rules.standing], member=member)


def set_fame(turn: ReachesTurn, action: SetFame) -> None:
    turn.system.refuse_fields(action, "glory", "notoriety")
    if action.member is None or action.renown is None:
        missing = "member" if action.member is None else "renown"
        raise Refusal(Code.INVALID_CHOICE, "Give both `member` and `renown`.", missing)
    member = turn.state.member(action.member, "member")
    member.renown = action.renown
    rank(turn, member)
    record(turn, f"sets {member.name}'s renown to {action.renown}")


def _bonus(game: ReachesGame, member: Crawler, rule: Rule) -> Modifier:
    return modifier("renown", rank(game, member).bonus, rule)


def roll_reaction(turn: ReachesTurn, action: RollReaction) -> None:
    rules, member = turn.rules.reaction, turn.able_member(action.member, "member")
    limits.count_reaction(turn, member)
    roll = turn.roll(Purpose.REACTION, rules.roll.dice, member)
    parts, also = [health.bonus(turn, member, Ability.CHARISMA)], []
    if action.recognised:
        parts.append(_bonus(turn, member, rules.renown))
        also.append(rules.renown)
    total = roll.total + total_of(parts)
    rule: Rule
    if rules.ones.on and max(roll.faces) == 1:
        rule, result, why = rules.ones, rules.ones.result, "every die shows 1"
        also.append(rules.roll)
    else:
        rule, result, why = rules.roll, band_for(rules.roll.bands, total).result, f"a total of {total}"
    text = f"The reaction to {member.name} is {result}: {why}."
    outcome = Outcome(total=total, modifiers=tuple(parts), result=result)
    turn.rule(RulingKind.REACTION, rule, text, also=also, member=member, rolls=[roll], outcome=outcome)


def carouse(turn: ReachesTurn, action: Carouse) -> None:
    refuse_if_pending(turn)
    rules, member = turn.rules.carousing, turn.able_member(action.member, "member")
    rule = rules.roll
    if action.gold < rule.tiers[0].least:
        raise Refusal(Code.INVALID_CHOICE, f"Carousing costs at least {rule.tiers[0].least} gp.", "gold")
    limits.count_carousal(turn, member)
    roll = turn.roll(Purpose.CAROUSING, rule.dice, member)
    tier = band_for(rule.tiers, action.gold)
    parts = (modifier(f"the {tier.least:,} gp tier", tier.bonus, rule), _bonus(turn, member, rules.renown))
    total = roll.total + total_of(parts)
    result = band_for(rule.outcomes, total).result if rule.outcomes else None
    text = f"{member.name} carouses with {action.gold:,} gp, for a total of {total}"
    text += f": {result.rstrip('.')}." if result else "."
    outcome = Outcome(total=total, modifiers=parts, result=result)
    turn.rule(
        RulingKind.CAROUSING, rule, text, also=[rules.renown], member=member, rolls=[roll], outcome=outcome
    )
