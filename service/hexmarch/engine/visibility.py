"""What a role may see. Every reply, refusal, journal page, stream, route and picture is made from what this gives."""

from collections.abc import Iterable
from copy import copy
from itertools import takewhile
from operator import attrgetter
from typing import Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

from hexmarch.engine.assets import LeftAsset
from hexmarch.engine.campaign import Game
from hexmarch.engine.effects import EffectKind
from hexmarch.engine.happening import Happening
from hexmarch.engine.journal import JournalEntry
from hexmarch.engine.party import Encounter, Party, PendingAction, Role
from hexmarch.engine.rulebook import Rulebook
from hexmarch.engine.ruleset import Origin
from hexmarch.engine.rulings import Audience, Ruling, RulingKind
from hexmarch.engine.system import AnyCampaign, AnyGame
from hexmarch.maps.grid import Cell
from hexmarch.maps.models import MapHex
from hexmarch.maps.player_world import PlayerWorld, without_secrets
from hexmarch.maps.seen import SeenHexes
from hexmarch.maps.world import World, map_hex
from hexmarch.models import fields_of


class _HasAudience(Protocol):
    @property
    def audience(self) -> Audience: ...


Told = TypeVar("Told", bound=_HasAudience)

SECRET_EFFECTS = frozenset(
    {
        EffectKind.TRUE_POSITION,
        EffectKind.SECRET_ENCOUNTER,
        EffectKind.SECRET_PENDING,
        EffectKind.SECRET_MAP,
        EffectKind.SECRET_HEX,
        EffectKind.SECRET_TABLES,
    }
)

_kind = attrgetter("kind")
_without_fog: WeakKeyDictionary[World, World] = WeakKeyDictionary()
_as_seen: WeakKeyDictionary[SeenHexes, tuple[tuple[int, bool], World]] = WeakKeyDictionary()


def sees_secrets(role: Role) -> bool:
    return role is Role.GM


def known_rulings(rulings: Iterable[Told], role: Role) -> tuple[Told, ...]:
    if sees_secrets(role):
        return tuple(rulings)
    told = Audience.PARTY
    return tuple([_without_secrets(each) for each in rulings if each.audience is told])


def _without_secrets(ruling: Told) -> Told:
    if not isinstance(ruling, Ruling) or SECRET_EFFECTS.isdisjoint(map(_kind, ruling.effects)):
        return ruling
    return ruling.replace(effects=tuple([each for each in ruling.effects if each.kind not in SECRET_EFFECTS]))


def known_entry(entry: JournalEntry, role: Role) -> JournalEntry:
    if sees_secrets(role):
        return entry
    rulings = known_rulings(entry.rulings, role)
    if all(ruling.kind == RulingKind.CHANGE for ruling in rulings):
        rulings = () if entry.undone else rulings
        return JournalEntry(version=entry.version, time=entry.time if rulings else None, rulings=rulings)
    return entry.replace(rulings=() if entry.undone else rulings)


def known_encounter(encounter: Encounter | None, role: Role) -> Encounter | None:
    if encounter is None or sees_secrets(role):
        return encounter
    return type(encounter)(**{name: getattr(encounter, name) for name in fields_of(Encounter)})


def known_path(game: AnyGame, role: Role, chosen_by: Role, path: Iterable[Cell]) -> tuple[Cell, ...]:
    """A path that the GM chose may follow what lies in the fog."""
    if sees_secrets(chosen_by):
        path = takewhile(lambda cell: knows_hex(game, role, cell), path)
    return tuple(path)


def known_pending(game: AnyGame, role: Role) -> PendingAction | None:
    pending: PendingAction | None = game.party.pending_action
    if pending is None or sees_secrets(role):
        return pending
    return PendingAction(
        action=pending.action,
        path=known_path(game, role, pending.by, pending.path),
        needed=tuple(
            each.replace(dc=None, modifier=None) if each.secret else each for each in pending.needed
        ),
        rolls=tuple(each for each in pending.rolls if each.purpose in game.system.members_own_rolls),
    )


def known_rulebook(book: Rulebook, role: Role) -> Rulebook:
    """The rows of an event table that the GM wrote are as secret as a territory's."""
    if sees_secrets(role):
        return book
    rules = (
        rule.replace(data={**rule.data, "rows": []})
        if rule.origin == Origin.HOUSE and "rows" in rule.data
        else rule
        for rule in book.rules
    )
    return book.replace(rules=tuple(rules))


def known_happenings(happenings: tuple[Happening, ...], role: Role) -> tuple[Happening, ...]:
    return happenings if sees_secrets(role) else tuple(each for each in happenings if not each.secret)


def known_true_position(game: AnyGame, role: Role) -> Cell | None:
    return game.party.position if sees_secrets(role) else None


def known_hex(world: World, position: Cell, role: Role, *, lost: bool) -> MapHex | None:
    """The hex in which a party stands."""
    if sees_secrets(role):
        return map_hex(position, world.places[position])
    return None if lost else map_hex(position, without_secrets(world.places[position]))


def knows_hex(game: AnyGame, role: Role, cell: Cell) -> bool:
    """Whether the role knows what is there, or that nothing is."""
    return sees_secrets(role) or cell in game.known or not game.is_covered(cell)


def known_world(game: AnyGame, role: Role) -> World:
    world, seen, fog = game.world, game.known, game.options.fog
    if sees_secrets(role):
        return world
    # Each view is given a copy of its key, since a view that held the key itself would never be freed.
    if not fog and not world.has_hidden_hexes:
        if world not in _without_fog:
            _without_fog[world] = PlayerWorld(copy(world), SeenHexes(), fog=False)
        return _without_fog[world]
    if seen not in _as_seen or _as_seen[seen][0] != (world.serial, fog):
        _as_seen[seen] = (world.serial, fog), PlayerWorld(world, copy(seen), fog=fog)
    return _as_seen[seen][1]


def known_visits(game: AnyGame) -> SeenHexes:
    """Where the party knows that it has been, but for any hex that the GM has covered again."""
    visited = game.visited if game.party.reckoned else game.visited.marked([game.party.position])
    return visited.marked((cell for cell in visited if not knows_hex(game, Role.PLAYER, cell)), seen=False)


def known_left_assets(party: Party[Any]) -> dict[str, LeftAsset]:
    return {each.asset.id: each.replace(moored=False) for each in party.left_assets}


def known_campaign(game: AnyGame, role: Role) -> AnyCampaign:
    """Players know of no party or character but their own."""
    if sees_secrets(role):
        return game.campaign
    own = {game.party_number: game.party}
    return game.campaign.replace(
        happenings=known_happenings(game.happenings, role),
        parties=own,
        visited={},
        map_groups=(),
        bench={},
        former={},
        tables={},
        left_assets=known_left_assets(game.party),
    )


def known_game(game: AnyGame, role: Role) -> AnyGame:
    """The game to plan in: the known world, with a lost party where it reckons.

    It has none of the game's dice, none of the weather or happenings to come, and no other party.
    """
    party, number = game.party.working_copy(), game.party_number
    party.position, party.reckoned = party.believed_position, None
    party.pending_event = known_encounter(party.pending_event, role)
    party.roll_counts, party.pending_action = {}, known_pending(game, role)
    known = known_campaign(game, Role.PLAYER).replace(
        world=known_world(game, role),
        tables=game.tables if sees_secrets(role) else {},
        weather={},
        planned_weather={},
        happenings=(),
        dice_key=b"",
        parties={number: party},
        seen={number: game.known},
    )
    return Game(known, number)
