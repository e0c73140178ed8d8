"""The body of a `session.*` webhook delivery."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.common.times import Timestamp
from app.referee.schema import AnyDocument, SeatView, described
from app.webhooks.schema import SessionType


@described
class SessionMessage(TypedDict):
    """A session has changed."""

    type: SessionType
    timestamp: Timestamp
    """When it changed."""
    data: AnyDocument
    """The session as a spectator saw it just after the change, with that change's events."""
    views: NotRequired[list[SeatView]]
    """One for each of the key's players at the table. Only a webhook with `views` gets it."""
