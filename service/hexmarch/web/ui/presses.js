// One press of a button counts once, though the button is redrawn meanwhile and so cannot see to that itself.
// These listen on the document, so a click that was stopped at the window, as a test driver's can be, is not counted.

// Taps and key presses carry no click count in some browsers, so they are timed.
const DOUBLE_PRESS_MS = 350;

/** A double click, a double tap or a held Enter is one press, unless the button has `data-repeats`, as zoom does. */
export function ignoreRepeatedPresses() {
  let last = {};
  const onClick = (event) => {
    const button = event.target.closest("button:not([data-repeats])");
    const press = { key: button?.dataset.key, at: event.timeStamp };
    const isQuickRepeat = press.key && press.key === last.key && press.at - last.at < DOUBLE_PRESS_MS;
    last = press;
    if (!button || !(event.detail > 1 || isQuickRepeat)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onKey = (event) => {
    if (event.repeat && event.key === "Enter" && !event.target.matches("textarea, [data-repeats]"))
      event.preventDefault();
  };
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", onKey, { capture: true });
}

/** A live update can redraw a button between the mouse going down and coming up, and a browser then drops the click. */
export function keepClicksOnRedrawnButtons() {
  let pressed;
  const onDown = ({ target }) => (pressed = target.closest?.("button"));
  const onUp = ({ target, button, detail }) => {
    const released = target.closest?.("button");
    const isSame =
      released?.dataset.key === pressed?.dataset.key && released?.textContent === pressed?.textContent;
    if (!button && pressed && !pressed.isConnected && isSame)
      released.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
  };
  document.addEventListener("mousedown", onDown, { capture: true });
  document.addEventListener("mouseup", onUp, { capture: true });
}
