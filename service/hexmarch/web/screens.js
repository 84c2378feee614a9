// Shows the screen that the address names.

import { pause } from "./client/http.js";
import { toast, withProgress } from "./ui/feedback.js";
import { ignoreRepeatedPresses, keepClicksOnRedrawnButtons } from "./ui/presses.js";
import { applyTheme } from "./ui/theme.js";

const REOPEN_DELAY_MS = 2000;

let currentScreen;

function render(screen) {
  document.getElementById("screen").replaceChildren(screen);
  dispatchEvent(new Event("screenchange"));
}

async function show(screenAt, problemScreen) {
  currentScreen?.abort();
  const { signal } = (currentScreen = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Hexmarch";
  const address = new URLSearchParams(location.hash.slice(1));
  for (let failures = 0; !signal.aborted; failures += 1) {
    try {
      const screen = await withProgress(screenAt(address, signal));
      if (!signal.aborted) render(screen);
      return;
    } catch (error) {
      if (signal.aborted) return;
      if (!error.retryable) {
        // While the address still names the game, a click on its link would fire no `hashchange`.
        history.replaceState(null, "", "#");
        return render(await problemScreen(error.message));
      }
      if (!failures) render(await problemScreen(`${error.message} The game will open as soon as it can.`));
      await pause(REOPEN_DELAY_MS);
    }
  }
}

/** `screenAt` gets what follows the `#`, and a signal that aborts when its screen is left. */
export function showScreens(screenAt, problemScreen) {
  addEventListener("hashchange", () => show(screenAt, problemScreen));
  // An error that no form has shown becomes a toast.
  addEventListener("unhandledrejection", (event) => {
    if (event.reason?.name === "Problem" || event.reason?.name === "AbortError") event.preventDefault();
    if (event.reason?.name !== "AbortError") toast(event.reason?.message ?? "Something went wrong.");
  });
  applyTheme();
  ignoreRepeatedPresses();
  keepClicksOnRedrawnButtons();
  show(screenAt, problemScreen);
}
