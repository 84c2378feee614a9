"""Outside `systems/` and the migration, no code names a system, or one of its fields, actions or rules."""

import ast
import re

from hexmarch.engine.dice import Purpose
from hexmarch.engine.effects import EffectKind
from hexmarch.engine.members import Member
from hexmarch.engine.party import Encounter
from hexmarch.engine.rulings import RulingKind, Stop
from hexmarch.engine.system import Status
from hexmarch.maps.models import EncounterKind
from hexmarch.models import fields_of, name_of
from hexmarch.systems.registry import SYSTEMS
from support.processes import ROOT

SOURCE = ROOT / "service/hexmarch"
# A system has these too, but in shared code they have their everyday meaning.
EVERYDAY = {"alert", "method", "periods", "points", "push", "speed", "step", "search", "navigate"}
ENGINES_OWN = {*Purpose, *Stop, *RulingKind, *EffectKind, *EncounterKind}


def extends_a_shared_action(action):
    shared = (base for base in action.__mro__ if base.__module__.startswith("hexmarch.engine"))
    return any(base.__name__ == action.__name__ for base in shared)


def own_words(system):
    models = {
        system.member_model: Member,
        system.status_model: Status,
        system.encounter_model: Encounter,
        system.planner.orders_model: None,
        system.planner.time_taken_model: None,
    }
    for model, shared in models.items():
        for field in fields_of(model).values():
            if not shared or field.name not in fields_of(shared):
                yield from (field.name, field.alias)
    yield from (rule.id for rule in system.published_rules.all_rules() if not rule.id.startswith("table."))
    yield from (name_of(action) for action in system.actions if not extends_a_shared_action(action))
    yield from (str(word) for vocabulary in system.vocabulary.values() for word in vocabulary)


def forbidden():
    """What every system has is the project's own vocabulary."""
    each = [set(own_words(system)) for system in SYSTEMS.values()]
    return set(SYSTEMS) | (set.union(*each) - set.intersection(*each) - EVERYDAY - ENGINES_OWN)


def python_words(path):
    """Its attributes, keywords and whole strings. Prose may give examples from a system."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        yield from (getattr(node, part, None) for part in ("attr", "arg"))
        if isinstance(node, ast.Constant):
            yield node.value


def script_words(path):
    code = re.sub(r"(?m)^\s*(//|/?\*).*", "", path.read_text("utf-8"))
    return {*re.findall(r"\w+", code), *re.findall(r'"([\w.]+)"', code)}


def test_no_shared_code_names_what_is_one_systems_own():
    words = forbidden()
    assert {"spags", "glory", "renown", "clock.daylight", "rollReaction", "THIRST"} <= words
    names = {system.name for system in SYSTEMS.values()}
    found = {}
    for pattern, words_in in (("*.py", python_words), ("web/**/*.js", script_words)):
        for path in SOURCE.rglob(pattern):
            relative = path.relative_to(SOURCE).as_posix()
            if not relative.startswith(("systems/", "sessions/migration", "web/vendor/")):
                named = {name for name in names if name in path.read_text("utf-8")}
                found[relative] = named | words.intersection(words_in(path))
    assert [f"{path}: {word}" for path, named in found.items() for word in named] == []
