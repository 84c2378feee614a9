"""What an oasis has left to offer, and its water."""

from collections.abc import Iterable

from hexmarch.systems.spags.party import OasisUse, SpagsGame, SpagsParty, SpagsTurn


def draw(turn: SpagsTurn, wanted: int) -> int:
    """Takes up to this many person-days from the oasis underfoot, if there is one, and returns how many."""
    party, oasis = turn.party, turn.place.oasis
    if oasis is None:
        return 0
    uses = _not_yet_renewed(turn, party.oases)
    use = uses.get(party.position) or OasisUse(hex=party.position, first_day=party.day, person_days=0)
    taken = max(0, min(wanted, oasis.days * len(party.living) - use.person_days))
    if taken:
        uses[party.position] = use.replace(person_days=use.person_days + taken)
        party.oases = tuple(uses.values())
    return taken


def _not_yet_renewed(game: SpagsGame, uses: Iterable[OasisUse]) -> dict[tuple[int, int], OasisUse]:
    days = game.rules.supplies.oasis_renewal.days
    return {use.hex: use for use in uses if game.party.day < use.first_day + days}


def divide_uses(staying: SpagsParty, leaving: SpagsParty) -> None:
    """An oasis offers its days by heads, so what has been drawn is divided by heads too."""
    going, heads = len(leaving.living), max(1, len(staying.living) + len(leaving.living))
    leaving.oases = tuple(use.replace(person_days=use.person_days * going // heads) for use in staying.oases)
    staying.oases = tuple(
        use.replace(person_days=use.person_days - share.person_days)
        for use, share in zip(staying.oases, leaving.oases, strict=True)
    )


def add_uses(turn: SpagsTurn, others: Iterable[OasisUse]) -> None:
    """Where both parties have drawn on an oasis, it is renewed on the later of their two days."""
    uses = _not_yet_renewed(turn, turn.party.oases)
    for cell, other in _not_yet_renewed(turn, others).items():
        own = uses.get(cell) or other.replace(person_days=0)
        uses[cell] = own.replace(
            first_day=max(own.first_day, other.first_day), person_days=own.person_days + other.person_days
        )
    turn.party.oases = tuple(uses.values())


def drink(turn: SpagsTurn) -> None:
    """An oasis's water never runs out, so thirst counts afresh from the party's last moment at one."""
    if turn.place.oasis:
        for member in turn.party.living:
            member.hours_unfed_at_last_drink, member.thirst_checks = member.hours_unfed, 0
