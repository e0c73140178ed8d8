from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Annotated

from fastapi import Query, Response

from app.api.http.auth import Reader
from app.api.http.parameters import SessionId
from app.api.http.routing import make_router
from app.api.http.services import Server
from app.common.cpu import in_thread
from app.engine import Invalid, Text
from app.games.morphology import GAME
from app.games.morphology.pieces import BOX, Box, Placed
from app.games.morphology.view import View

router = make_router("/v1/morphology", "morphology")

Team = Annotated[
    int | None, Query(ge=0, description="Whose table. By default, the first that is shown.")
]
_SOME_PIECES = BOX.model_copy(update={"pieces": BOX.pieces[-2:]}).model_dump(mode="json")
_PNG = {"image/png": {"schema": {"type": "string", "format": "binary"}}}

# A thread of its own, so that a rush for pictures can take neither every core nor other threads.
_DRAWING_THREAD = ThreadPoolExecutor(1, thread_name_prefix="drawing")


@router.get(
    "/pieces",
    name="morphology_read_pieces",
    summary="Describe the pieces",
    responses={200: {"content": {"application/json": {"example": _SOME_PIECES}}}},
)
async def read_pieces() -> Box:
    """Every piece's shapes, sizes and colours, so that all clients draw the same table."""
    return BOX


@router.get(
    "/sessions/{id}/table.png",
    name="morphology_draw_table",
    summary="Draw a table",
    response_class=Response,
    responses={200: {"description": "The picture.", "content": _PNG}},
)
async def draw_table(
    id: SessionId, services: Server, caller: Reader, team: Team = None
) -> Response:
    """A table of the caller's view, as a picture for a chat. Between builds it is the last one."""
    session = await services.session_reader.get(id, caller, GAME)
    view = (await services.session_reader.document(session, caller))["view"]
    if not isinstance(view, View):
        session.require("playing")
    assert isinstance(view, View)
    picture = await in_thread(partial(_draw, _pieces_shown(view, team)), _DRAWING_THREAD)
    return Response(picture, media_type="image/png", headers={"Cache-Control": "no-store"})


def _pieces_shown(view: View, team: int | None) -> tuple[Placed, ...]:
    if team is not None and team >= len(view.frogs):
        raise Invalid("team", Text("this game's teams are 0 to {last}", last=len(view.frogs) - 1))
    tables = (view.last_turn or view).tables
    return next((table.pieces for table in tables if team in (None, table.team)), ())


@lru_cache(64)
def _draw(pieces: tuple[Placed, ...]) -> bytes:
    # Not at the top, where Pillow would slow every start of the server.
    from app.api.routes.games.morphology.picture import png

    return png(pieces)
