// Creates a game, imports one, or reads a map file. A service that has an API key asks for it on these calls.

import { Problem, randomKey, request, requestWithRetries } from "../client/http.js";
import { addressOf, remember } from "../client/logins.js";
import { field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { toast, withProgress } from "../ui/feedback.js";

// The operator's secret is kept only until the page closes.
let apiKey;
let isStarting = false;
/** The idempotency key of each start whose outcome is not known. It opens that game, so it too is never stored. */
const unsettledKeys = new Map();

// A long campaign can take many minutes to upload.
const sendWithRetries = (path, options) =>
  requestWithRetries(path, { ...options, retries: 2, timeout: 3_600_000 });

export async function postWithApiKey(path, options, post = request) {
  const send = (key) => {
    const headers = { ...options.headers, ...(key && { "X-API-Key": key }) };
    return withProgress(post(path, { ...options, method: "POST", headers }));
  };
  try {
    return await send(apiKey);
  } catch (error) {
    if (error.status !== 401) throw error;
    const body = [
      hint("This server starts games and reads maps only for those who have its key. Ask whoever runs it."),
      field("API key", textInput("key", "", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*" })),
    ];
    const made = await ask("A key is needed", body, "Go on", (data) =>
      send((apiKey = data.get("key").trim())),
    );
    if (!made) throw error;
    return made;
  }
}

/**
 * Makes a game and opens it. No other starts until the new game's screen has taken the place of the buttons.
 * `what` tells one request from another, so that asking again after a lost reply finds the same game.
 */
async function createAndOpen(path, options, what, { toPrepare, onMade } = {}) {
  if (isStarting) throw new Problem({ detail: "A game is already being started." });
  isStarting = true;
  if (!unsettledKeys.has(what)) unsettledKeys.set(what, randomKey());
  const keyed = { ...options, headers: { ...options.headers, "Idempotency-Key": unsettledKeys.get(what) } };
  try {
    const { session, gmToken, playerToken } = await postWithApiKey(path, keyed, sendWithRetries);
    unsettledKeys.delete(what);
    const address = addressOf(remember(session, { token: gmToken, playerToken }));
    await Promise.resolve(onMade?.(session.id)).catch((error) => toast(error.message));
    location.hash = toPrepare ? `${address}&prepare` : address;
    await new Promise((resolve) => addEventListener("screenchange", resolve, { once: true }));
  } catch (error) {
    if (!error.retryable) unsettledKeys.delete(what);
    throw error;
  } finally {
    isStarting = false;
  }
}

export const startGame = (setup, opening) =>
  createAndOpen("sessions", { json: setup }, JSON.stringify(setup), opening);

export const importGame = (file) =>
  createAndOpen(
    "imports",
    { body: file, headers: { "Content-Type": "application/json" } },
    [file.name, file.size, file.lastModified].join(),
  );

/** Whether a file is an exported game, gzipped or not. One can be huge, so it is searched piece by piece. */
export async function isSavedGame(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = first === 0x1f && second === 0x8b;
  const bytes = isGzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  // A damaged file is left for the service to explain.
  const next = async () => (await reader.read().catch(() => ({}))).value;
  for (let text = "", piece; (piece = await next());) {
    // Without its zero bytes, ASCII in UTF-16 reads as it does in UTF-8.
    text = text.slice(-100) + piece.replaceAll("\0", "");
    if (/"product"\s*:\s*"hexmarch"/.test(text)) return true;
  }
  return false;
}

export function importMap(file, query) {
  return postWithApiKey("maps/import", {
    body: file,
    query,
    headers: { "Content-Type": "application/octet-stream" },
  });
}

export const addKey = (map, hexKey) => postWithApiKey("maps/add-key", { json: { map, hexKey } });

export const previewMap = (json) => postWithApiKey("maps/preview", { json });
