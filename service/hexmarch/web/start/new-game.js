// Creates a game, imports one, or reads a map file. A service that has an API key asks for it on these calls.

import { Problem, request } from "../client/http.js";
import { addressOf, remember } from "../client/logins.js";
import { field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { withProgress } from "../ui/feedback.js";

// The operator's secret is kept only until the page closes.
let apiKey;
let isStarting = false;

async function postWithApiKey(path, options) {
  const send = (key) => {
    const headers = { ...options.headers, ...(key && { "X-API-Key": key }) };
    return withProgress(request(path, { ...options, method: "POST", headers }));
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
 * Makes a game and opens it. These calls take no idempotency key, so each is sent only once, and no other
 * starts until the new game's screen has taken the place of the buttons.
 */
async function createAndOpen(path, options) {
  if (isStarting) throw new Problem({ detail: "A game is already being started." });
  isStarting = true;
  try {
    const { session, gmToken, playerToken } = await postWithApiKey(path, options);
    location.hash = addressOf(remember(session, { token: gmToken, playerToken }));
    await new Promise((resolve) => addEventListener("screenchange", resolve, { once: true }));
  } finally {
    isStarting = false;
  }
}

export const startGame = (setup) => createAndOpen("sessions", { json: setup });

export const importGame = (file) =>
  createAndOpen("imports", { body: file, headers: { "Content-Type": "application/json" } });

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
