"""The GM sets things directly. No rule runs, and the journal says what was done.

A setter that is given the present value changes nothing, and gives no ruling.
"""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.consistency import misfits
from hexmarch.engine.house_rules import patched
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.state import Stores, Subsystem
from hexmarch.engine.turn import AnyTurn
from hexmarch.engine.wording import counted, listed, spoken
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.shapes import Hex, Season
from hexmarch.refusals import Code, Refusal, require_known
from hexmarch.shapes import Id, JsonObject, Key, Prose

Skipped = Annotated[tuple[Subsystem, ...], Field(max_length=20)]


def record(turn: AnyTurn, change: str, *, at: Cell | None = None, secret: bool = False) -> None:
    turn.rule(RulingKind.OVERRIDE, turn.rules.table.overrides, f"The GM {change}.", at=at, secret=secret)


def nothing_given(*fields: str) -> Refusal:
    return Refusal(Code.INVALID_CHOICE, f"Nothing would change: give {listed(fields, 'or')}.", fields[0])


class SetPosition(Action):
    """Put the party in a hex. It is no longer lost."""

    position: Hex
    """Where."""


def set_position(turn: AnyTurn, action: SetPosition) -> None:
    cell = action.position.cell
    if cell not in turn.world.places:
        raise off_map(cell, "position")
    if cell == turn.state.position and turn.state.reckoned is None:
        return
    turn.state.position, turn.state.reckoned = cell, None
    record(turn, f"puts the party at {label(cell)}", at=cell)
    turn.system.placed(turn)


class SetClock(Action):
    """Set the day and period. Nothing happens in the time between: `wait` is for that."""

    day: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """The new day. Unchanged if left out."""
    period: Annotated[int, Field(ge=1, le=24)] | None = None
    """The new period. Unchanged if left out, or dawn if another day is given."""


def set_clock(turn: AnyTurn, action: SetClock) -> None:
    state = turn.state
    if action.day is None and action.period is None:
        raise nothing_given("day", "period")
    day = action.day or state.day
    new_day = day != state.day
    period = action.period or (1 if new_day else state.period)
    if period > turn.rules.periods_a_day:
        message = f"A day has periods 1 to {turn.rules.periods_a_day}, not {period}."
        raise Refusal(Code.INVALID_CHOICE, message, "period")
    if (day, period) == (state.day, state.period):
        return
    if (day, period) < (state.day, state.period):
        state.era += 1
    state.set_time(day, period)
    record(turn, f"sets the clock to day {day}, period {period}")
    turn.system.clock_set(turn, new_day=new_day)


class SetSeason(Action):
    """Set the season."""

    season: Season
    """The new season."""


def set_season(turn: AnyTurn, action: SetSeason) -> None:
    if action.season == turn.state.season:
        return
    turn.state.season = action.season
    record(turn, f"sets the season to {spoken(action.season)}")


class SetWeather(Action):
    """Set the weather, to any kind in any season."""

    weather: Key
    """A weather of the ruleset, such as `downpour`."""


def set_weather(turn: AnyTurn, action: SetWeather) -> None:
    require_known(action.weather, turn.rules.weathers, "weather", "weather")
    if action.weather == turn.state.weather:
        return
    turn.state.weather = action.weather
    turn.rule(
        RulingKind.WEATHER,
        turn.rules.table.overrides,
        f"The GM sets the weather to {spoken(action.weather)}.",
    )


class SetSupplies(Action):
    """Set the party's stores."""

    person_days: Stores
    """The new stores. One person-day is one ration."""


def set_supplies(turn: AnyTurn, action: SetSupplies) -> None:
    if action.person_days == turn.state.person_days:
        return
    turn.state.person_days = action.person_days
    record(turn, f"sets the stores to {counted(action.person_days, 'person-day')}")


class SetOptions(Action):
    """Change how the table plays. An option that is left out stays as it is."""

    skip: Skipped | None = None
    """What the table runs by hand."""
    fog: bool | None = None
    """Whether players know only what the party has seen."""
    real_dice: bool | None = None
    """Whether play stops for the table to roll members' checks."""
    navigator: Id | None = None
    """Who navigates."""
    best_navigator: bool = False
    """True to let whoever is best navigate again."""


def set_options(turn: AnyTurn, action: SetOptions) -> None:
    state, changes = turn.state, []
    chooses_navigator = action.navigator or action.best_navigator
    if action.skip is None and action.fog is None and action.real_dice is None and not chooses_navigator:
        raise nothing_given("skip", "fog", "realDice", "navigator")
    if action.skip is not None and set(action.skip) != set(state.skip):
        state.skip = tuple(dict.fromkeys(action.skip))
        changes.append(f"runs {listed(map(spoken, state.skip)) if state.skip else 'nothing'} by hand")
    for option, words in (("fog", "fog of war"), ("real_dice", "real dice")):
        if (on := getattr(action, option)) not in (None, getattr(state, option)):
            setattr(state, option, on)
            changes.append(f"turns {words} {'on' if on else 'off'}")
    if chooses_navigator and action.navigator != state.navigator:
        state.navigator = action.navigator
        if action.navigator:
            changes.append(f"names {state.member(action.navigator, 'navigator').name} as navigator")
        else:
            changes.append("leaves navigation to whoever is best")
    if changes:
        record(turn, listed(changes))


class SetHouseRules(Action):
    """Patch the rules in force."""

    house_rules: JsonObject
    """A JSON merge patch on the ruleset's data, such as `{"forage": {"dc": {"terrain": {"desert": 25}}}}`."""
    from_published: bool = False
    """True to drop earlier house rules, and patch the ruleset as this release ships it."""


def set_house_rules(turn: AnyTurn, action: SetHouseRules) -> None:
    before = list(turn.rules.all_rules())
    turn.rules = patched(
        turn.system.published_rules if action.from_published else turn.rules, action.house_rules
    )
    if problem := next(misfits(turn), None):
        raise Refusal(Code.INVALID_HOUSE_RULE, problem, "houseRules")
    changed = [new.id for old, new in zip(before, turn.rules.all_rules(), strict=True) if old != new]
    if changed:
        record(turn, f"changes {listed(changed)}")
        turn.system.reconcile(turn)


class WriteNote(Action):
    """Write in the journal."""

    text: Annotated[Prose, Field(min_length=1)]
    """The note."""
    secret: bool = False
    """True to keep it from the players."""


def write_note(turn: AnyTurn, action: WriteNote) -> None:
    turn.rule(RulingKind.NOTE, turn.rules.table.notes, action.text, secret=action.secret)
