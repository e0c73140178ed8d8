import secrets
from base64 import b32encode


def new_id(kind: str) -> str:
    """An unguessable id: 120 random bits, safe in a URL and on a command line."""
    return f"{kind}_{b32encode(secrets.token_bytes(15)).decode().lower()}"
