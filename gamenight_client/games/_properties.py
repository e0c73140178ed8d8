# Generated from openapi/openapi.json by scripts/client. Do not edit.

from gamenight_client._async.connection import AsyncConnection
from gamenight_client._async.game import AsyncGameClient
from gamenight_client._sync.connection import Connection
from gamenight_client._sync.game import GameClient
from gamenight_client.games import codestack, coodju, juduku, morphology, spedoh


class GameProperties:
    _connection: Connection

    @property
    def codestack(self) -> GameClient[codestack.CodestackSession, codestack.CodestackOptions]:
        return GameClient(self._connection, "codestack", codestack.CodestackSession)

    @property
    def coodju(self) -> GameClient[coodju.CoodjuSession, coodju.CoodjuOptions]:
        return GameClient(self._connection, "coodju", coodju.CoodjuSession)

    @property
    def juduku(self) -> GameClient[juduku.JudukuSession, juduku.JudukuOptions]:
        return GameClient(self._connection, "juduku", juduku.JudukuSession)

    @property
    def morphology(self) -> GameClient[morphology.MorphologySession, morphology.MorphologyOptions]:
        return GameClient(self._connection, "morphology", morphology.MorphologySession)

    @property
    def spedoh(self) -> GameClient[spedoh.SpedohSession, spedoh.SpedohOptions]:
        return GameClient(self._connection, "spedoh", spedoh.SpedohSession)


class AsyncGameProperties:
    _connection: AsyncConnection

    @property
    def codestack(
        self,
    ) -> AsyncGameClient[codestack.AsyncCodestackSession, codestack.CodestackOptions]:
        return AsyncGameClient(self._connection, "codestack", codestack.AsyncCodestackSession)

    @property
    def coodju(self) -> AsyncGameClient[coodju.AsyncCoodjuSession, coodju.CoodjuOptions]:
        return AsyncGameClient(self._connection, "coodju", coodju.AsyncCoodjuSession)

    @property
    def juduku(self) -> AsyncGameClient[juduku.AsyncJudukuSession, juduku.JudukuOptions]:
        return AsyncGameClient(self._connection, "juduku", juduku.AsyncJudukuSession)

    @property
    def morphology(
        self,
    ) -> AsyncGameClient[morphology.AsyncMorphologySession, morphology.MorphologyOptions]:
        return AsyncGameClient(self._connection, "morphology", morphology.AsyncMorphologySession)

    @property
    def spedoh(self) -> AsyncGameClient[spedoh.AsyncSpedohSession, spedoh.SpedohOptions]:
        return AsyncGameClient(self._connection, "spedoh", spedoh.AsyncSpedohSession)
