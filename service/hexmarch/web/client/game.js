// One open game: its latest session and journal, kept live. It dispatches the events "session", "journal",
// "campaign", "daylight", "result" (of this page's own action), "dice", "outbox", "login" and "connection".

import { clearToast, toast, withProgress } from "../ui/feedback.js";
import { pause, Problem, requestWithRetries } from "./http.js";
import { onwardLogin, pathOf, remember } from "./logins.js";
import { actionName, Outbox } from "./outbox.js";
import { follow } from "./stream.js";

const JOURNAL_PAGE = 40;
const LONGEST_WAIT_FOR_REPLY_MS = 10_000;

/** What the list of games shows of a session. */
const listedFacts = ({ day, members }) => ({ day, party: members.map((member) => member.name).join(", ") });

const camelCase = (restName) => restName.replace(/-(.)/g, (_, first) => first.toUpperCase());

/** The unused rolls of a result, without those that the service keeps for the action that waits. */
function spareRolls({ unusedRolls, session }) {
  const spare = [...unusedRolls];
  for (const kept of session.pending?.keptRolls ?? []) {
    const index = spare.findIndex(
      ({ purpose, faces }) => purpose === kept.purpose && `${faces}` === `${kept.faces}`,
    );
    if (index >= 0) spare.splice(index, 1);
  }
  return spare;
}

/** Each field's key and title. The outer ones come last, so that they win in a Map. */
function titlesIn(schema) {
  const fields = Object.entries((schema?.items ?? schema)?.properties ?? {});
  return [
    ...fields.flatMap(([, field]) => titlesIn(field)),
    ...fields.map(([key, { title }]) => [key, title]),
  ];
}

export class Game extends EventTarget {
  entries = new Map();
  /** Real dice that go with the next action. */
  tray = [];
  connection = "connecting";
  /** The hex that is chosen on the map, which forms start with. */
  chosenHex;
  /** What this page last sent for each action, by its REST name. */
  lastInputs = new Map();
  #names = new Map();
  #latestChoices;
  #delivering;

  static async open(login, signal) {
    const game = Object.assign(new Game(), { login, signal });
    const readOnce = (path) => game.read(path, {}, { retries: 0 });
    const paths = ["", "/rules", "/capabilities", "/campaign"];
    try {
      const replies = await Promise.all(paths.map(readOnce));
      [game.session, game.rulebook, game.capabilities, game.campaign] = replies;
    } catch (problem) {
      const onward = onwardLogin(login, problem);
      if (!onward) throw problem;
      return Game.open(onward, signal);
    }
    game.outbox = new Outbox(login, signal, () => game.#announce("outbox"));
    game.earliest = game.session.version + 1;
    await game.readEarlier();
    const facts = { ruleset: game.rulebook.name, campaign: game.campaign.id, openedAt: Date.now() };
    game.remember({ ...facts, ...listedFacts(game.session) });
    game.#noteNames();
    game.#follow();
    return game;
  }

  get isGm() {
    return this.session.role === "GM";
  }

  get able() {
    const isDown = (condition) => condition === "UNCONSCIOUS" || condition === "DEAD";
    return this.session.members.filter((member) => !member.conditions.some(isDown));
  }

  action = (name) =>
    [...this.capabilities.actions, ...this.capabilities.operations].find((action) => action.name === name);
  /** A spectator has no actions, whatever the party may do. */
  allows = (name) => this.session.allowedActions.includes(name) && Boolean(this.action(name));
  rule = (id) => this.rulebook.rules.find((rule) => rule.id === id);
  nameOf = (id) => this.#names.get(id);

  #noteNames() {
    for (const { id, name } of [...this.campaign.roster, ...this.session.members]) this.#names.set(id, name);
  }

  /** An old roll has only the id of a member who has since gone. The first ruling about them has their name. */
  async findName(id) {
    for (let after = 0; !this.#names.has(id) && after !== null;) {
      const page = await this.read("/journal", { member: id, after, limit: 1 });
      const effects = page.entries.flatMap(({ rulings }) => rulings.flatMap((ruling) => ruling.effects));
      const name = effects.find(({ member, now }) => member === id && now?.name)?.now.name;
      if (name) this.#names.set(id, name);
      after = page.entries.length ? null : page.nextAfter;
    }
  }

