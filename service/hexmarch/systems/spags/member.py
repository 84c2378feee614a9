"""A member, as SPAGS keeps one."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.effects import Reported
from hexmarch.engine.members import Editable, Harm, Internal, Tally
from hexmarch.engine.presentation import AILMENTS, Show
from hexmarch.models import Choices, FrozenModel, Key
from hexmarch.systems.skill_sheet import SkilledMember
from hexmarch.systems.spags.vocabulary import SpagsEffectKind


class Illness(FrozenModel):
    """A disease that a member has caught."""

    disease: Annotated[Key, Choices("disease")]
    """A disease of the ruleset, such as `filth_fever`."""
    onset_day: Tally = 0
    """The day on which it starts to do harm."""
    saves_in_a_row: Tally = 0
    """Successful saves since the last failure."""


class SpagsMember(SkilledMember):
    nonlethal: Annotated[
        Editable[Harm], Show(AILMENTS, "{} nonlethal"), Reported(SpagsEffectKind.NONLETHAL)
    ] = 0
    """Nonlethal damage taken."""
    diseases: Editable[
        Annotated[
            tuple[Illness, ...],
            Field(max_length=200),
            Reported(SpagsEffectKind.DISEASE),
            Show(AILMENTS, "{disease}"),
        ]
    ] = ()
    """Diseases caught and not yet cured."""
    hours_unfed: Internal[Tally] = 0
    hours_unfed_at_last_drink: Internal[Tally] = 0
    """What `hours_unfed` was when they last drank at an oasis. Thirst counts from there."""
    thirst_checks: Internal[Tally] = 0
    """Made since they last drank. Each raises the DC of the next."""
    hunger_checks: Internal[Tally] = 0
    """Made since they last ate. Each raises the DC of the next."""
    deprivation: Internal[Tally] = 0
    """The part of their nonlethal damage that came from thirst or hunger."""
    rest_streak: Internal[Tally] = 0
    """Periods of rest in a row."""
    study_streak: Internal[Tally] = 0
    """Periods of study in a row. Spells return if a full rest follows them."""
    healed_on_camp_day: Internal[Tally] = 0
    """The last day of this encampment, counted from 1, on which their wounds healed."""
    rested_today: Internal[bool] = False
    sleepless: Internal[bool] = False
    """A day has passed with no rest, and they have had no full rest since."""

    def forget_day(self) -> None:
        super().forget_day()
        self.rested_today = False
