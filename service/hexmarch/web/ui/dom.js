// Builds elements. A string child is always a text node, so users' words never become markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** `h("p.note", { id: "a" }, "words")`. The attributes are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = build(
    document.createElement(tag),
    rest[0]?.constructor === Object ? rest.shift() : {},
    rest,
  );
  if (classes.length) element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Returns a function that gives the focus back: to the element that has it now, else to its successor
 * with the same `data-key`, else to the screen's `data-resting-focus`.
 */
export function saveFocus() {
  const held = document.activeElement;
  return () => {
    if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
    const key = held?.dataset.key;
    const target = held?.isConnected
      ? held
      : key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    (target ?? document.querySelector("[data-resting-focus]"))?.focus({ preventScroll: true });
  };
}

/** Replaces an element's children, keeping the keyboard's place. */
export function fill(element, ...children) {
  const restore = element.contains(document.activeElement) && saveFocus();
  element.replaceChildren(...present(children));
  if (restore) restore();
}

/** Leaves children that look the same in place, so that a screen reader does not announce them again. */
export function fillIfChanged(element, ...children) {
  const [old, next] = [element.childNodes, present(children)];
  if (old.length !== next.length || next.some((child, index) => !child.isEqualNode(old[index])))
    fill(element, next);
}
