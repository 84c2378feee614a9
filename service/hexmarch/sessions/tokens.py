"""The tokens that open a game. Only their hashes are kept."""

from hashlib import sha256

from hexmarch.engine.party import Role
from hexmarch.sessions.randomness import random_text


def new_token(role: Role) -> str:
    """The prefix lets a person, or a secret scanner, tell what a token is."""
    return f"hx_{role.lower()}_{random_text()}"


def token_hash(token: str) -> str:
    # 256 random bits cannot be guessed, so the hash needs neither salt nor slowness.
    return sha256(token.encode()).hexdigest()
