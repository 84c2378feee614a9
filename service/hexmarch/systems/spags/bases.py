"""Enemy bases, whose guards grow with the party's Glory."""

from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.wording import counted
from hexmarch.systems.spags import fame
from hexmarch.systems.spags.party import SpagsTurn


def count_guards(turn: SpagsTurn) -> None:
    """Tells the GM of each base in the hex that the party has entered."""
    rule = turn.rules.fame.bases
    for site in turn.place.sites:
        if site.kind in rule.kinds and not site.cleared:
            text = f"{site.name} has {counted(fame.base_guards(turn), 'guard')}, at Glory {turn.party.glory}."
            turn.rule(
                RulingKind.KEY, rule, text, also=[turn.rules.fame.glory], at=turn.party.position, secret=True
            )
