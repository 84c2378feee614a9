from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.members import Member, MemberId, OnSheet
from hexmarch.engine.presentation import SUMMARY, Ask, Offer, Show
from hexmarch.engine.rulings import RulingKind
from hexmarch.refusals import Code, Refusal
from hexmarch.systems.simple.state import SimpleParty
from hexmarch.systems.simple.system import SimpleSystem


class Lamplighter(Member):
    oil: OnSheet[Annotated[int, Field(ge=0, le=20), Ask("Flasks of oil"), Show(SUMMARY, "{} flask(s)")]] = 2
    """The flasks of oil that they carry."""


class LanternParty(SimpleParty[Lamplighter]):
    pass


class LightLantern(Action):
    """Burn a flask of oil, to win back the day's movement."""

    gm_only = False
    example = {"bearer": "ana"}
    offer = Offer("Lantern", "sun", confirm="Light it")

    bearer: Annotated[MemberId, Ask("Who carries it")]
    """Whose oil is burnt."""

    def play(self, turn):
        bearer = turn.able_member(self.bearer, "bearer")
        if not bearer.oil:
            raise Refusal(Code.INVALID_CHOICE, f"{bearer.name} has no oil left.", "bearer")
        bearer.oil -= 1
        turn.party.spent = 0
        turn.rule(RulingKind.REST, turn.rules.day.movement, f"{bearer.name} lights a lantern.", member=bearer)


class Lanterns(SimpleSystem):
    key = "lanterns"
    name = "Lanterns"
    blurb = "Walk by day, and burn oil to walk by night."
    party_model = LanternParty
    actions = (*SimpleSystem.actions, LightLantern)
