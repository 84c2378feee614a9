// Modal forms.

import { button } from "./controls.js";
import { h, saveFocus } from "./dom.js";

/**
 * A form that calls `submit` with its data. A refusal is shown in the form, which keeps what was typed.
 */
export function form(body, confirm, submit, ...otherButtons) {
  const problem = h("p.problem", { role: "alert" });
  const element = h(
    "form",
    body,
    problem,
    h("footer", otherButtons, confirm && h("button.primary", confirm)),
  );
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    problem.replaceChildren();
    try {
      await submit(new FormData(element));
    } catch (error) {
      problem.textContent = error.message;
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/** Resolves, once the dialog has closed, to what `submit` gave, or to undefined if it was cancelled. */
export function ask(title, body, confirm, submit) {
  const restoreFocus = saveFocus();
  const dialog = h("dialog", { "aria-label": title }, h("h2", title));
  let answer;
  const finish = async (data) => {
    answer = await submit(data);
    dialog.close();
  };
  dialog.append(
    form(
      body,
      confirm,
      finish,
      button(confirm ? "Cancel" : "Close", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  // Where there are only choices to accept, Enter should accept them.
  const onlyChoices =
    dialog.querySelector("select, .checkbox") &&
    !dialog.querySelector("textarea, input:not([type=checkbox])");
  if (onlyChoices) dialog.querySelector("footer .primary").focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      restoreFocus();
      resolve(answer);
    });
  });
}

/** A button inside a dialog that closes it and starts something else. */
export function closingButton(words, act, attributes) {
  const element = button(words, () => (element.closest("dialog").close(), act()), attributes);
  return element;
}
