"""The GM changes how the table plays: its options and house rules."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.campaign import Skipped
from hexmarch.engine.consistency import misfits
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.house_rules import patched
from hexmarch.engine.members import MemberId
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.system import AnyTurn
from hexmarch.engine.wording import listed, spoken
from hexmarch.models import JsonObject, given_values
from hexmarch.refusals import Code, Refusal


class SetOptions(Action):
    """Change how the table plays. An option that is left out stays as it is."""

    offer = Offer("Table options", "fog", confirm="Save")
    example = {"fog": True}
    changes_sight = True

    skip: Annotated[Skipped | None, Ask("Run by hand", current="skip")] = None
    """What the table runs by hand."""
    fog: Annotated[bool | None, Ask("Fog of war", current="fog")] = None
    """Whether players know only what the party has seen."""
    real_dice: Annotated[bool | None, Ask("The players roll their own dice", current="realDice")] = None
    """Whether play stops for the table to roll members' checks."""
    player_dice: Annotated[bool | None, Ask("Players may give dice", current="playerDice")] = None
    """Whether players may give real dice. The GM always may."""
    navigator: Annotated[MemberId | None, Ask(blank="No change")] = None
    """Who navigates."""
    best_navigator: Annotated[bool, Ask("Let whoever is best navigate")] = False
    """True to let whoever is best navigate again."""

    def play(self, turn: AnyTurn) -> None:
        if not given_values(self).keys() - {"rolls", "expectedVersion"}:
            raise nothing_given("skip", "fog", "realDice", "playerDice", "navigator")
        if changes := [*self._set_options(turn), *self._set_navigator(turn)]:
            record(turn, listed(changes))

    def _set_options(self, turn: AnyTurn) -> list[str]:
        changes = []
        if self.skip is not None and set(self.skip) != set(turn.options.skip):
            turn.options = turn.options.replace(skip=(skip := tuple(dict.fromkeys(self.skip))))
            changes.append(f"runs {listed(map(spoken, skip)) if skip else 'nothing'} by hand")
        for option, words in (
            ("fog", "fog of war"),
            ("real_dice", "real dice"),
            ("player_dice", "players' dice"),
        ):
            if (on := getattr(self, option)) not in (None, getattr(turn.options, option)):
                turn.options = turn.options.replace(**{option: on})
                changes.append(f"turns {words} {'on' if on else 'off'}")
        return changes

    def _set_navigator(self, turn: AnyTurn) -> list[str]:
        party = turn.party
        if not (self.navigator or self.best_navigator) or self.navigator == party.navigator:
            return []
        party.navigator = self.navigator
        if self.navigator:
            return [f"names {party.member(self.navigator, 'navigator').name} as navigator"]
        return ["leaves navigation to whoever is best"]


class SetHouseRules(Action):
    """Patch the rules in force."""

    offer = Offer("House rules", "quill", confirm="Apply")
    example = {"houseRules": {"table": {"hitPoints": {"firstLevel": 10}}}}

    house_rules: JsonObject
    """A JSON merge patch on the ruleset's data, such as `{"table": {"hitPoints": {"firstLevel": 10}}}`."""
    from_published: Annotated[bool, Ask("Drop earlier house rules")] = False
    """True to drop earlier house rules, and patch the ruleset as this release ships it."""

    def play(self, turn: AnyTurn) -> None:
        rules = patched(turn.system.published_rules if self.from_published else turn.rules, self.house_rules)
        pairs = zip(turn.rules.all_rules(), rules.all_rules(), strict=True)
        if changed := [new.id for old, new in pairs if old != new]:
            turn.rules = rules
            if problem := next(misfits(turn), None):
                raise Refusal(Code.INVALID_HOUSE_RULE, problem, "houseRules")
            record(turn, f"changes {listed(changed)}")
            turn.system.reconcile(turn)


ACTIONS = (SetOptions, SetHouseRules)
