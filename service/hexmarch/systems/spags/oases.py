"""What an oasis has left to offer, and its water."""

from hexmarch.systems.spags.party import OasisUse, SpagsGame, SpagsTurn


def draw(turn: SpagsTurn, wanted: int) -> int:
    """Takes up to this many person-days from the oasis underfoot, if there is one, and returns how many."""
    party, oasis = turn.party, turn.place.oasis
    if oasis is None:
        return 0
    uses = _not_yet_renewed(turn)
    use = uses.get(party.position) or OasisUse(hex=party.position, first_day=party.day, person_days=0)
    taken = max(0, min(wanted, oasis.days * len(party.living) - use.person_days))
    if taken:
        uses[party.position] = use.replace(person_days=use.person_days + taken)
        party.oases = tuple(uses.values())
    return taken


def _not_yet_renewed(game: SpagsGame) -> dict[tuple[int, int], OasisUse]:
    days = game.rules.supplies.oasis_renewal.days
    return {use.hex: use for use in game.party.oases if game.party.day < use.first_day + days}


def drink(turn: SpagsTurn) -> None:
    """An oasis's water never runs out, so thirst counts afresh from the party's last moment at one."""
    if turn.place.oasis:
        for member in turn.party.living:
            member.hours_unfed_at_last_drink, member.thirst_checks = member.hours_unfed, 0
