"""A test names the rules that it exercises with `@pytest.mark.rule("system:group.name")`."""

import ast

from hexmarch.systems.registry import SYSTEMS
from support.processes import ROOT


def marked_rules():
    for path in (ROOT / "tests").rglob("test_*.py"):
        for function in ast.parse(path.read_text("utf-8")).body:
            if isinstance(function, ast.FunctionDef) and function.name.startswith("test_"):
                for mark in function.decorator_list:
                    if isinstance(mark, ast.Call) and ast.unparse(mark.func) in ("rule", "pytest.mark.rule"):
                        yield from map(ast.literal_eval, mark.args)


def once_if_shared(name):
    system, rule = name.split(":")
    return rule if rule.startswith("table.") else f"{system}:{rule}"


def test_every_rule_has_a_test_and_every_mark_names_a_rule():
    rules = {
        f"{key}:{rule.id}" for key, system in SYSTEMS.items() for rule in system.published_rules.all_rules()
    }
    assert set(map(once_if_shared, marked_rules())) == set(map(once_if_shared, rules))
