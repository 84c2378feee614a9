// Foundry's `game`, which this module uses only once it is ready.

export const world = () => /** @type {ReadyGame} */ (game);

/** The users who are online, in an order that every browser agrees on. */
export const online = () =>
  world()
    .users.filter((user) => user.active)
    .sort((one, other) => (one.id < other.id ? -1 : 1));

export const leader = () => world().users.activeGM ?? online()[0];
