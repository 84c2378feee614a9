"""A reply that is worked out only when it is read, and is the same whenever its identity is."""

from abc import ABC, abstractmethod
from collections.abc import Hashable


class CacheableReply(ABC):
    """It has the attributes of the model that it stands for."""

    identity: Hashable

    @abstractmethod
    def to_json(self) -> bytes: ...
