from threading import RLock
from typing import Any

from pydantic import PrivateAttr

from gamenight_client._models import Model


class Live(Model):
    """Something that changes on the server. Its fields are those of the latest reply."""

    id: str
    game: str
    status: str
    seq: int

    _lock: RLock = PrivateAttr(default_factory=RLock)

    @property
    def over(self) -> bool:
        """Whether it has finished, or was aborted."""
        return self.status in ("finished", "aborted")

    def _update(self, document: Any) -> None:
        fresh = self.model_validate(document)
        with self._lock:
            # Replies to a stream and to calls can overtake each other.
            if fresh.seq >= self.seq:
                vars(self).update(vars(fresh))
                self.__pydantic_extra__ = fresh.__pydantic_extra__

    def __repr_args__(self) -> list[tuple[str, Any]]:
        return [("id", self.id), ("game", self.game), ("status", self.status)]
