"""Glory and Notoriety."""

from hexmarch.engine.actions import Deed, DeedKind, SetFame
from hexmarch.engine.gm.overrides import nothing_given, record
from hexmarch.engine.members import MOST_FAME
from hexmarch.engine.questions import Effects, GloryEffects, NotorietyEffects
from hexmarch.engine.ruleset import band_for
from hexmarch.engine.rulings import RulingKind
from hexmarch.systems.spags.state import SpagsGame, SpagsTurn
from hexmarch.systems.spags.tables import GloryBand, NotorietyBand


def glory_band(game: SpagsGame) -> GloryBand:
    return band_for(game.rules.fame.glory.bands, game.state.glory)


def notoriety_band(game: SpagsGame) -> NotorietyBand:
    return band_for(game.rules.fame.notoriety.bands, game.state.notoriety)


def record_deed(turn: SpagsTurn, deed: Deed) -> None:
    state, rules, field = turn.state, turn.rules.fame, deed.kind.lower()
    before = getattr(state, field)
    setattr(state, field, after := max(0, min(MOST_FAME, before + deed.amount)))
    glorious = deed.kind is DeedKind.GLORY
    standing = glory_band(turn).honour if glorious else notoriety_band(turn).reputation
    cause = f" for this: {deed.description.rstrip('.')}" if deed.description else ""
    change = f"stays at {after}" if after == before else f"goes from {before} to {after}"
    text = f"{deed.kind.title()} {change}{cause}. The party is {standing}."
    turn.rule(RulingKind.FAME, rules.deeds, text, also=[rules.glory if glorious else rules.notoriety])


def set_fame(turn: SpagsTurn, action: SetFame) -> None:
    turn.system.refuse_fields(action, "member", "renown")
    if action.glory is None and action.notoriety is None:
        raise nothing_given("glory", "notoriety")
    for field in ("glory", "notoriety"):
        if (value := getattr(action, field)) not in (None, getattr(turn.state, field)):
            setattr(turn.state, field, value)
            record(turn, f"sets {field.title()} to {value}")


def effects(game: SpagsGame) -> Effects:
    rules = game.rules.fame
    glory, notoriety = (
        band.model_dump(exclude={"least"}) for band in (glory_band(game), notoriety_band(game))
    )
    return Effects(
        glory=GloryEffects(**glory, origin=rules.glory.origin),
        notoriety=NotorietyEffects(**notoriety, origin=rules.notoriety.origin),
    )
