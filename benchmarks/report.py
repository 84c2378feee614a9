"""Markdown tables, and figures held against their targets."""

from typing import NamedTuple


class Target(NamedTuple):
    work: str
    figure: float
    unit: str
    must: float
    aim: float | None = None
    at_most: bool = False

    def _against(self, bound):
        if bound is None:
            return ""
        met = self.figure <= bound if self.at_most else self.figure >= bound
        return f"{'at most ' * self.at_most}{bound:g}: {'met' if met else '**missed**'}"

    def row(self):
        figure = f"{self.figure:,.2f}".removesuffix(".00") + self.unit
        return self.work, figure, self._against(self.must), self._against(self.aim)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else value


def table(title, note, head, rows):
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in (head, ["---"] * len(head), *rows)]
    print(f"## {title}\n\n{note}\n", *lines, "", sep="\n", flush=True)


def rates(title, note, found, yardstick):
    """Prints what each server did under load, and returns its rate as a multiple of the yardstick's."""
    rows = [
        (name, each.rate, each.rate / found[yardstick].rate, each.p50, each.p99, f"{each.chores:.1%}")
        for name, each in found.items()
    ]
    table(title, note, ("server", "a second", f"x {yardstick}", "p50 ms", "p99 ms", "GM's chores"), rows)
    return {name: ratio for name, _, ratio, *_ in rows}
