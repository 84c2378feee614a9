"""What the fuzzer needs of REST and of GraphQL alike."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from schemathesis import Response

from hexmarch.fuzzer.games import FuzzedGame
from hexmarch.models import JsonObject

AnyCase = Any
"""A Schemathesis case. Its own type covers every protocol and phase, so it promises none of what is used here."""
Rewrite = Callable[[str, JsonObject], JsonObject]
"""From an operation's name and its generated input to the input to send."""


class Interface(Protocol):
    name: str

    def operation_of(self, case: AnyCase) -> str: ...

    def linked_id(self, case: AnyCase) -> str | None: ...

    def aim(self, case: AnyCase, game: FuzzedGame, rewrite: Rewrite | None) -> None: ...

    def successes(self, case: AnyCase, response: Response) -> Iterator[tuple[str, JsonObject]]: ...
