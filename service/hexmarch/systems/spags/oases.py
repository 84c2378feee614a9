"""What an oasis has left to offer, and its water."""

from hexmarch.systems.spags.state import OasisUse, SpagsGame, SpagsTurn


def draw(turn: SpagsTurn, wanted: int) -> int:
    """Takes up to this many person-days from the oasis underfoot, if there is one, and returns how many."""
    state, oasis = turn.state, turn.place.oasis
    if oasis is None:
        return 0
    uses = _not_yet_renewed(turn)
    use = uses.get(state.position) or OasisUse(hex=state.position, first_day=state.day, person_days=0)
    taken = max(0, min(wanted, oasis.days * len(state.living) - use.person_days))
    if taken:
        uses[state.position] = use.model_copy(update={"person_days": use.person_days + taken})
        state.oases = tuple(uses.values())
    return taken


def _not_yet_renewed(game: SpagsGame) -> dict[tuple[int, int], OasisUse]:
    days = game.rules.supplies.oasis_renewal.days
    return {use.hex: use for use in game.state.oases if game.state.day < use.first_day + days}


def drink(turn: SpagsTurn) -> None:
    """Its water never runs out, so thirst starts afresh from the party's last moment there."""
    if turn.place.oasis:
        for member in turn.state.living:
            member.hours_unfed_at_last_drink, member.thirst_checks = member.hours_unfed, 0
