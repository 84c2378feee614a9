// Calls the REST API. Addresses are relative, so that the page also works below a proxy's prefix.

import { inPlainWords } from "../ui/refusals.js";

const TIMEOUT_MS = 60_000;
const RETRIES = 6;
const RETRYABLE_STATUSES = new Set([0, 408, 429, 502, 503, 504]);

/** An RFC 9457 problem. Status 0 means that no answer came. */
export class Problem extends Error {
  name = "Problem";

  constructor({ status, code, detail, field, errors = [] }) {
    const messages = errors.length > 1 ? errors.slice(0, 5).map((error) => error.message) : [detail];
    super();
    Object.assign(this, { status, code, field, messages, retryable: RETRYABLE_STATUSES.has(status) });
    this.onwardSessionId = errors[0]?.onwardSessionId;
    this.reword();
  }

  /** `labels` has the words that the page shows for the names of actions and fields. */
  reword(labels) {
    this.message = this.messages.map((message) => inPlainWords(message ?? "", labels)).join(" ");
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const retryDelay = (failures) => Math.min(300 * 2 ** failures, 4000);

export const withTimeout = (signal, ms = TIMEOUT_MS) =>
  AbortSignal.any([AbortSignal.timeout(ms), signal].filter(Boolean));

/** Resolves once the headers of a success have come. */
export async function connect(path, { query = {}, token, json, headers, ...options }) {
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  const response = await fetch(`v1/${path}${parameters.size ? `?${parameters}` : ""}`, {
    ...options,
    ...(json && { body: JSON.stringify(json) }),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
      ...headers,
    },
  });
  if (response.ok) return response;
  const fromProxy = {
    status: response.status,
    detail: `The server answered with status ${response.status}.`,
  };
  throw new Problem({ ...fromProxy, ...(await response.json().catch(() => ({}))) });
}

/** One attempt. `as` is how to read the body: "json", "text" or "blob". */
export async function request(path, { as = "json", ...options } = {}) {
  try {
    const response = await connect(path, options);
    return await response[as]();
  } catch (error) {
    if (error instanceof Problem || error.name === "AbortError") throw error;
    throw new Problem({ status: 0, detail: "The server cannot be reached." });
  }
}

/** Only for a call that is safe to send twice. */
export async function requestWithRetries(path, { signal, retries = RETRIES, timeout, ...options } = {}) {
  for (let failures = 0; ; failures += 1) {
    try {
      return await request(path, { ...options, signal: withTimeout(signal, timeout) });
    } catch (error) {
      if (!error.retryable || failures === retries) throw error;
      await pause(retryDelay(failures));
    }
  }
}

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop. */
export function randomKey(length = 24) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
