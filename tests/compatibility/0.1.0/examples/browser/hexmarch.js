// Hexmarch's REST API for a VTT module or a web page, with no dependencies.

/** The service said no, and nothing changed. */
export class Refusal extends Error {
  /** @param {{detail: string, code: string, field: string | null}} problem */
  constructor({ detail, code, field }) {
    super(detail);
    this.code = code;
    this.field = field;
  }
}

const pause = (seconds = 1) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// crypto.randomUUID is missing on a plain http:// page, as a Foundry on a home network is.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {Response} reply */
async function accepted(reply) {
  if (reply.ok) return reply;
  if (reply.status < 500 && reply.status !== 429) throw new Refusal(await reply.json());
  await pause(Number(reply.headers.get("Retry-After")));
  throw new Error(`Hexmarch answered ${reply.status}.`);
}

/**
 * The data of each server-sent event. EventSource cannot send a token.
 * @param {Response} reply
 */
async function* events(reply) {
  const reader = /** @type {ReadableStream} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
  try {
    let unfinished = "";
    for (let read; !(read = await reader.read()).done; ) {
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    await reader.cancel();
  }
}

/**
 * Where an update takes the party's token: each hex entered, or where an undo or the GM has put it.
 * @param {{rulings: {kind: string, hex: object}[], session: {position: object} | null}} update
 */
export function steps({ rulings, session }) {
  const hexes = rulings.filter(({ kind }) => kind === "MOVE").map(({ hex }) => hex);
  const there = JSON.stringify(hexes.at(-1)) === JSON.stringify(session?.position);
  return session && !there ? [...hexes, session.position] : hexes;
}

/** @param {{address: string, sessionId: string, token: string}} seat */
export function connect({ address, sessionId, token }) {
  const session = `${address}/v1/sessions/${sessionId}`;
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };

  /** @type {(url: string, body: object) => Promise<any>} */
  async function post(url, body) {
    // Every attempt has the same key, so an action happens once even if a reply is lost.
    const request = { method: "POST", headers: { ...headers, "Idempotency-Key": newKey() }, body: JSON.stringify(body) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await (await accepted(await fetch(url, request))).json();
      } catch (error) {
        if (error instanceof Refusal || attempt === 5) throw error;
        await pause(attempt / 2);
      }
    }
  }

  return {
    /** @type {(action: string, input?: object) => Promise<any>} */
    act: (action, input = {}) => post(`${session}/${action}`, input),

    /** @type {(name: string, input: object) => Promise<any>} */
    convert: (name, input) => post(`${address}/v1/look-ups/${name}`, input),

    /**
     * Each version later than `after`, once and in order, through any lost connection.
     * @param {number} after
     */
    async *updates(after) {
      for (; ; await pause()) {
        try {
          const reply = await accepted(await fetch(`${session}/updates?after=${after}`, { headers }));
          for await (const event of events(reply)) {
            if (event.code) break; // A problem ends the stream. Asking again tells whether it lasts.
            after = event.version;
            yield event;
          }
        } catch (error) {
          if (error instanceof Refusal) throw error;
        }
      }
    },
  };
}
