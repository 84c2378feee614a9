// Forms, and dialogs that hold one.

import { button } from "./controls.js";
import { h, saveFocus } from "./dom.js";
import { toast } from "./feedback.js";

const OVERDUE_MS = 2000;

/** A form that calls `submit` with its data, once at a time. A refusal is shown in it, and what was typed stays. */
export function form(body, confirm, submit, ...otherButtons) {
  const problem = h("p.problem", { role: "alert" });
  const waiting = h("p.hint.waiting", { "aria-live": "polite" });
  const confirmButton = confirm && h("button.primary", confirm);
  const element = h("form", body, problem, waiting, h("footer", otherButtons, confirmButton));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy || !confirm) return;
    element.ariaBusy = "true";
    problem.replaceChildren();
    const timer = setTimeout(
      () => waiting.append("No answer yet. There is no need to press again."),
      OVERDUE_MS,
    );
    try {
      await submit(new FormData(element));
    } catch (error) {
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
      if (error.code === "VERSION_CONFLICT") confirmButton.textContent = `${confirm} anyway`;
    } finally {
      clearTimeout(timer);
      waiting.replaceChildren();
      element.ariaBusy = null;
    }
  });
  return element;
}

/**
 * Shows a dialog, and resolves to what `submit` gave, or to undefined if it was cancelled first. `submit` gets the
 * form's data, and a signal that aborts if the dialog is closed while it runs. Its outcome is then still awaited.
 */
export async function ask(title, body, confirm, submit) {
  const restoreFocus = saveFocus();
  const dialog = h("dialog", { "aria-label": title }, h("h2", title));
  const cancelled = new AbortController();
  let submitting, answer;
  const finish = async (data) => {
    try {
      answer = await (submitting = submit(data, cancelled.signal));
    } finally {
      submitting = null;
    }
    dialog.close();
  };
  const cancel = button(confirm ? "Cancel" : "Close", () => dialog.close());
  dialog.append(form(body, confirm, finish, cancel));
  document.body.append(dialog);
  dialog.showModal();
  // Where there are only choices to accept, Enter should accept them.
  const typed = [...dialog.querySelectorAll("textarea, input:not([type=checkbox])")];
  const onlyChoices =
    dialog.querySelector("select, .checkbox") && !typed.some((each) => each.checkVisibility());
  if (onlyChoices) dialog.querySelector("footer .primary")?.focus({ preventScroll: true });

  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  restoreFocus();
  if (!submitting) return answer;
  toast("That had already been sent, and may still go through.");
  cancelled.abort();
  return submitting;
}

/** A button inside a dialog that closes it and starts something else. */
export function closingButton(words, act, attributes) {
  const element = button(words, () => (element.closest("dialog").close(), act()), attributes);
  return element;
}
