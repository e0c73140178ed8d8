"""What each process of `tests.kit.warm` is born with."""

import gc
from importlib import import_module

from app import content
from app.registry import GAMES
from app.server import create_app
from app.settings import Settings

for module in ("app.cli", "alembic.command", "psycopg", "uvicorn"):
    import_module(module)
for game in GAMES.values():
    content.built_in(game)
# Nothing is opened until an application runs.
create_app(Settings.model_construct())
gc.freeze()
