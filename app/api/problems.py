"""Every error is an RFC 9457 problem with a stable `code`."""

import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from math import ceil
from typing import Any, NotRequired

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from app.engine import Invalid, Refusal, TooSoon
from app.storage.database import Unavailable
from app.table.schema import described

MEDIA_TYPE = "application/problem+json"
MAX_FIELD_ERRORS = 20

# Any other code, each game's own included, is a 409: right in form, but not just now.
STATUS = {
    "malformed": 400,
    "unauthenticated": 401,
    "not_host": 403,
    "not_seated": 403,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "too_large": 413,
    "invalid": 422,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}


@described
class FieldError(TypedDict):
    field: str
    """A path such as `options.clock_s`, a parameter's name, or `body` for the whole."""
    message: str


@described
class Problem(TypedDict):
    """A refused request has changed nothing."""

    type: str
    title: str
    status: int
    detail: str
    """What was wrong and what to do, fit to show to a player."""
    code: str
    """For programs. More codes may come."""
    errors: NotRequired[list[FieldError]]
    """With `invalid`."""
    retry_in_ms: NotRequired[int]
    """With `rate_limited`."""


def problem(error: Exception) -> Problem:
    refusal = _as_refusal(error)
    status = STATUS.get(refusal.code, 409)
    body: Problem = {
        "type": f"urn:gamenight:problem:{refusal.code}",
        "title": refusal.code.replace("_", " ").capitalize(),
        "status": status,
        "detail": str(refusal.detail),
        "code": refusal.code,
    }
    if isinstance(refusal, Invalid):
        body["errors"] = [{"field": field, "message": str(text)} for field, text in refusal.errors]
    if isinstance(refusal, TooSoon):
        body["retry_in_ms"] = refusal.retry_in_ms
    return body


def problem_response(error: Exception) -> Response:
    body = problem(error)
    headers = {}
    if body["status"] == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if body["status"] in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(max(1, ceil(body.get("retry_in_ms", 0) / 1000)))
    if body["status"] == HTTPStatus.REQUEST_TIMEOUT:
        headers["Connection"] = "close"
    return Response(to_json(body), body["status"], headers, MEDIA_TYPE)


def invalid(errors: Iterable[Mapping[str, Any]], *within: str) -> Invalid:
    """Pydantic's errors, without the input that they would echo."""
    errors = list(errors)
    # A list is not also too short because one of its items was refused.
    parents = {tuple(error["loc"][:-1]) for error in errors}
    errors = [
        e for e in errors if e["type"] != "too_short" or tuple(e["loc"]) not in parents
    ] or errors
    found = [(field_name(*within, *error["loc"]), _message(error)) for error in errors]
    return Invalid(*found[0], *found[1:MAX_FIELD_ERRORS])


def field_name(*path: str | int) -> str:
    name = ".".join(map(str, path)) or "body"
    return name[:100].encode(errors="backslashreplace").decode().replace("\0", "\\u0000")


async def _handle(request: Request, error: Exception) -> Response:
    return problem_response(error)


HANDLERS: dict[Any, Any] = dict.fromkeys(
    (Refusal, Unavailable, RequestValidationError, HTTPException), _handle
)


def _message(error: Mapping[str, Any]) -> str:
    known = {
        "extra_forbidden": "there is no such field",
        "missing": "this is required",
        "missing_query": "this is required, in the URL's query",
        "url_parsing": "this must be a whole URL, as in https://example.com/hook",
        "date_from_datetime_parsing": "this must be a date, as in 2030-01-31",
        "model_type": "this must be a JSON object",
        "model_attributes_type": "this must be a JSON object",
    }
    said = str(error["msg"]).removeprefix("Value error, ").replace(" after validation", "")
    return known.get(error["type"]) or re.sub("^Tuple", "List", said)


def _unplaced(error: Mapping[str, Any]) -> Mapping[str, Any]:
    """The first step of FastAPI's path says only whether it is the body or the query."""
    place, *path = error["loc"]
    in_query = place == "query" and error["type"] == "missing"
    return {**error, "loc": path, "type": "missing_query" if in_query else error["type"]}


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case RequestValidationError():
            return invalid(map(_unplaced, error.errors()))
        case Unavailable():
            return Refusal(
                "unavailable",
                "The database is away. A change may or may not have been stored: "
                "send it again with the same Idempotency-Key.",
            )
        case HTTPException(status_code=status) if status < 500:
            return Refusal("malformed", "This request cannot be read.")
    return Refusal("internal", "The server failed. Its log has this request's X-Request-ID.")
