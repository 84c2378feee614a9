"""Anyone at the table writes in the journal."""

from typing import Annotated

from pydantic import Field

from hexmarch.engine.actions import Action
from hexmarch.engine.party import Role
from hexmarch.engine.presentation import Ask, Offer
from hexmarch.engine.rulings import RulingKind
from hexmarch.engine.system import AnyTurn
from hexmarch.models import Prose
from hexmarch.refusals import Code, Refusal


class WriteNote(Action):
    """Write in the journal. A player's note begins with who wrote it."""

    offer = Offer("Write a note", "quill", title="Write in the journal")
    example = {"text": "The ferryman is a spy."}
    gm_only = False

    text: Annotated[Prose, Field(min_length=1), Ask("Note")]
    """The note."""
    secret: Annotated[bool, Ask("Keep it from the players", initial=True, gm_only=True)] = False
    """For the GM only: true to keep it from the players."""

    def play(self, turn: AnyTurn) -> None:
        if self.secret and turn.role is not Role.GM:
            raise Refusal(Code.FORBIDDEN, "Only the GM may write a secret note.", "secret")
        # Posted to chat, a player's note must not pass for a ruling.
        text = self.text if turn.role is Role.GM else f"Note by {turn.caller}: {self.text}"
        turn.rule(RulingKind.NOTE, turn.rules.table.notes, text, secret=self.secret)
