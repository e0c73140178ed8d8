"""The source of both clients. `scripts/client` makes `_sync` from it."""
