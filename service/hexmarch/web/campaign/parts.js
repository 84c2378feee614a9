// What the pages of the campaign book are made of. A page is `(game) => children`, and may be async.

import { isOpen, offer } from "../actions/offer.js";
import { button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";

export const heading = (words) => h("h3.section-heading", words);
export const buttons = (...each) => h("div.buttons", each);

export const entry = (name, detail, ...actions) =>
  h("li", h("div", h("strong", name), detail && h("p.hint", detail)), buttons(actions));

export const entries = (name, items, ifNone) =>
  items.length ? h("ul.book-entries", { "aria-label": name }, items) : hint(ifNone);

/**
 * The button of an action, if the caller has it. `words` replaces its label, `then` gets its result, and the other
 * options are those of `offer`.
 */
export function offerButton(game, name, { words, about, then, disabled, ...options } = {}) {
  const action = game.action(name);
  const press = async () => {
    const result = await offer(game, name, about, options);
    if (result) await then?.(result);
  };
  return action && button(words ?? action.label, press, { disabled: disabled || !isOpen(game, action) });
}
