from typing import Annotated

from fastapi import Path, Request

from app.api.http.auth import Anyone
from app.api.http.routing import make_router
from app.api.http.services import Server
from app.codes import CodeInfo

router = make_router("/v1/codes", "sessions")


@router.get("/{code}")
async def look_up_code(
    code: Annotated[str, Path(examples=["K7RM2X"])],
    request: Request,
    services: Server,
    caller: Anyone,
) -> CodeInfo:
    """What a code leads to, without taking a seat."""
    with services.rate_limits.trying_code(request, caller):
        return await services.codes.describe(code)
