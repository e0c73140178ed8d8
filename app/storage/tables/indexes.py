from sqlalchemy import Index, text


def partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def filter_indexes(table: str, owner: str, *order: str) -> tuple[Index, ...]:
    """One for each of `Filters`, so that a page of a rare value costs no more than any other."""
    return (
        Index(f"ix_{table}_game", owner, "game", *order),
        Index(f"ix_{table}_status", owner, "status", *order),
        partial_index(f"ix_{table}_tag", owner, "tag", *order, where="tag IS NOT NULL"),
    )
