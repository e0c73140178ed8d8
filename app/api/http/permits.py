"""The permit with which a request runs. It is released when the reply begins, if not before."""

from starlette.requests import HTTPConnection

from app.runtime.fair_queue import Permit

_PERMIT = "gamenight.permit"


def hold_permit(connection: HTTPConnection, permit: Permit) -> None:
    connection.scope[_PERMIT] = permit


def permit_of(connection: HTTPConnection) -> Permit:
    permit: Permit = connection.scope[_PERMIT]
    return permit
