// Calls the REST API. Addresses are relative, so that the page also works below a proxy's prefix.

const TIMEOUT_MS = 60_000;
const RETRY_DELAYS_MS = [300, 1000, 2000, 4000, 8000];
const RETRYABLE_STATUSES = new Set([0, 502, 503, 504]);

/** An RFC 9457 problem. Status 0 means that no answer came. */
export class Problem extends Error {
  name = "Problem";

  constructor({ status, code, detail, field, errors = [] }) {
    const messages = errors.length > 1 ? errors.slice(0, 5).map((error) => error.message) : [detail];
    super(messages.join(" ").replaceAll("`", ""));
    Object.assign(this, { status, code, field, retryable: RETRYABLE_STATUSES.has(status) });
  }
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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

/** For a read, or for a change that carries an idempotency key: nothing else is safe to send twice. */
export async function requestWithRetries(path, { signal, ...options } = {}) {
  for (let attempt = 0; ; attempt += 1) {
    try {
      const signals = [AbortSignal.timeout(TIMEOUT_MS), signal].filter(Boolean);
      return await request(path, { ...options, signal: AbortSignal.any(signals) });
    } catch (error) {
      if (!error.retryable || attempt === RETRY_DELAYS_MS.length) throw error;
      await pause(RETRY_DELAYS_MS[attempt]);
    }
  }
}

/** `crypto.randomUUID` is missing over plain HTTP, which is how a phone reaches a laptop. */
export function randomKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
}
