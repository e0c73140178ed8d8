"""Routers whose routes read a body as JSON, however it is labelled."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from app.api.http.bodies import body_of
from app.api.http.services import services_of
from app.common.validation import parse_body, validate
from app.engine import Input

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class _ParsedRequest(Request):
    parsed: Any

    async def body(self) -> bytes:
        return body_of(self) or b"{}"

    async def json(self) -> Any:
        return self.parsed


class JsonRoute(APIRoute):
    """Hands FastAPI a body that has passed our checks.

    `curl -d` labels JSON as a form. With no cookies, nothing is gained by refusing that.
    """

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_json(request: Request) -> Response:
            others = (pair for pair in request.scope["headers"] if pair[0] != b"content-type")
            request.scope["headers"] = [*others, (b"content-type", b"application/json")]
            checked = _ParsedRequest(request.scope, request.receive)
            checked.parsed = _json_of(checked)
            return await handle(checked)

        async def handle_no_body(request: Request) -> Response:
            # A `seed` sent with `start`, say, must be refused rather than ignored.
            validate(Input, _json_of(request) or {})
            return await handle(request)

        if self.body_field:
            return handle_json
        reads_its_own = "requestBody" in (self.openapi_extra or {})
        return handle_no_body if self.methods == {"POST"} and not reads_its_own else handle


def make_router(prefix: str, tag: str) -> APIRouter:
    """An operation's id is its function's name."""
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=JsonRoute,
        generate_unique_id_function=lambda route: route.name,
    )


def _json_of(request: Request) -> Any:
    return parse_body(body_of(request), services_of(request).settings.max_json_depth)
