from starlette.requests import HTTPConnection


def header(connection: HTTPConnection, name: bytes) -> str | None:
    """Unlike Starlette's, this reads UTF-8, and raises no exception to say that there is none."""
    headers: list[tuple[bytes, bytes]] = connection.scope["headers"]
    for found, value in headers:
        if found == name:
            try:
                return value.decode()
            except UnicodeDecodeError:
                return value.decode("latin-1")
    return None
