"""A REST request's input, from its body and its query string."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from starlette.requests import Request

from hexmarch.api.http import LARGEST_BODY, read_body, require_json, stream_body
from hexmarch.api.inputs import from_document, from_values, parse_body, parse_json
from hexmarch.api.rest.addresses import has_json_body, read_query
from hexmarch.models import JsonObject, M
from hexmarch.models import Request as Input
from hexmarch.sessions.json_stream import Limits, read_json
from hexmarch.sessions.large_input import LargeInput
from hexmarch.sessions.operation import Kind, Operation, Upload
from hexmarch.sessions.spool import open_upload, save_upload
from hexmarch.validation import SMALL_INPUT


async def read_input(
    request: Request, operation: Operation, largest_upload: int
) -> Input | LargeInput[Input]:
    limit = largest_upload if operation.large else LARGEST_BODY
    if has_json_body(operation):
        if body := await read_body(request, limit):
            require_json(request)
        if len(body) <= SMALL_INPUT:
            return from_document(operation.input, body or b"{}")
        read = partial(_from_large_body, operation.input, body, largest_upload)
        return LargeInput(read) if operation.large else read()
    values = read_query(operation, request.query_params)
    if upload := operation.upload:
        body = await read_body(request, limit)
        return LargeInput(partial(_from_file, operation.input, values, upload.to_fields, body))
    if operation.kind is Kind.STREAM and (last := request.headers.get("last-event-id")):
        values["after"] = parse_json(last, "Last-Event-ID")
    return from_document(operation.input, to_json(values))


async def spooled_input(
    request: Request, operation: Operation, largest_upload: int, folder: Path
) -> LargeInput[Input]:
    """For an upload with long lists. It is kept in the folder, which must last until the input has been used."""
    values, limits = read_query(operation, request.query_params), Limits.in_step_with(largest_upload)
    path = await save_upload(stream_body(request, limits.file_bytes), folder)
    assert operation.upload
    return LargeInput(partial(_from_saved_file, operation.input, values, operation.upload, path, limits))


def _from_large_body(model: type[M], body: bytes, largest_upload: int) -> M:
    parse_body(body, largest_upload)
    return from_document(model, body)


def _from_file(
    model: type[M], values: JsonObject, to_fields: Callable[[bytes], Mapping[str, Any]], body: bytes
) -> M:
    return from_document(model, to_json({**values, **to_fields(body)}))


def _from_saved_file(model: type[M], values: JsonObject, upload: Upload, path: Path, limits: Limits) -> M:
    assert upload.long_lists
    with open_upload(path) as file:
        document = read_json(file, upload.long_lists, limits, path.parent)
    return from_values(model, {**values, **upload.to_fields(document)})
