// Creates a game, imports one, or reads a map file. A service that has an API key asks for it on these calls.

import { request } from "../client/http.js";
import { addressOf, remember } from "../client/logins.js";
import { field, hint, textInput } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { withProgress } from "../ui/feedback.js";

// The operator's secret is kept only until the page closes.
let apiKey;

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

function openGame({ session, gmToken, playerToken }) {
  location.hash = addressOf(remember(session, { token: gmToken, playerToken }));
}

export async function startGame(setup) {
  openGame(await postWithApiKey("sessions", { json: setup }));
}

export async function importGame(file) {
  openGame(await postWithApiKey("imports", { body: file, headers: { "Content-Type": "application/json" } }));
}

export function importMap(file, query) {
  return postWithApiKey("maps/import", {
    body: file,
    query,
    headers: { "Content-Type": "application/octet-stream" },
  });
}
