"""The rules as a pure function: a game, an action and dice give a new game and rulings, or a refusal."""
