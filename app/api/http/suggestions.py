"""The answer to a request that no route takes: which routes it comes nearest to."""

import re
from collections.abc import Iterable

from fastapi import Request, Response, WebSocket
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.routing import BaseRoute

from app.api.http.problems import problem_response
from app.engine import Listing, Message, Refusal, Sentences, Text

MOST_NAMED = 6
MOST_STEPS = 10
_PARAMETER = re.compile(r"\{\w+\}|[a-z]+_[a-z2-7]{24}|\d+")


class RouteSuggestions:
    def __init__(self, routes: Iterable[BaseRoute]) -> None:
        self._routes = [
            route for route in routes if isinstance(route, APIRoute) and route.include_in_schema
        ]
        self._words = {
            f"{method} {route.path}": _words(method, route.path)
            for route in self._routes
            for method in route.methods or ()
        }

    async def no_such_path(self, request: Request, error: Exception) -> Response:
        detail = Sentences(Text("There is nothing at this path."), self._advice(request))
        return problem_response(Refusal("not_found", detail))

    async def no_such_method(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        # Starlette knows only the methods of the first route with this path.
        alike = (route for route in self._routes if route.path_regex.match(request.scope["path"]))
        methods = sorted({method for route in alike for method in route.methods or ()})
        allowed = methods or (error.headers or {})["Allow"].split(", ")
        takes = Text("This path takes only {methods}.", methods=Listing(allowed))
        detail = Sentences(takes, self._advice(request))
        response = problem_response(Refusal("method_not_allowed", detail))
        response.headers["Allow"] = ", ".join(
            sorted({*allowed, "HEAD"}) if "GET" in allowed else allowed
        )
        return response

    def _advice(self, request: Request) -> Message:
        asked = _words(request.method, request.scope["path"])
        likeness = {name: len(asked & its) / len(asked | its) for name, its in self._words.items()}
        best = max(likeness.values())
        nearest = [name for name in likeness if likeness[name] == best]
        guess = None
        if best > 0.5 and len(nearest) <= MOST_NAMED:
            guess = Text("Did you mean {routes}?", routes=Listing(nearest, "or"))
        return Sentences(guess, Text("/docs lists all the routes."))


async def no_such_socket(websocket: WebSocket) -> None:
    detail = Text("There is no socket at this path. A session's is at its `url` plus `/socket`.")
    await websocket.send_denial_response(problem_response(Refusal("not_found", detail)))


def _words(method: str, path: str) -> set[str]:
    steps = path.lower().split("/", MOST_STEPS)
    return {method, *("{}" if _PARAMETER.fullmatch(step) else step for step in steps if step)}
