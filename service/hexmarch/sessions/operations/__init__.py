"""Every operation of the service."""

from hexmarch.sessions.operations import (
    actions,
    batch,
    capabilities,
    coordinates,
    importing,
    lifecycle,
    live,
    lookups,
    maps,
    planning,
    reads,
    seats,
    syncing,
    transfer,
    undo,
    weather,
)

OPERATIONS = (
    *lifecycle.OPERATIONS,
    *seats.OPERATIONS,
    *reads.OPERATIONS,
    *capabilities.OPERATIONS,
    *actions.OPERATIONS,
    *batch.OPERATIONS,
    *syncing.OPERATIONS,
    *weather.OPERATIONS,
    *undo.OPERATIONS,
    *live.OPERATIONS,
    *planning.OPERATIONS,
    *maps.OPERATIONS,
    *importing.OPERATIONS,
    *coordinates.OPERATIONS,
    *transfer.OPERATIONS,
    *lookups.OPERATIONS,
)
