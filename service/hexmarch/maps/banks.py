"""River banks, as the set of a hex's corners that can be reached dry-shod. Bit `n` is corner or side `n`."""

from functools import cache

from hexmarch.maps.grid import SIDES

ANY_BANK = 0b111111


def touches(bank: int, side: int) -> bool:
    """Whether a party on this bank can leave by this side."""
    return bool(bank & (1 << side | 1 << (side + 1) % 6))


@cache
def bank_after(bank: int, side: int, river_sides: int) -> int:
    """The bank reached by leaving through `side` into a hex whose rivers cut `river_sides`."""
    # Seen from the next hex, the two corners of the shared side have other numbers.
    shared = {side: (side + 4) % 6, (side + 1) % 6: (side + 3) % 6}
    return spread(sum(1 << there for here, there in shared.items() if bank >> here & 1), river_sides)


def spread(reached: int, river_sides: int) -> int:
    """These corners, and all that can be walked to from them along sides that no river cuts."""
    for _ in SIDES:
        for dry in SIDES:
            if not river_sides >> dry & 1 and touches(reached, dry):
                reached |= 1 << dry | 1 << (dry + 1) % 6
    return reached
