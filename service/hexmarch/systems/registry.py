"""The rule systems that a game can be played by, and the public models that are composed from theirs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.metadata import entry_points
from typing import TypeVar

from hexmarch.composition import compose
from hexmarch.engine.system import AnySystem
from hexmarch.models import M, Request, description_of, name_of
from hexmarch.refusals import Code, require_known
from hexmarch.systems.pf2e.system import Pf2e
from hexmarch.systems.spags.system import Spags
from hexmarch.systems.srd5.system import Srd5
from hexmarch.systems.western_reaches.system import WesternReaches

Q = TypeVar("Q", bound=Request)

_BUILT_IN: tuple[Callable[[], AnySystem], ...] = (Spags, WesternReaches, Srd5, Pf2e)
ENTRY_POINTS = "hexmarch.systems"
"""The group in which another package names its `System` subclasses."""


def _registered() -> Iterator[AnySystem]:
    for make in (*_BUILT_IN, *(point.load() for point in entry_points(group=ENTRY_POINTS))):
        system = make()
        for public, own in system.vocabulary.items():
            public.extend(own, f"{system.name}: {description_of(own)}")
        yield system


SYSTEMS = {system.key: system for system in _registered()}
_NAMES = [system.name for system in SYSTEMS.values()]


def system_named(key: str) -> AnySystem:
    require_known(key, SYSTEMS, "ruleset", "ruleset", Code.UNKNOWN_RULESET)
    return SYSTEMS[key]


def public_model(own_model: Callable[[AnySystem], type[M]]) -> type[M]:
    """One model with the fields that any system has in its own."""
    return compose({system.name: own_model(system) for system in SYSTEMS.values()}, _NAMES)


def by_name(declared: Callable[[AnySystem], Iterable[type[Q]]]) -> list[dict[AnySystem, type[Q]]]:
    """For each operation that any system declares, those that do, with their own input."""
    found: dict[str, dict[AnySystem, type[Q]]] = {}
    for system in SYSTEMS.values():
        for request in declared(system):
            found.setdefault(name_of(request), {})[system] = request
    return list(found.values())


def public_variant(variants: Mapping[AnySystem, type[M]]) -> type[M]:
    """One model from those of the systems that have one."""
    return compose({system.name: model for system, model in variants.items()}, _NAMES)
