"""Every operation, through both interfaces, in both systems, in both roles and at two sizes."""

import asyncio
from statistics import median
from time import perf_counter

from benchmarks.calls import checked, graphql, rest
from benchmarks.cases import TENFOLD, USUAL, Case
from benchmarks.queries import STYLES, query
from benchmarks.report import table
from benchmarks.subscribers import follow, over_sse, over_websocket
from hexmarch.refusals import Code
from hexmarch.sessions.operation import Kind
from hexmarch.sessions.operations import OPERATIONS
from hexmarch.systems.registry import SYSTEMS
from support.clients import Refused

_SLOW_MS = 100


def _call(operation, fields, seat, style):
    token = seat.token if operation.in_session else None
    if style == "REST":
        return rest(operation.name, fields, seat.id, token)
    variables = {
        Kind.READ: {**fields, "id": seat.id},
        Kind.MAKE: {"input": fields},
        Kind.CHANGE: {"input": {**fields, "sessionId": seat.id}},
    }.get(operation.kind, fields)
    return graphql(query(operation.name, style), variables, token)


def time_once(case, operation, role, style):
    """In milliseconds. A stream is timed from connecting until it has caught up with the whole journal."""
    with case.once(operation) as game:
        seat = game.player if role == "player" else game
        if operation.kind is Kind.STREAM:
            stream, versions = (over_sse if style == "REST" else over_websocket)(seat, 0), []
            began = perf_counter()
            asyncio.run(follow(stream, versions, case.size.journal))
            if len(versions) != case.size.journal:
                raise SystemExit(f"A stream brought {len(versions)} of {case.size.journal} updates.")
            return (perf_counter() - began) * 1000
        status, body, milliseconds = case.caller.exchange(
            _call(operation, case.fields(operation), seat, style)
        )
        checked(status, body)
        return milliseconds


def _time(case, operation, role, style, rounds):
    """The first call warms up, unless it is slow and REST, which goes first, has done that."""
    first = time_once(case, operation, role, style)
    if not rounds or (first > _SLOW_MS and style != "REST"):
        return first
    count = 1 if first > _SLOW_MS / 4 else rounds
    return median(time_once(case, operation, role, style) for _ in range(count))


def time_case(case, rounds, written=STYLES):
    """The milliseconds of each style, by operation and role. Reads come first, while the journal has its size."""
    found = {}
    for operation in sorted(OPERATIONS, key=lambda each: each.kind is Kind.CHANGE):
        gm_only = getattr(operation.input, "gm_only", False)
        roles = ("GM",) if gm_only else ("GM", "player") if operation.in_session else ("anyone",)
        styles = ("REST", "plain") if operation.kind is Kind.STREAM else ("REST", *written)
        try:
            with case.ready_for(operation):
                for role in roles:
                    times = {style: _time(case, operation, role, style, rounds) for style in styles}
                    found[operation.name, role] = times
        except Refused as refused:
            if refused.code != Code.NOT_IN_THIS_SYSTEM:
                raise SystemExit(f"{operation.name} failed in {case.ruleset}: {refused.message}") from None
    return found


def _row(names, usual, tenfold):
    style = max(tenfold.keys() - {"REST"}, key=tenfold.get)
    grown = max(tenfold[each] / usual[each] for each in ("REST", "plain"))
    times = (usual["REST"], tenfold["REST"], usual["plain"], tenfold["plain"], tenfold[style])
    return max(times), (*names, *times, style, tenfold[style] / tenfold["REST"], grown)


def wide(rig):
    caller, rows = rig.hexmarch().caller, []
    for ruleset in SYSTEMS:
        usual, tenfold = (time_case(Case(caller, ruleset, size), rig.rounds) for size in (USUAL, TENFOLD))
        rows += [_row((name, ruleset, role), usual[name, role], tenfold[name, role]) for name, role in usual]
    sizes = [
        f"{size.members} members, {size.side**2:,} hexes, a path of {size.path} and {size.journal:,} journal entries"
        for size in (USUAL, TENFOLD)
    ]
    note = (
        f"Milliseconds for one call with every field, slowest first. The usual size is {sizes[0]}; 10x is {sizes[1]}."
        f" Each GraphQL query has variables, and is written in these styles: {', '.join(STYLES)}."
        " What a system lacks, or a role may not do, is left out."
    )
    head = ("operation", "system", "role", "REST", "REST 10x", "GraphQL", "GraphQL 10x")
    head += ("worst style 10x", "style", "x REST", "growth")
    table("Every operation", note, head, [row for _, row in sorted(rows, reverse=True)])
    return []
