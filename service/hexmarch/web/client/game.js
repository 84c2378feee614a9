// One open game: its latest session and journal, kept live. It dispatches the events "session", "journal",
// "result" (of this page's own action), "dice" and "connection".

import { withProgress } from "../ui/feedback.js";
import { Problem, randomKey, request, requestWithRetries } from "./http.js";
import { pathOf, remember } from "./logins.js";
import { follow } from "./stream.js";

const JOURNAL_PAGE = 40;

export class Game extends EventTarget {
  entries = new Map();
  /** Real dice that go with the next action. */
  tray = [];
  connection = "connecting";
  #acting = false;

  static async open(login, signal) {
    const game = Object.assign(new Game(), { login, signal });
    [game.session, game.rulebook] = await Promise.all([game.read(""), game.read("/rules")]);
    game.earliest = game.session.version + 1;
    await game.readEarlier();
    game.remember({ ruleset: game.rulebook.name, day: game.session.day, openedAt: Date.now() });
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

  allows = (action) => this.session.allowedActions.includes(action);
  rule = (id) => this.rulebook.rules.find((rule) => rule.id === id);
  nameOf = (id) => this.session.members.find((member) => member.id === id)?.name ?? id;

  remember(facts) {
    this.login = remember(this.login, facts);
  }

  /** Calls `draw` now, and after each event of these types. */
  watch(types, draw) {
    for (const type of types) this.addEventListener(type, () => draw());
    draw();
  }

  read(path, query, { signal = this.signal, as } = {}) {
    return requestWithRetries(pathOf(this.login) + path, { token: this.login.token, query, signal, as });
  }

  /** For the few changes that take no idempotency key, and so are sent only once. */
  send(method, path, json) {
    return withProgress(request(pathOf(this.login) + path, { method, token: this.login.token, json }));
  }

  /** Plays an action exactly once, and only on the version that the user was looking at. */
  async act(action, input = {}) {
    if (this.#acting) throw new Problem({ detail: "The last action is still on its way." });
    this.#acting = true;
    const takesDice = action !== "undo" && action !== "redo";
    const rolls = takesDice ? [...this.tray, ...(input.rolls ?? [])] : undefined;
    try {
      const result = await withProgress(
        requestWithRetries(`${pathOf(this.login)}/${action}`, {
          method: "POST",
          token: this.login.token,
          headers: { "Idempotency-Key": randomKey() },
          json: { ...input, rolls, expectedVersion: this.session.version },
        }),
      );
      if (takesDice) this.setTray(result.unusedRolls);
      this.#takeResult(result);
      return result;
    } catch (error) {
      // A wrong die left in the tray would refuse every action.
      const faulty = this.tray[error.field?.match(/^rolls\.(\d+)/)?.[1]];
      if (faulty) {
        this.setTray(this.tray.filter((roll) => roll !== faulty));
        error.message += " That roll has been dropped.";
      }
      if (error.code !== "VERSION_CONFLICT") throw error;
      this.#takeSession(await this.read(""));
      throw new Problem({ detail: "Someone else acted first. Look at what has changed, and try again." });
    } finally {
      this.#acting = false;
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
    const page = await this.read("/journal", { after, limit });
    for (const entry of page.entries) this.entries.set(entry.version, entry);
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
      this.#setConnection("ended");
    });
  }

  #takeUpdate({ session, ...entry }) {
    this.entries.set(entry.version, entry);
    if (session) this.#takeSession(session);
    this.#announce("journal");
    if (entry.concerns >= this.earliest) this.#readEntries(entry.concerns - 1, 1);
    if (entry.action === "setHouseRules" || entry.concerns) this.#readRules();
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
    if (session.day !== this.session.day) this.remember({ day: session.day });
    this.session = session;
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
