// Sends one action at a time, under one idempotency key, until its outcome is known. The action is kept in
// local storage meanwhile, so that a reload takes it up again with the same key.

import { sentenceCase } from "../ui/words.js";
import { pause, Problem, randomKey, request, retryDelay, withTimeout } from "./http.js";
import { pathOf } from "./logins.js";

const OVERDUE_MS = 2000;
const ATTEMPT_TIMEOUT_MS = 15_000;
// Someone who comes back later than this may no longer want the action, so it counts as cancelled.
const RESUME_WITHIN_MS = 10 * 60_000;
// The service keeps a key for a day. After that only the journal can say what happened.
const KEY_LIFETIME_MS = 24 * 3_600_000;

export const actionName = (action) => sentenceCase(action.replaceAll("-", " "));

export class Outbox {
  /** The action whose outcome is unknown, or null: `{action, body, key, sentAt, cancelled, overdue, failure}`. */
  pending;
  #login;
  #storageKey;
  #signal;
  #onChange;

  constructor(login, signal, onChange) {
    [this.#login, this.#signal, this.#onChange] = [login, signal, onChange];
    this.#storageKey = `hexmarch.1.outbox.${login.id}.${login.role}`;
    const stored = this.#stored();
    const age = stored ? Date.now() - stored.sentAt : Infinity;
    const cancelled = stored?.cancelled || age > RESUME_WITHIN_MS;
    this.pending = age < KEY_LIFETIME_MS ? { ...stored, cancelled } : null;
  }

  add(action, body) {
    if (this.pending)
      throw new Problem({ detail: `${actionName(this.pending.action)} is still waiting for an answer.` });
    this.#update({ action, body, key: randomKey(), sentAt: Date.now() });
  }

  /** Stops further attempts to play the action. One that has already left cannot be called back. */
  cancel() {
    if (this.pending) this.#update({ cancelled: true, overdue: true });
  }

  /** Resolves to the pending action's result, or rejects with its refusal. */
  async deliver() {
    const timer = setTimeout(() => this.#update({ overdue: true }), OVERDUE_MS);
    try {
      for (let failures = 0; ; failures += 1) {
        try {
          return await this.#attempt();
        } catch (error) {
          if (!error.retryable) throw error;
          this.#update({ failure: error.message });
          await pause(retryDelay(failures));
        }
      }
    } finally {
      clearTimeout(timer);
      // Leaving the game says nothing of the outcome, so the action then stays stored.
      if (!this.#signal.aborted) this.#clear();
    }
  }

  async #attempt() {
    const { action, body, key, cancelled } = this.pending;
    const path = pathOf(this.#login);
    const options = { token: this.#login.token, signal: withTimeout(this.#signal, ATTEMPT_TIMEOUT_MS) };
    // Once the game is past `expectedVersion`, sending can play nothing: it only fetches the outcome.
    if (cancelled && (await request(path, options)).version === body.expectedVersion) {
      const detail = `${actionName(action)} has not been played, and will not be sent again.`;
      throw new Problem({ detail: `${detail} If a delayed copy arrives, the journal will show it.` });
    }
    const headers = { "Idempotency-Key": key };
    return request(`${path}/${action}`, { ...options, method: "POST", headers, json: body });
  }

  #stored() {
    return JSON.parse(localStorage.getItem(this.#storageKey));
  }

  #update(changes) {
    const pending = Object.assign(this.pending ?? {}, changes);
    localStorage.setItem(this.#storageKey, JSON.stringify(pending));
    this.pending = pending;
    this.#onChange();
  }

  #clear() {
    // Another tab may have stored an action of its own since.
    if (this.#stored()?.key === this.pending.key) localStorage.removeItem(this.#storageKey);
    this.pending = null;
    this.#onChange();
  }
}
