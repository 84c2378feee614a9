"""Searching a hex, placing quests, and what settlements offer."""

from hexmarch.engine.actions import PlaceQuest, Search
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.questions import SettlementAt, SettlementOffer
from hexmarch.engine.rulings import RulingKind, check_of, modifier
from hexmarch.engine.wording import against, spoken
from hexmarch.maps.grid import Cell, label, opposite
from hexmarch.maps.shapes import MOST_SITES, SettlementKind, Site
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.spags import clock, health, sites
from hexmarch.systems.spags.movement import leg_of
from hexmarch.systems.spags.state import SpagsTurn, is_night

_MOST_QUEST_ROLLS = 100


def search(turn: SpagsTurn, action: Search) -> None:
    ids = action.searchers or [member.id for member in turn.state.members if member.able]
    turn.require_someone("search")
    turn.able_members(ids, "searchers")
    clock.make_time(turn)
    if not turn.goes_on():
        return
    rule = turn.rules.places.search
    dc = [
        modifier("search", rule.dc, rule),
        *([modifier("night", rule.night, rule)] if is_night(turn) else []),
    ]
    thorough = False
    for member in turn.state.still_able(ids):
        roll = turn.roll(Purpose.SEARCH, D20, member)
        check = check_of(roll, health.bonus(turn, member, rule.skill), dc)
        result = "misses nothing" if check.success else "may have missed something"
        text = f"{member.name} searches, {against(check)}, and {result}."
        turn.rule(RulingKind.SEARCH, rule, text, member=member, rolls=[roll], check=check)
        thorough |= check.success
    if thorough and sites.hidden_here(turn):
        sites.uncover(turn)
    clock.end_period(turn)


def place_quest(turn: SpagsTurn, action: PlaceQuest) -> None:
    least, greatest = turn.world.bounds
    first, last = action.first.cell if action.first else least, action.last.cell if action.last else greatest
    if first[0] > last[0] or first[1] > last[1]:
        message = f"The last column and row ({label(last)}) must not be less than the first ({label(first)})."
        raise Refusal(Code.INVALID_CHOICE, message, "last")
    rule = turn.rules.places.quest
    for _ in range(_MOST_QUEST_ROLLS):
        column = turn.roll(Purpose.QUEST_COLUMN, f"1d{last[0] - first[0] + 1}")
        row = turn.roll(Purpose.QUEST_ROW, f"1d{last[1] - first[1] + 1}")
        cell = (first[0] + column.total - 1, first[1] + row.total - 1)
        if cell in turn.world.places:
            break
        text = f"{label(cell)} is not on the map, so the quest is rolled again."
        turn.rule(RulingKind.QUEST, turn.rules.places.quest_reroll, text, rolls=[column, row], secret=True)
    else:
        message = f"{_MOST_QUEST_ROLLS} rolls found no hex of the map: narrow `first` and `last`."
        raise Refusal(Code.INVALID_CHOICE, message, "first")
    if len(turn.world.places[cell].sites) >= MOST_SITES:
        message = f"The quest falls at {label(cell)}, which has all the {MOST_SITES} sites that a hex may: remove one."
        raise Refusal(Code.INVALID_CHOICE, message, "first")
    warning = "" if _can_be_entered(turn, cell) else " It cannot be reached on foot."
    quest = Site(name=action.name, kind="quest", hidden=action.hidden, note=action.note)
    sites.set_sites(turn, cell, (*turn.world.places[cell].sites, quest))
    text = f"The quest '{action.name}' lies at {label(cell)}."
    if turn.state.fog and not action.hidden:
        # The dice would give away the size of the map.
        turn.rule(
            RulingKind.QUEST, rule, f"The quest's hex is rolled.{warning}", rolls=[column, row], secret=True
        )
        turn.rule(RulingKind.QUEST, rule, text, at=cell)
    else:
        turn.rule(RulingKind.QUEST, rule, text + warning, at=cell, rolls=[column, row], secret=action.hidden)


def _can_be_entered(turn: SpagsTurn, cell: Cell) -> bool:
    world = turn.world
    return cell == turn.state.position or any(
        near in world.places and leg_of(turn.rules.movement, world, near, opposite(side))
        for side, near in enumerate(world.grid.neighbours(cell))
    )


def settlement_offer(turn: SpagsTurn, question: SettlementAt) -> SettlementOffer:
    cell = question.hex.cell if question.hex else turn.state.believed_position
    place = turn.world.places.get(cell) if turn.is_known(cell, turn.role) else None
    if place is None or place.settlement is None:
        raise Refusal(Code.INVALID_CHOICE, f"No settlement is known at {label(cell)}.", "hex")
    settlement, city = place.settlement, turn.rules.places.city
    is_city, safe = settlement.kind is SettlementKind.CITY, turn.rules.places.safe.covers(place)
    text = (
        f"{place.name or label(cell)} is a {spoken(settlement.kind)} that {'can' if settlement.supplies else 'cannot'}"
        f" supply a party, and is {'safe' if safe else 'not safe'} from Events."
    )
    if is_city:
        text += f" Over {city.people_over:,} live there, and ordinary goods below {city.sells_under_gp} gp are on sale."
    return SettlementOffer(
        name=place.name,
        kind=settlement.kind,
        supplies=settlement.supplies,
        safe=safe,
        sells_under_gp=city.sells_under_gp if is_city else None,
        text=text,
    )
