// What the panel and the background frame ask of a virtual tabletop. Each has an adapter that provides it.

/** A hex of the scene as that tabletop's look-ups take it: a position in pixels, or an offset. */
export type Place = { x: number; y: number } | { i: number; j: number };

/** The game that the room plays. Everyone can read it, so `token` is the players'. */
export interface Link {
  id: string;
  token: string;
  /** The game's version when it was linked. Nothing earlier is posted or applied. */
  since: number;
}

/** What the GM chose when lining a scene up. `anchor` is the map's hex under the token at that moment. */
export interface Pin {
  game: string;
  layout: string;
  anchor: { col: number; row: number };
  fog: boolean;
}

export interface Alignment extends Pin {
  /** The scene's own arguments of the look-ups. */
  grid: object;
  /** Where the party's token stands, or null if it has left the scene. */
  token: Place | null;
}

/** The rulings of one journal entry that are for everyone, or those for the GM alone. */
export interface Post {
  game: string;
  version: number;
  secret: boolean;
  texts: string[];
}

export interface Tabletop {
  /** One user at a time `leads`, and does what must be done once for all: a GM, if one is online. */
  user(): Promise<{ isGm: boolean; leads: boolean }>;
  link(): Promise<Link | null>;
  setLink(link: Link): Promise<void>;
  alignment(): Promise<Alignment | null>;
  /** The selected token, with the look-ups' arguments that would make its hex the anchor. */
  selection(): Promise<{ tokenId: string; grid: object } | null>;
  /** Makes this token the party's, or with no arguments releases the scene. */
  pin(pin?: Pin, tokenId?: string): Promise<void>;
  placeToken(place: Place): Promise<void>;
  /** Covers all but these places. Null lifts the fog. */
  showFog(seen: Place[] | null): Promise<void>;
  showRoute(places: Place[]): Promise<void>;
  /** The version up to which rulings have been dealt with, or null if the tabletop keeps no record of them. */
  postedUpTo(game: string, secret: boolean): Promise<number | null>;
  post(post: Post): Promise<void>;
  warn(message: string): Promise<void>;
  openPanel(): Promise<void>;
}

/** A tabletop that has character sheets, dice and a clock. */
export interface WithActors {
  /** The id of the tabletop's game system. */
  gameSystem(): Promise<string>;
  /** The actors of this type, with the values at these paths. */
  readActors(
    type: string,
    paths: string[],
  ): Promise<{ id: string; name: string; isPlayers: boolean; values: Record<string, unknown> }[]>;
  /** Adds amounts at paths, and turns statuses on or off, once for each version of a game. */
  changeActor(change: {
    actor: string;
    game: string;
    version: number;
    amounts: Record<string, number>;
    statuses: Record<string, boolean>;
  }): Promise<void>;
  advanceTime(seconds: number): Promise<void>;
  /** Resolves to the faces, or to null if the roll is another user's or this one declines it. */
  roll(request: { actor: string; dice: string; label: string }): Promise<number[] | null>;
}
