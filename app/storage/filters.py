"""What a caller's list of sessions or tournaments can be narrowed by."""

from typing import Any, NamedTuple

from app.storage.paging import Q


class Filters(NamedTuple):
    game: str | None = None
    status: str | None = None
    tag: str | None = None

    def narrow(self, query: Q, table: Any) -> Q:
        """`table` has a column for each filter, and its `filter_indexes`."""
        wanted = {name: value for name, value in self._asdict().items() if value is not None}
        return query.where(*(getattr(table, name) == value for name, value in wanted.items()))
