# Generated from openapi/openapi.json by scripts/client. Do not edit.

from gamenight_client._async.connection import AsyncConnection
from gamenight_client._async.game import AsyncGameClient
from gamenight_client._sync.connection import Connection
from gamenight_client._sync.game import GameClient
from gamenight_client.games.codestack import (
    AsyncCodestackSession,
    CodestackOptions,
    CodestackSession,
)
from gamenight_client.games.coodju import AsyncCoodjuSession, CoodjuOptions, CoodjuSession
from gamenight_client.games.juduku import AsyncJudukuSession, JudukuOptions, JudukuSession
from gamenight_client.games.morphology import (
    AsyncMorphologySession,
    MorphologyOptions,
    MorphologySession,
)
from gamenight_client.games.spedoh import AsyncSpedohSession, SpedohOptions, SpedohSession


class GameProperties:
    _connection: Connection

    @property
    def codestack(self) -> GameClient[CodestackSession, CodestackOptions]:
        return GameClient(self._connection, "codestack", CodestackSession)

    @property
    def coodju(self) -> GameClient[CoodjuSession, CoodjuOptions]:
        return GameClient(self._connection, "coodju", CoodjuSession)

    @property
    def juduku(self) -> GameClient[JudukuSession, JudukuOptions]:
        return GameClient(self._connection, "juduku", JudukuSession)

    @property
    def morphology(self) -> GameClient[MorphologySession, MorphologyOptions]:
        return GameClient(self._connection, "morphology", MorphologySession)

    @property
    def spedoh(self) -> GameClient[SpedohSession, SpedohOptions]:
        return GameClient(self._connection, "spedoh", SpedohSession)


class AsyncGameProperties:
    _connection: AsyncConnection

    @property
    def codestack(self) -> AsyncGameClient[AsyncCodestackSession, CodestackOptions]:
        return AsyncGameClient(self._connection, "codestack", AsyncCodestackSession)

    @property
    def coodju(self) -> AsyncGameClient[AsyncCoodjuSession, CoodjuOptions]:
        return AsyncGameClient(self._connection, "coodju", AsyncCoodjuSession)

    @property
    def juduku(self) -> AsyncGameClient[AsyncJudukuSession, JudukuOptions]:
        return AsyncGameClient(self._connection, "juduku", AsyncJudukuSession)

    @property
    def morphology(self) -> AsyncGameClient[AsyncMorphologySession, MorphologyOptions]:
        return AsyncGameClient(self._connection, "morphology", AsyncMorphologySession)

    @property
    def spedoh(self) -> AsyncGameClient[AsyncSpedohSession, SpedohOptions]:
        return AsyncGameClient(self._connection, "spedoh", AsyncSpedohSession)
