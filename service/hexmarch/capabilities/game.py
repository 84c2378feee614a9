"""What a front end needs in order to show and play one game."""

from collections.abc import Sequence

from hexmarch.capabilities.schemas import NamedChoices, Schemas, asked, label_for
from hexmarch.engine.actions import Action, Change, Travel
from hexmarch.engine.dice import AnyPurpose
from hexmarch.engine.presentation import Placement
from hexmarch.engine.referee import actions_of
from hexmarch.engine.system import AnyGame
from hexmarch.models import FrozenModel, JsonObject, fields_of, name_of

_ORIGINS = {
    "BOOK": "from the book",
    "READING": "Hexmarch's reading of the book",
    "REPORTED": "reported by fans, not checked against the book",
    "DEFAULT": "Hexmarch's default",
    "HOUSE": "a house rule",
}


class ActionForm(FrozenModel):
    """An action, and how to offer it."""

    name: str
    """Its name in GraphQL. Its REST path is the same in kebab case."""
    label: str
    """The words on its button."""
    input: JsonObject
    """The JSON Schema of its input. The `title` heads its form."""
    confirm: str
    """The words on the button that sends the form."""
    hint: str | None
    """A sentence to show in the form."""
    icon: str | None
    """The name of a picture for it, such as `camp`."""
    placement: Placement
    """Where to offer it."""
    alternatives: tuple[str, ...]
    """Actions with no input, to offer in its form in its place."""
    gm_only: bool
    """Whether it is the GM's alone."""
    takes_time: bool
    """Whether it spends the party's time, and so is held up by a pending Encounter."""
    conditional: bool
    """Whether it can be taken only while it is among the session's `allowedActions`."""


class RollForm(FrozenModel):
    """Something that real dice can be given for."""

    purpose: AnyPurpose
    """What the roll is for."""
    label: str
    """The same in a GM's words."""
    dice: str | None
    """What is rolled, such as `1d20`, where that is known in advance."""
    gm_only: bool
    """Whether only the GM may give it."""


class DayShape(FrozenModel):
    """How the present day is divided."""

    periods: int
    """How many periods it has."""
    light_periods: int
    """How many of them, from dawn, are light."""
    period_label: str
    """What the system calls one."""


class Capabilities(FrozenModel):
    """This game's forms and panels. Each schema is JSON Schema, with a `title` on every field."""

    actions: tuple[ActionForm, ...]
    """The actions that the caller may take."""
    operations: tuple[ActionForm, ...]
    """The caller's other changes that need a form: those of parties, seats and the coming weather."""
    sheet: JsonObject
    """The schema of a member, as a session shows one. What no action can set is `readOnly`."""
    status: JsonObject
    """The schema of the fields of a session that its system works out."""
    encounter: JsonObject
    """The schema of `pendingEvent`."""
    orders: JsonObject
    """The schema of what this system adds to the arguments of `route`, `reachable` and `forecast`."""
    time_taken: JsonObject
    """The schema of what this system adds to a route."""
    day: DayShape
    """How the day is divided."""
    rolls: tuple[RollForm, ...]
    """The real dice that the caller may give."""
    origins: JsonObject
    """The words for each origin of a rule."""
    headlines: tuple[str, ...]
    """The kinds of ruling that matter more than an action's own result, the gravest first."""


def capabilities(
    game: AnyGame,
    *,
    is_gm: bool,
    is_spectator: bool = False,
    operations: Sequence[type[Change]] = (),
    choices: NamedChoices | None = None,
) -> Capabilities:
    """`operations` are changes that the rules do not decide, and `choices` are those that only they have."""
    system, schemas = game.system, Schemas(game, choices)
    actions = (action for action in actions_of(system).values() if is_gm or not action.gm_only)
    gives_dice = game.options.player_dice and not is_spectator
    return Capabilities(
        actions=tuple(
            _action_form(game, schemas, action, is_gm=is_gm) for action in actions if not is_spectator
        ),
        operations=tuple(_action_form(game, schemas, each, is_gm=is_gm) for each in operations),
        sheet=_sheet(game, schemas),
        status=schemas.of_output(system.status_model),
        encounter=schemas.of_output(system.encounter_model),
        orders=schemas.of_input(system.planner.orders_model),
        time_taken=schemas.of_output(system.planner.time_taken_model),
        day=DayShape(
            periods=game.rules.periods_a_day,
            light_periods=system.light_periods(game),
            period_label=system.period_label,
        ),
        rolls=tuple(roll for roll in _roll_forms(game) if is_gm or (gives_dice and not roll.gm_only)),
        origins=_ORIGINS | {str(origin): words for origin, words in system.origin_words.items()},
        headlines=tuple(system.headlines),
    )


def _action_form(game: AnyGame, schemas: Schemas, action: type[Change], *, is_gm: bool) -> ActionForm:
    name, offer = name_of(action), action.offer
    label = offer.label or label_for(name)
    conditional = action in game.system.actions and not action.gm_only
    usual_placement = Placement.BAR if conditional else Placement.MENU
    schema = schemas.of_input(action)
    schema["title"] = offer.title or label
    # Every action has these, and the client fills them in.
    for field in fields_of(Action if issubclass(action, Action) else Change).values():
        own = schema["properties"][field.alias]
        schema["properties"][field.alias] = {"type": own["type"], "title": own["title"], "x-hidden": True}
    for field in () if is_gm else fields_of(action).values():
        if asked(action, field.name)[1].gm_only:
            del schema["properties"][field.alias]
    return ActionForm(
        name=name,
        label=label,
        input=schema,
        confirm=offer.confirm or label.split()[0],
        hint=offer.hint or None,
        icon=offer.icon or None,
        placement=Placement.CONTEXT if issubclass(action, Travel) else offer.placement or usual_placement,
        alternatives=offer.alternatives,
        gm_only=action.gm_only,
        takes_time=issubclass(action, Action) and action.takes_time,
        conditional=conditional,
    )


def _sheet(game: AnyGame, schemas: Schemas) -> JsonObject:
    sheet = schemas.of_output(game.system.shown_member_model)
    editable = {field.alias for field in fields_of(game.system.member_changes_model).values()}
    for name in sheet["properties"].keys() - editable:
        sheet["properties"][name]["readOnly"] = True
    return sheet


def _roll_forms(game: AnyGame) -> list[RollForm]:
    own, dice = game.system.members_own_rolls, game.system.fixed_dice(game)
    return [
        RollForm(
            purpose=purpose, label=label_for(purpose), dice=dice.get(purpose), gm_only=purpose not in own
        )
        for purpose in sorted(game.system.purposes, key=lambda purpose: (purpose not in own, purpose))
    ]
