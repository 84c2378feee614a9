"""The day's navigation roll, and being lost."""

from typing import Annotated

from hexmarch.engine import questions
from hexmarch.engine.actions import PartyAction
from hexmarch.engine.campaign import Subsystem
from hexmarch.engine.dice import D20, Purpose
from hexmarch.engine.members import MemberId
from hexmarch.engine.navigator import choose_navigator
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import Modifier, RulingKind, Stop, check_of, modifier, total_of
from hexmarch.engine.wording import against, named, spoken
from hexmarch.maps.grid import label
from hexmarch.maps.models import WayKind
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.spags import health, sites
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import Lost, SpagsGame, SpagsTurn, is_night, set_hour


def has_landmark(game: SpagsGame) -> bool:
    return bool(game.world.has_way(game.party.position) or game.place.settlement or game.place.oasis)


def _spares_the_roll(game: SpagsGame) -> bool:
    if game.place.settlement or game.place.oasis:
        return True
    world, cell = game.world, game.party.position
    if not world.has_way(cell):
        return False
    if game.rules.navigation.landmarks.path or set(world.ways_from(cell).values()) - {WayKind.PATH}:
        return True
    # A way that is one hex long crosses no side, so `ways_from` does not list it.
    return any(way.kind is not WayKind.PATH and way.hexes[0].cell == cell for way in world.ways if way.hexes)


def difficulty(game: SpagsGame) -> list[Modifier]:
    rules, weather = game.rules.navigation, game.party.weather
    parts = [modifier("navigation", rules.check.dc, rules.check)]
    if hindrance := rules.conditions.weather.get(weather):
        parts.append(modifier(spoken(weather), hindrance, rules.conditions))
    if is_night(game) and rules.conditions.night:
        parts.append(modifier("night", rules.conditions.night, rules.conditions))
    return parts


class Navigate(PartyAction):
    """Make the day's navigation roll ahead of travelling."""

    offer = Offer(icon="compass", title="Take bearings")
    example = {"navigator": "ana"}

    navigator: Annotated[MemberId | None, Ask(blank="The usual navigator")] = None
    """Who rolls. Otherwise the session's navigator, or the best."""

    def play(self, turn: SpagsTurn) -> None:
        party = turn.party
        if party.navigation_rolled:
            raise Refusal(
                Code.ALREADY_DONE, "Today's navigation roll has been made. The next is due after dawn."
            )
        navigator = _navigator(turn, self.navigator)
        if party.lost and _spares_the_roll(turn):
            find_way(turn)
        elif party.lost and party.course_set and turn.runs(Subsystem.NAVIGATION):
            message = "The party is lost until it meets a way, a settlement or an oasis, or until a roll after dawn."
            raise Refusal(Code.ALREADY_DONE, message)
        elif _spares_the_roll(turn) or (party.course_set and turn.runs(Subsystem.NAVIGATION)):
            text = "The party needs no navigation roll: its day's travel begins where the way is plain."
            turn.rule(RulingKind.NAVIGATION, turn.rules.navigation.landmarks, text)
        else:
            _roll(turn, navigator)


def set_course(turn: SpagsTurn, navigator_id: str | None) -> None:
    """Settles navigation as the day's first travel begins."""
    turn.party.course_set = True
    if _spares_the_roll(turn):
        find_way(turn)
    elif turn.runs(Subsystem.NAVIGATION):
        # On a long path, the one named may have collapsed since it was checked.
        still_able = navigator_id and turn.party.still_able([navigator_id])
        _roll(turn, _navigator(turn, navigator_id if still_able else None))


def _navigator(turn: SpagsTurn, chosen: str | None) -> SpagsMember:
    navigator: SpagsMember = choose_navigator(
        turn, chosen, lambda member: total_of(health.bonus(turn, member, "survival"))
    )
    return navigator


def _roll(turn: SpagsTurn, navigator: SpagsMember) -> None:
    turn.party.course_set = turn.party.navigation_rolled = True
    roll = turn.roll(Purpose.NAVIGATION, D20, navigator)
    check = check_of(roll, health.bonus(turn, navigator, "survival"), difficulty(turn))
    result = "sets a true course for the day" if check.success else "cannot find the way"
    text = f"{navigator.name} navigates, {against(check)}, and {result}."
    turn.rule(
        RulingKind.NAVIGATION, turn.rules.navigation.check, text, member=navigator, rolls=[roll], check=check
    )
    if check.success:
        find_way(turn)
    else:
        get_lost(turn)


def get_lost(turn: SpagsTurn) -> None:
    party = turn.party
    if party.lost:
        return
    roll = turn.roll(Purpose.VEER, "1d2")
    party.lost, party.reckoned = Lost(veer=-1 if roll.total == 1 else 1), party.position
    text = f"The party is lost: each step will veer one hex side to the {'left' if roll.total == 1 else 'right'}."
    turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, rolls=[roll], secret=True)


def stray(turn: SpagsTurn) -> None:
    """Tells the GM where a lost party's step has truly led. A landmark there ends its being lost."""
    text = f"In truth the party has entered {named(turn.party.position, turn.place)}."
    turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, at=turn.party.position, secret=True)
    if has_landmark(turn):
        find_way(turn)


def notice_being_lost(turn: SpagsTurn) -> None:
    if (lost := turn.party.lost) and not lost.noticed:
        turn.party.lost = lost.replace(noticed=True)
        text = f"The party is lost. It reckons that it is at {label(turn.party.believed_position)}."
        turn.rule(RulingKind.LOST, turn.rules.navigation.lost, text, at=turn.party.believed_position)
        turn.stop_travel(Stop.LOST)


def find_way(turn: SpagsTurn) -> None:
    if not turn.party.lost:
        return
    end_being_lost(turn)
    text = f"The party finds its bearings: it is at {named(turn.party.position, turn.place)}."
    turn.rule(RulingKind.FOUND, turn.rules.navigation.found, text, at=turn.party.position)
    turn.look_around()
    if turn.path is not None:
        turn.path = ()
        turn.stop(Stop.FOUND)


def end_being_lost(turn: SpagsTurn) -> None:
    lost, turn.party.lost, turn.party.reckoned = turn.party.lost, None, None
    sites.mark_found(turn, lost.finds if lost else ())


class NavigationDc(questions.NavigationDc):
    def answer(self, turn: SpagsTurn) -> questions.Difficulty:
        set_hour(turn, night=self.night)
        parts = tuple(difficulty(turn))
        return questions.Difficulty(dc=total_of(parts), modifiers=parts)
