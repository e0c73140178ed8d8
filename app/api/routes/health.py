from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from app import metrics
from app.api.http.routing import make_router
from app.api.http.services import Server
from app.common.cpu import in_thread
from app.engine import Model

router = make_router("", "operations")

_TEXT = {"schema": {"type": "string"}, "example": 'gamenight_moves_total{game="spedoh"} 36.0\n'}


class Health(Model):
    status: str = "ok"


@router.get("/healthz")
async def check_health() -> Health:
    """The process is alive."""
    return Health()


@router.get("/readyz")
async def check_readiness(services: Server) -> Health:
    """The database takes writes. If not, this is a 503."""
    await services.clock.tick()
    return Health()


@router.get(
    "/metrics", response_class=Response, responses={200: {"content": {"text/plain": _TEXT}}}
)
async def read_metrics(request: Request, services: Server) -> Response:
    """For Prometheus. The workers of one server are added up."""
    services.rate_limits.count_request(request, None)
    metrics.sessions_in_memory.set(len(services.session_reader.cache))
    return Response(await in_thread(metrics.report), media_type=CONTENT_TYPE_LATEST)
