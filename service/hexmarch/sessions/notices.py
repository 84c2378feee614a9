"""What one party's action writes in the journals of the others, and so sends down their streams.

Another party is told only of what changes its own session or the map that it knows. Otherwise its version
would tell its players that something had happened elsewhere.
"""

from collections.abc import Collection, Iterator

from hexmarch.engine.campaign import Game
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Role
from hexmarch.engine.reporter import report_difference
from hexmarch.engine.rulings import Ruling, RulingKind
from hexmarch.engine.system import AnyCampaign, AnyGame
from hexmarch.engine.turn import Turn
from hexmarch.engine.visibility import known_happenings, known_rulings
from hexmarch.engine.wording import spoken
from hexmarch.sessions.access import Access
from hexmarch.sessions.map_parts import SEEN, is_map_edit
from hexmarch.sessions.parts import HAPPENINGS, MAP_GROUPS, OPTIONS, RULES, owner_of

ACTION = "campaignChange"
"""The `action` of such an entry. It cannot be undone from the session that receives it."""


def notices(access: Access, after: AnyCampaign, written: Collection[str]) -> dict[int, JournalEntry]:
    """The next entry of each other party that must have one, but for a party that is new."""
    before, own, histories = access.record.campaign, access.party_number, access.record.histories
    concerned = {number for name in written if (number := owner_of(name)[0])}
    if any(name in (RULES, OPTIONS, MAP_GROUPS, HAPPENINGS) or is_map_edit(name) for name in written):
        concerned |= after.parties.keys()
    if after.map_groups:
        looked = {number for number, kind in map(owner_of, written) if kind.startswith(SEEN)}
        concerned.update(*(group for group in after.map_groups if not looked.isdisjoint(group)))
    entries = {}
    for number in concerned - {own}:
        if number in histories and (rulings := _rulings(before, after, number)):
            version = histories[number].version + 1
            entries[number] = JournalEntry(version=version, action=ACTION, by=Role.GM, rulings=rulings)
    return entries


def _rulings(before: AnyCampaign, after: AnyCampaign, number: int) -> tuple[Ruling, ...]:
    rule, turn = after.rules.table.parties, Turn(Game(after if number in after.parties else before, number))
    if number not in after.parties:
        turn.rule(RulingKind.PARTY, rule, after.how_it_ended(number))
    elif number not in before.parties:
        turn.rule(RulingKind.PARTY, rule, f"The GM brings {after.name_of(number)} back, as it was.")
    else:
        for kind, text in (changes := list(_changes(Game(before, number), turn))):
            turn.rule(kind, rule, text)
        report_difference(Game(before, number), turn)
        if not changes and not any(each.effects for each in known_rulings(turn.rulings, Role.PLAYER)):
            return ()
    return tuple(turn.rulings)


def _changes(before: AnyGame, after: AnyGame) -> Iterator[tuple[RulingKind, str]]:
    if after.party.weather != before.party.weather:
        yield RulingKind.WEATHER, f"The GM sets the weather to {spoken(after.party.weather)}."
    if after.options.calendar != before.options.calendar:
        change = (
            f"sets the calendar: it is {after.date.text}" if after.date else "does away with the calendar"
        )
        yield RulingKind.OVERRIDE, f"The GM {change}."
    elif after.options.season != before.options.season:
        yield RulingKind.OVERRIDE, f"The GM sets the season to {spoken(after.options.season)}."
    if (
        after.options.replace(season=before.options.season, calendar=before.options.calendar)
        != before.options
    ):
        yield RulingKind.OVERRIDE, "The GM changes the options of the campaign."
    if after.rules is not before.rules and after.rules != before.rules:
        yield RulingKind.OVERRIDE, "The GM changes the rules of the campaign."
    if known_happenings(after.happenings, Role.PLAYER) != known_happenings(before.happenings, Role.PLAYER):
        yield RulingKind.OVERRIDE, "The GM changes the schedule of happenings."
    if bool(after.map_group) != bool(before.map_group):
        yield RulingKind.PARTY, f"The party {'now' if after.map_group else 'no longer'} shares its map."
