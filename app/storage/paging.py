"""Keyset pagination, newest first, so that no page costs more than another."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Select, tuple_

from app.engine import Invalid, Model, Text

T = TypeVar("T")
Q = TypeVar("Q", bound="Select[*tuple[Any, ...]]")


class Page(Model, Generic[T]):
    """Subclass it, so that the schema has a name of its own."""

    items: list[T]
    next: str | None
    """The `cursor` of the next page, or null on the last."""


class PageRequest(NamedTuple):
    limit: int
    cursor: str | None

    def narrow(self, query: Q, time: Any, id: Any) -> Q:
        """`query`, for this page and one row more, which shows whether there is a next page."""
        if self.cursor is not None:
            if not (last := re.fullmatch(r"([0-9]{1,15})\.([\w-]+)", self.cursor, re.ASCII)):
                raise Invalid("cursor", Text("send the `next` of an earlier page, unchanged"))
            query = query.where(tuple_(time, id) < (int(last[1]), last[2]))
        return query.order_by(time.desc(), id.desc()).limit(self.limit + 1)

    def cut(
        self, rows: Sequence[T], key: Callable[[T], tuple[int, str]]
    ) -> tuple[Sequence[T], str | None]:
        """The page, and the cursor of the next one."""
        page = rows[: self.limit]
        return page, "{}.{}".format(*key(page[-1])) if len(rows) > self.limit else None
