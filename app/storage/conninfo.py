"""A Postgres URL or connection string, as libpq's parameters."""

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

Parameters = dict[str, Any]

_SCHEME = re.compile(r"^postgres(ql)?(\+\w+)?://")
# What only SQLAlchemy reads as it is meant.
_SQLALCHEMY_SPELLING = re.compile(
    r"""
      \?.*\+                         # + for a space
    | [?&]host=[\w.-]*:\d+(&|$)      # host=name:port
    | [?&]host=.*&host=              # a parameter for each host
    | ://[^/]*/[^?]*@                # a / in the password
    | ://[^/?]*@[^/?]*@              # an @ in the user's name
    """,
    re.VERBOSE,
)


def parse(text: str) -> Parameters:
    """Any form of libpq's, or of SQLAlchemy's. The `ValueError` never quotes the password."""
    text = _SCHEME.sub("postgresql://", text)
    readers: list[Callable[[str], Parameters]] = [conninfo_to_dict, _read_as_sqlalchemy]
    cause = "it should be like postgresql://user:password@host:5432/name"
    for read in reversed(readers) if _SQLALCHEMY_SPELLING.search(text) else readers:
        try:
            parameters = read(text)
        except (ArgumentError, ProgrammingError, ValueError) as error:
            # Other errors quote the text.
            if "://" in text and str(error).startswith("invalid connection option"):
                cause = str(error).strip()
        else:
            if re.fullmatch(r"[\d,]*", parameters.get("port", "")):
                return parameters
    raise ValueError(cause)


def to_url(parameters: Parameters) -> URL:
    """SQLAlchemy's URL has no place for much of what libpq takes, so it only carries the string."""
    return URL.create("postgresql+psycopg", query={"conninfo": make_conninfo(**parameters)})


def from_url(url: URL) -> Parameters:
    return conninfo_to_dict(str(url.query["conninfo"]))


def describe(parameters: Parameters) -> str:
    """A URL that says which database it is, and holds no secret."""
    who = parameters.get("user", "") + (":***" if "password" in parameters else "")
    hosts = (parameters.get("host") or parameters.get("hostaddr", "")).split(",")
    places = ",".join(
        (f"[{host}]" if ":" in host else host.replace("/", "%2F")) + (port and f":{port}")
        for host, port in zip_longest(hosts, parameters.get("port", "").split(","), fillvalue="")
    )
    service = f"?service={parameters['service']}" if "service" in parameters else ""
    return f"postgresql://{who and f'{who}@'}{places}/{parameters.get('dbname', '')}{service}"


def _read_as_sqlalchemy(text: str) -> Parameters:
    url = make_url(text).set(drivername="postgresql+psycopg")
    _, parameters = url.get_dialect()().create_connect_args(url)
    return conninfo_to_dict(make_conninfo(**parameters))
