// Follows a game's server-sent events. EventSource cannot send a token in a header, so this reads them itself.

import { connect, pause, Problem } from "./http.js";

// The service sends a comment every 10 seconds.
const LONGEST_SILENCE_MS = 30_000;
const LONGEST_DELAY_MS = 5000;
const PERMANENT_REFUSALS = new Set(["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND", "VERSION_CONFLICT"]);

async function* updatesIn(response, resetWatchdog) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    resetWatchdog();
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    for (const lines of events.map((event) => event.split("\n"))) {
      const data = lines.find((line) => line.startsWith("data: "))?.slice(6);
      if (lines.includes("event: problem")) throw new Problem(JSON.parse(data));
      if (data) yield JSON.parse(data);
    }
  }
}

const untilVisible = (signal) =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true, signal }));

/** Runs until `signal` aborts. It rejects if the service refuses the stream for good. */
export async function follow(path, { token, after, signal, onUpdate, onConnection, evenIfHidden }) {
  const isResting = () => document.hidden && !evenIfHidden;
  for (let failures = 0; !signal.aborted;) {
    // A browser allows six connections to a host, so a hidden tab gives up its own.
    if (isResting()) await untilVisible(signal);
    const attempt = new AbortController();
    const disconnect = () => attempt.abort();
    if (!evenIfHidden) document.addEventListener("visibilitychange", disconnect, { signal: attempt.signal });
    addEventListener("offline", disconnect, { signal: attempt.signal });
    let watchdog;
    const resetWatchdog = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(disconnect, LONGEST_SILENCE_MS);
    };
    try {
      resetWatchdog();
      const response = await connect(path, {
        token,
        query: { after },
        signal: AbortSignal.any([signal, attempt.signal]),
      });
      failures = 0;
      onConnection("live");
      for await (const update of updatesIn(response, resetWatchdog)) {
        onUpdate(update);
        after = update.version;
      }
    } catch (error) {
      if (PERMANENT_REFUSALS.has(error.code)) throw error;
    } finally {
      clearTimeout(watchdog);
      disconnect();
    }
    if (signal.aborted || isResting()) continue;
    onConnection("lost");
    await pause(Math.min(LONGEST_DELAY_MS, 400 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }
}
