"""The rule systems that a game can be played by."""

from typing import Any

from hexmarch.engine.game import System
from hexmarch.refusals import Code, require_known
from hexmarch.systems.spags.system import Spags
from hexmarch.systems.western_reaches.system import WesternReaches

SYSTEMS: dict[str, System[Any, Any]] = {system.key: system for system in (Spags(), WesternReaches())}


def system_named(key: str) -> System[Any, Any]:
    require_known(key, SYSTEMS, "ruleset", "ruleset", Code.UNKNOWN_RULESET)
    return SYSTEMS[key]
