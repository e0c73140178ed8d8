from typing import Annotated

from fastapi import Path, Response

from app.api.http.auth import AKey
from app.api.http.parameters import Idempotency, Paging
from app.api.http.replies import json_response
from app.api.http.routing import make_router
from app.api.http.services import Server
from app.webhooks.schema import (
    CreatedWebhook,
    Delivery,
    DeliveryPage,
    DeliveryStatus,
    NewWebhook,
    WebhookPage,
)

router = make_router("/v1/webhooks", "webhooks")

WebhookId = Annotated[str, Path(description="The webhook's `id`.")]
DeliveryId = Annotated[str, Path(description="The delivery's `id`, sent as `webhook-id`.")]


@router.post("", status_code=201, response_model=CreatedWebhook)
async def create_webhook(
    body: NewWebhook, services: Server, caller: AKey, key: Idempotency
) -> Response:
    """Hears of every later change to the sessions and tournaments of this key and its players.

    With `players`, also of the other sessions in which its players sit.
    """
    return json_response(*await services.webhooks.create(caller, body, key), status=201)


@router.get("")
async def list_webhooks(services: Server, caller: AKey, page: Paging) -> WebhookPage:
    """This key's webhooks, newest first."""
    return await services.webhooks.page(caller.id, page)


@router.delete("/{id}", status_code=204)
async def delete_webhook(id: WebhookId, services: Server, caller: AKey) -> None:
    """Deliveries that are still waiting are not sent."""
    await services.webhooks.delete(caller.id, id)


@router.get("/{id}/deliveries")
async def list_deliveries(
    id: WebhookId,
    services: Server,
    caller: AKey,
    page: Paging,
    status: DeliveryStatus | None = None,
) -> DeliveryPage:
    """The last week's deliveries, newest first, each with its attempts."""
    return await services.webhooks.deliveries(caller.id, id, status, page)


@router.post("/{id}/deliveries/{delivery}/retry", response_model=Delivery)
async def retry_delivery(
    id: WebhookId, delivery: DeliveryId, services: Server, caller: AKey, key: Idempotency
) -> Response:
    """Sends it again now, whatever came of it before, with the same `webhook-id`."""
    return json_response(*await services.webhooks.retry(caller.id, id, delivery, key))
