"""Reconnoiter, Map the Area and Fortify Camp."""

from typing import Annotated

from hexmarch.engine import searching
from hexmarch.engine.actions import PartyAction
from hexmarch.engine.dice import Purpose
from hexmarch.engine.found_sites import uncover
from hexmarch.engine.members import MemberId
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind, modifier, total_of
from hexmarch.engine.wording import named
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.pf2e import activities, encounters, hex_set, movement
from hexmarch.systems.pf2e.checks import attempt, skill
from hexmarch.systems.pf2e.party import Pf2eGame, Pf2eMember, Pf2eTurn
from hexmarch.systems.pf2e.vocabulary import Pf2ePurpose, Pf2eRulingKind


def is_here(game: Pf2eGame, hexes: hex_set.HexSet) -> bool:
    """A lost party must not learn that it stands in a hex that it knows."""
    return not game.party.lost and hex_set.holds(hexes, game.party.position)


def _require_bearings(game: Pf2eGame) -> None:
    if game.party.lost:
        raise Refusal(Code.OUT_OF_ORDER, "A lost party cannot chart a hex: it must find its way first.")


class Search(searching.Search):
    """Reconnoiter the hex, which takes as long as Travel into it with no road. It may find hidden sites."""

    offer = Offer("Reconnoiter", "search", title="Reconnoiter this hex")

    def play(self, turn: Pf2eTurn) -> None:
        turn.require_someone("reconnoiter")
        searchers = turn.able_members(self.searchers or (), "searchers")
        activities.require_no_march(turn)
        _require_bearings(turn)
        activities.require_time(turn)
        if encounters.is_held_up(turn):
            return
        party, rules = turn.party, turn.rules
        cost = movement.time_for(rules, rules.travel.terrain.going[turn.place.terrain])
        time = activities.spend(turn, max(1, cost - party.reconnoiter_paid))
        party.reconnoiter_paid += time
        if party.reconnoiter_paid < cost:
            activities.tell_progress(turn, time, "reconnoitering", cost - party.reconnoiter_paid)
        else:
            party.reconnoiter_paid = 0
            party.reconnoitered = hex_set.union(party.reconnoitered, hex_set.only(party.position))
            text = f"The party reconnoiters {named(party.position, turn.place)}, for {activities.in_words(cost)}."
            turn.rule(RulingKind.SEARCH, rules.explore.reconnoiter, text, at=party.position)
            self._look_for_secrets(turn, searchers or [each for each in party.members if each.able])
        activities.expose(turn, time)

    def _look_for_secrets(self, turn: Pf2eTurn, searchers: list[Pf2eMember]) -> None:
        rule, thorough = turn.rules.explore.hidden, False
        for member in searchers:
            dc = [modifier("hidden features", rule.dc, rule)]
            tried = attempt(turn, Purpose.SEARCH, member, [skill(turn, member, "perception")], dc)
            tried.tell(turn, RulingKind.SEARCH, rule, f"{member.name} looks for what is hidden, {tried}.")
            thorough |= tried.check.success
        if thorough:
            uncover(turn, rule)


class _Errand(PartyAction):
    member: Annotated[MemberId | None, Ask("Who", blank="The best")] = None
    """Who does it. If left out, the most skilled of those who have the time."""

    def _doer(self, turn: Pf2eTurn, skill_name: str) -> Pf2eMember:
        turn.require_someone("do that")
        activities.require_no_march(turn)
        able: list[Pf2eMember] = [each for each in turn.party.members if each.able]
        if self.member:
            able = [turn.able_member(self.member, "member")]
        if not (idle := [each for each in able if activities.shares_latest(turn, [each])]):
            activities.require_time(turn)
        return max(idle or able, key=lambda each: total_of([skill(turn, each, skill_name)]))


class FortifyCamp(_Errand):
    """One member spends an activity on making tonight's camp easier to defend."""

    offer = Offer("Fortify", "camp", title="Fortify Camp")
    example = {"member": "ana"}

    def play(self, turn: Pf2eTurn) -> None:
        rule, member = turn.rules.explore.fortify, self._doer(turn, "crafting")
        if turn.party.fortified:
            raise Refusal(Code.ALREADY_DONE, "The camp here is already fortified.")
        if (
            encounters.is_held_up(turn)
            or (time := activities.spend_singly(turn, [member], "fortifying")) is None
        ):
            return
        dc = [modifier("Fortify Camp", rule.dc, rule)]
        tried = attempt(turn, Pf2ePurpose.FORTIFY, member, [skill(turn, member, "crafting")], dc)
        turn.party.fortified = tried.check.success
        text = f"{member.name} tries to fortify the camp, {tried}."
        if tried.check.success:
            text += f" Its watchers and defenders have {rule.bonus:+} to initiative, and to spot intruders."
        tried.tell(turn, Pf2eRulingKind.FORTIFY, rule, text, turn.rules.day.sharing)
        activities.expose(turn, time)


class MapArea(_Errand):
    """One member spends an activity on mapping a hex that the party has reconnoitered."""

    offer = Offer("Map", "quill", title="Map the Area")
    example_needs_search = True
    example = {"member": "ana"}

    def play(self, turn: Pf2eTurn) -> None:
        party, rule, member = turn.party, turn.rules.explore.map, self._doer(turn, "survival")
        _require_bearings(turn)
        if not is_here(turn, party.reconnoitered):
            raise Refusal(
                Code.OUT_OF_ORDER, "A hex is reconnoitered before it is mapped: send `search` first."
            )
        if is_here(turn, party.mapped):
            raise Refusal(Code.ALREADY_DONE, "The party has already mapped this hex.")
        if (
            encounters.is_held_up(turn)
            or (time := activities.spend_singly(turn, [member], "mapping")) is None
        ):
            return
        dc = [modifier("Map the Area", rule.dc, rule)]
        tried = attempt(turn, Pf2ePurpose.MAPPING, member, [skill(turn, member, "survival")], dc)
        text = f"{member.name} tries to map the area, {tried}."
        if tried.check.success:
            party.mapped = hex_set.union(party.mapped, hex_set.only(party.position))
            text += f" The DC to navigate here changes by {rule.navigation:+}."
        tried.tell(turn, Pf2eRulingKind.MAPPING, rule, text, turn.rules.day.sharing)
        activities.expose(turn, time)
