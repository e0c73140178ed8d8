"""Serving under the path of `GAMENIGHT_PUBLIC_URL`, whether or not the proxy takes it off."""

from collections.abc import Iterable
from urllib.parse import unquote

from starlette.types import ASGIApp, Receive, Scope, Send


class PathPrefix:
    def __init__(self, app: ASGIApp, prefix: str, own_paths: Iterable[str]) -> None:
        self._app, self._prefix, self._decoded = app, prefix, unquote(prefix)
        # Under `/web`, nothing tells `/web/main.js` from a path that still has its prefix.
        self._may_strip = not any(map(self._is_under, own_paths))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            inner = scope["path"].removeprefix(self._decoded) or "/"
            # A proxy hides /metrics by its path, so it must not have a second one.
            if self._may_strip and self._is_under(scope["path"]) and inner.rstrip() != "/metrics":
                scope = {**scope, "path": inner}
            if scope["path"] == "/docs":
                # Its links begin with this. For other paths, Starlette would expect it in them.
                scope = {**scope, "root_path": self._prefix, "path": f"{self._prefix}/docs"}
        await self._app(scope, receive, send)

    def _is_under(self, path: str) -> bool:
        return f"{path}/".startswith(f"{self._decoded}/")
