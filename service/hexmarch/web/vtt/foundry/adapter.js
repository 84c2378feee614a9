// Foundry, as `tabletop.d.ts` describes a tabletop. Each call goes to the module, in the page that holds this frame.

import { actorsButton, keepActors, startButton } from "./actors.js";

/** Resolves to an object with a function for each that the module offers, and its `events`. */
function moduleInParent() {
  const { port1: port, port2 } = new MessageChannel();
  const [waiting, events] = [new Map(), new EventTarget()];
  let calls = 0;
  const call = (name, values) =>
    new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      port.postMessage({ id: calls, name, values });
    });
  return new Promise((resolve) => {
    port.onmessage = ({ data: { offers, event, detail, id, result, error } }) => {
      if (offers) {
        const functions = offers.map((name) => [name, (...values) => call(name, values)]);
        return resolve({ ...Object.fromEntries(functions), events });
      }
      if (event) return events.dispatchEvent(new CustomEvent(event, { detail }));
      if (error) waiting.get(id).reject(new Error(error));
      else waiting.get(id).resolve(result);
      waiting.delete(id);
    };
    // The service lets only pages that may call it hold this frame.
    parent.postMessage("hexmarch", "*", [port2]);
  });
}

export async function connect() {
  const module = await moduleInParent();
  return {
    ...module,
    name: "foundry",
    placesField: "offsets",
    keepActors: (party, gm) => keepActors(module, party, gm),
    startButton: () => startButton(module),
    actorsButton: (game) => actorsButton(module, game),
  };
}
