// A game as one token sees it, for the background frame. It dispatches "update" and "live".

import { requestWithRetries } from "../client/http.js";
import { pathOf } from "../client/logins.js";
import { follow } from "../client/stream.js";

export class Feed extends EventTarget {
  /** Waits for as long as the service is away. */
  static async open({ id, token }, { signal, leads, warn }) {
    const feed = Object.assign(new Feed(), { id, token, signal, leads, warn });
    feed.session = await feed.read("", { retries: Infinity });
    return feed;
  }

  read(path, options) {
    return requestWithRetries(pathOf(this) + path, { token: this.token, signal: this.signal, ...options });
  }

  /** Sends an action, which is played once however often it is tried. */
  async act(action, json, key) {
    const result = await this.read(`/${action}`, {
      method: "POST",
      json,
      headers: { "Idempotency-Key": key },
    });
    this.#take(result.session);
    return result;
  }

  follow(after) {
    const { token, signal } = this;
    return follow(`${pathOf(this)}/updates`, {
      token,
      after,
      signal,
      // The others at the table wait for the one who leads, whichever tab that user is looking at.
      evenIfHidden: this.leads,
      onUpdate: (update) => {
        this.#take(update.session);
        this.dispatchEvent(new CustomEvent("update", { detail: update }));
      },
      onConnection: (state) => state === "live" && this.dispatchEvent(new Event("live")),
    });
  }

  #take(session) {
    if (session?.version > this.session.version) this.session = session;
  }
}
