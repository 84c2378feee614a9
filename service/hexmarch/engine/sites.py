"""The GM's calls that reveal or clear one."""

from typing import Annotated

from hexmarch.engine.actions import Action
from hexmarch.engine.found_sites import set_sites
from hexmarch.engine.party import MOST_NEW_SITES
from hexmarch.engine.presentation import Ask, Offer, Placement
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.maps.faults import off_map
from hexmarch.maps.grid import Cell, label
from hexmarch.maps.ids import cell_of_site
from hexmarch.maps.models import Hex, Site
from hexmarch.models import Name
from hexmarch.refusals import Code, Refusal, unknown


def await_visit(turn: AnyTurn, cell: Cell) -> None:
    """A site has come to light in the hex, so travel stops there though the party has been before."""
    party = turn.party
    if cell != party.position and cell in turn.visited and cell not in party.new_sites:
        party.new_sites = (*party.new_sites, cell)[-MOST_NEW_SITES:]


class _SiteAction(Action):
    site: Annotated[Name, Ask("Site's name or id")]
    """The site's id, or its name."""
    hex: Annotated[Hex | None, Ask(blank="Where the party is")] = None
    """The hex of a site that is given by name. Where the party really is, if left out."""

    def _find(self, turn: AnyTurn) -> tuple[Cell, Site]:
        cell = self.hex.cell if self.hex else cell_of_site(self.site) or turn.party.position
        if cell not in turn.world.places:
            raise off_map(cell, "hex" if self.hex else "site")
        sites = turn.world.places[cell].sites
        if not sites:
            raise Refusal(Code.INVALID_CHOICE, f"There is no site at {label(cell)}.", "site")
        found = [
            site for site in sites if site.id == self.site or site.name.casefold() == self.site.casefold()
        ]
        if not found:
            raise unknown(self.site, [site.name for site in sites], "site", "site", Code.INVALID_CHOICE)
        if len(found) > 1:
            message = (
                f"{len(found)} sites at {label(cell)} have that name: give an id, such as {found[0].id}."
            )
            raise Refusal(Code.INVALID_CHOICE, message, "site")
        return cell, found[0]

    def _change(self, turn: AnyTurn, cell: Cell, site: Site, news: str) -> None:
        """Players are told unless the site is hidden. One under fog is told of, and stays off their map."""
        before = turn.world.places[cell].sites
        if site in before:
            return
        set_sites(turn, cell, tuple(site if each.id == site.id else each for each in before))
        # Naming the hex in which a lost party stands would tell it where it is.
        at = turn.party.believed_position if cell == turn.party.position else cell
        text = f"{site.name}, at {label(at)}, {news}."
        turn.rule(RulingKind.SITE, turn.rules.table.overrides, text, at=at, secret=site.hidden)


class RevealSite(_SiteAction):
    """Show players one hidden site. Its note stays the GM's."""

    offer = Offer("Reveal a site", "search", placement=Placement.MENU)
    example = {"site": "The Antler Court", "hex": {"col": 5, "row": 2}}

    def play(self, turn: AnyTurn) -> None:
        cell, site = self._find(turn)
        if site.hidden:
            await_visit(turn, cell)
        self._change(turn, cell, site.replace(hidden=False), "is revealed")


class ClearSite(_SiteAction):
    """Mark one site as cleared, which also reveals it. A cleared site stops no travel."""

    offer = Offer("Mark a site cleared", "pin", placement=Placement.MENU)
    example = {"site": "Charcoal Camp", "hex": {"col": 2, "row": 3}}

    cleared: bool = True
    """False to take the mark off again."""

    def play(self, turn: AnyTurn) -> None:
        cell, site = self._find(turn)
        marked = site.replace(cleared=self.cleared, hidden=site.hidden and not self.cleared)
        self._change(turn, cell, marked, "is cleared" if self.cleared else "is no longer cleared")
