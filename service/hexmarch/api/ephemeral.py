"""For `hexmarch serve --ephemeral`."""

from starlette.types import ASGIApp, Receive, Scope, Send

from hexmarch.sessions.randomness import KeyedSequence, drawing_from


def repeatable(app: ASGIApp) -> ASGIApp:
    """Tokens made during play, and the dice of look-ups, then come in the same order in every run."""
    sequence = KeyedSequence(b"ephemeral")

    async def with_sequence(scope: Scope, receive: Receive, send: Send) -> None:
        with drawing_from(sequence):
            await app(scope, receive, send)

    return with_sequence