  /** The words on this game's buttons, and on the fields of one action. */
  #labels(name) {
    const buttons = this.capabilities.actions.map((action) => [action.name, action.label]);
    return new Map([...buttons, ...titlesIn(this.action(name)?.input)]);
  }

  remember(facts) {
    this.login = remember(this.login, facts);
    this.#announce("login");
  }

  /** Calls `draw` now, and after each event of these types. */
  watch(types, draw) {
    for (const type of types) this.addEventListener(type, () => draw());
    draw();
  }

  read(path, query, options) {
    const { login, signal } = this;
    return requestWithRetries(pathOf(login) + path, { token: login.token, query, signal, ...options });
  }

  /** The map, cut down to one hex and any within `reach`, with their ways and rivers, and every territory. */
  readMapAround({ col, row }, { reach = 0, ...options } = {}) {
    const bounds = { minCol: col - reach, maxCol: col + reach, minRow: row - reach, maxRow: row + reach };
    return this.read("/map", bounds, options);
  }

  /** Catches up without waiting for the stream. If that fails, the stream still will. */
  refresh() {
    return this.read("", {}, { retries: 0 }).then(
      (session) => this.#takeSession(session),
      () => {},
    );
  }

  /** Plays an action at most once, and only at `version`: the one that the user saw when they chose it. */
  async act(action, input = {}, { version = this.session.version, cancelled } = {}) {
    await this.#replyOnItsWay();
    cancelled?.throwIfAborted();
    const rolls = this.#usesTray(action) ? [...this.tray, ...(input.rolls ?? [])] : input.rolls;
    this.lastInputs.set(action, input);
    this.outbox.add(action, { ...input, rolls, expectedVersion: version });
    clearToast();
    cancelled?.addEventListener("abort", () => this.outbox.cancel());
    return (this.#delivering = this.deliver());
  }

  /** The stream can show an action before its reply comes. Someone who has seen it and acts on is not refused. */
  async #replyOnItsWay() {
    const { pending } = this.outbox;
    if (!pending || pending.failure || this.session.version === pending.body.expectedVersion) return;
    await Promise.race([this.#delivering?.catch(() => {}), pause(LONGEST_WAIT_FOR_REPLY_MS)]);
  }

  /** `giveRolls` refuses a roll that nothing waits for. */
  #usesTray(action) {
    return action !== "give-rolls" && Boolean(this.action(camelCase(action))?.input.properties.rolls);
  }

  /** Waits for the outcome of the action in the outbox. `resumed` means that it is from before a reload. */
  async deliver({ resumed = false } = {}) {
    const { pending } = this.outbox;
    const name = actionName(pending.action);
    try {
      const result = await withProgress(this.outbox.deliver());
      const givenSince = this.tray.filter((roll) => !pending.body.rolls?.includes(roll));
      if (this.#usesTray(pending.action)) this.setTray([...spareRolls(result), ...givenSince]);
      this.#takeResult(result);
      if (pending.cancelled) toast(`${name} went through before it could be cancelled.`);
      else if (resumed) toast(`${name} went through.`);
      return result;
    } catch (error) {
      error.reword?.(this.#labels(camelCase(pending.action)));
      // A wrong die left in the tray would refuse every action.
      const faulty = this.#usesTray(pending.action) && this.tray[error.field?.match(/^rolls\.(\d+)/)?.[1]];
      if (faulty) {
        this.setTray(this.tray.filter((roll) => roll !== faulty));
        error.message += " That roll has been dropped.";
      }
      if (error.code !== "VERSION_CONFLICT") throw error;
      await this.refresh();
      const detail = `Someone else acted first, so ${name} was not played. It is now day ${this.session.day}.`;
      throw new Problem({ code: error.code, detail: `${detail} The journal shows what has changed.` });
    }
  }

  setTray(rolls) {
    this.tray = rolls;
    this.#announce("dice");
  }

  async readEarlier() {
    const after = Math.max(0, this.earliest - 1 - JOURNAL_PAGE);
    await this.#readEntries(after, this.earliest - 1 - after);
  }

  async #readEntries(after, limit) {
    // A page of long entries ends before its limit.
    for (let next = after, last = after + limit; next !== null && next < last;) {
      const page = await this.read("/journal", { after: next, limit: last - next });
      for (const entry of page.entries) this.entries.set(entry.version, entry);
      next = page.nextAfter;
    }
    this.earliest = Math.min(this.earliest, after + 1);
    this.#announce("journal");
  }

  #follow() {
    follow(`${pathOf(this.login)}/updates`, {
      token: this.login.token,
      after: this.session.version,
      signal: this.signal,
      onUpdate: (update) => this.#takeUpdate(update),
      onConnection: (state) => this.#setConnection(state),
    }).catch((problem) => {
      this.ending = problem.message;
      this.onward = onwardLogin(this.login, problem);
      this.#setConnection("ended");
    });
  }

  #takeUpdate({ session, ...entry }) {
    this.entries.set(entry.version, entry);
    if (session) this.#takeSession(session);
    this.#announce("journal");
    for (const version of [entry.concerns, ...entry.alsoConcerns]) {
      if (version >= this.earliest) this.#readEntries(version - 1, 1);
    }
    if (entry.action === "setHouseRules" || entry.concerns) this.#readRules();
    // The party's own actions change no choices, so they are spared the read.
    if (!this.action(entry.action)?.conditional) this.readChoices();
  }

  /** Reads the campaign and the forms' choices. If this fails the old ones stay, which the service checks anyway. */
  readChoices() {
    const reads = Promise.all([this.read("/capabilities"), this.read("/campaign")]).catch(() => null);
    const reading = reads.then((replies) =>
      reading === this.#latestChoices ? replies && this.#takeChoices(...replies) : this.#latestChoices,
    );
    return (this.#latestChoices = reading);
  }

  #takeChoices(capabilities, campaign) {
    const dayChanged = JSON.stringify(capabilities.day) !== JSON.stringify(this.capabilities.day);
    Object.assign(this, { capabilities, campaign });
    this.#noteNames();
    this.#announce("campaign");
    if (dayChanged) this.#announce("daylight");
  }

  async #readRules() {
    this.rulebook = await this.read("/rules");
  }

  #takeResult(result) {
    const { version } = result.session;
    if (!this.entries.has(version)) this.entries.set(version, { version, rulings: result.rulings });
    this.result = result;
    this.#takeSession(result.session);
    this.#announce("journal");
    this.#announce("result");
  }

  #takeSession(session) {
    if (session.version <= this.session.version) return;
    this.remember(listedFacts(session));
    if (session.season !== this.session.season) this.readChoices();
    this.session = session;
    this.#noteNames();
    this.#announce("session");
  }

  #setConnection(state) {
    if (state === this.connection) return;
    this.connection = state;
    this.#announce("connection");
  }

  #announce(type) {
    this.dispatchEvent(new Event(type));
  }
}
