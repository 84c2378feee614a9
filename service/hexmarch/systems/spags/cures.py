"""What the GM can cure in SPAGS."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.gm import health
from hexmarch.engine.members import Condition
from hexmarch.models import Choices, Key
from hexmarch.refusals import require_known
from hexmarch.systems.spags.member import SpagsMember
from hexmarch.systems.spags.party import SpagsTurn
from hexmarch.systems.spags.vocabulary import SpagsCondition


class RecordHealth(health.RecordHealth):
    cure: Annotated[tuple[Annotated[Key, Choices("disease")], ...], Field(max_length=200)] = ()
    """Diseases that they no longer have. The harm that these did still has to heal."""

    def relieve(self, member: SpagsMember, condition: str) -> None:
        super().relieve(member, condition)
        if condition == SpagsCondition.FATIGUED:
            member.sleepless, member.deprivation = False, 0
        elif condition in (Condition.DEAD, Condition.UNCONSCIOUS, SpagsCondition.STAGGERED):
            member.hit_points = max(member.hit_points, 1)
            member.nonlethal = min(member.nonlethal, member.hit_points - 1)

    def treat(self, turn: SpagsTurn, member: SpagsMember) -> list[str]:
        caught = [illness.disease for illness in member.diseases]
        for index, disease in enumerate(self.cure):
            require_known(disease, {*turn.rules.disease.course.kinds, *caught}, "disease", f"cure.{index}")
        member.diseases = tuple(each for each in member.diseases if each.disease not in self.cure)
        return [disease for disease in caught if disease in self.cure]
