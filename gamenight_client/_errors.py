from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import httpx


class GamenightError(Exception):
    """The server refused a call, or could not be reached. `code` says which way."""

    def __init__(self, problem: Mapping[str, Any]) -> None:
        super().__init__(problem)
        self.problem = dict(problem)
        """The whole RFC 9457 problem, with `errors` or `retry_in_ms` where they apply."""
        self.code: str = problem["code"]
        self.detail: str = problem.get("detail", "")
        """What was wrong, fit to show to a player."""
        self.status: int | None = problem.get("status")
        """The HTTP status, or None if there was no reply."""
        self.limit: str | None = problem.get("limit")
        """If a quota is full, the server's setting for it, such as `GAMENIGHT_MAX_DECKS`."""

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


def refusal(response: httpx.Response) -> GamenightError:
    with suppress(ValueError, TypeError, KeyError):
        if isinstance((problem := response.json())["code"], str):
            return GamenightError({"status": response.status_code, **problem})
    return bad_reply(response)


def bad_reply(response: httpx.Response) -> GamenightError:
    """Something else has answered: a proxy, say, or another program on that port."""
    status = response.status_code
    detail = f"{response.url} answered {status}, and not as a gamenight server does."
    return GamenightError({"code": "bad_reply", "status": status, "detail": detail})
