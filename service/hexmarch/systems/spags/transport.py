"""What mounts and boats do to SPAGS's rates. A kind's speed is its hexes in a period."""

from hexmarch.engine.transport.outfit import Outfit
from hexmarch.systems.spags.movement import PERIOD, Leg
from hexmarch.systems.spags.rule_schema.travel import MovementRules

_FASTEST = 12
"""Every rate up to this divides a period."""


def ticks_at(speed: float) -> int:
    return PERIOD // max(1, min(_FASTEST, int(speed)))


def boat_leg(side: int, speed: float) -> Leg:
    return Leg(side, 0, False, False, 0, 0, boat_ticks=ticks_at(speed))


def riding_costs(rules: MovementRules, on_foot: tuple[int, ...], outfit: Outfit | None) -> tuple[int, ...]:
    """Riders get down and walk wherever that is faster."""
    if not outfit or not outfit.riding_speed:
        return on_foot
    slower_by = 0, rules.riding.regular, rules.riding.difficult
    rates = (outfit.riding_speed - less for less in slower_by)
    return tuple(min(cost, ticks_at(rate)) for cost, rate in zip(on_foot, rates, strict=True))
