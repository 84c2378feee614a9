// A double click, a double tap or a held Enter presses a button once. The first press is often answered, and the
// button redrawn, before the second comes, so the buttons cannot see to this themselves.

// Taps and key presses carry no click count in some browsers, so they are timed.
const DOUBLE_PRESS_MS = 350;

/** A button that is meant to be pressed again and again, such as zoom, has `data-repeats`. */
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
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
